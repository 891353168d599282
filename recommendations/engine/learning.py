"""From votes to a checked model: fit the parts, then weigh and mark them on people whom they never saw."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from recommendations.engine.arrays import Ints, Rows
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.evaluation import Exam, Quality, exams, mark
from recommendations.engine.history import DUD, gain
from recommendations.engine.listwise import Lesson, fit_listwise
from recommendations.engine.model import Learned, Model
from recommendations.engine.ranking import EVIDENCE, Ranking
from recommendations.engine.taste import Taste, fit_taste

# Where the blend starts, and stays on a site too small to hold anyone out: half attributes, half votes.
_PRIOR = {
    "traits": -0.4, "range": -0.5, "renown": -0.5, "quality": -0.3, "popularity": 0.5, "network": 0.4,
    "neighbours": 0.15, "prediction": 0.4, "mean rating": 0.2, "kindred": 0.15, "flagged": 0.1,
}  # fmt: skip
PRIOR = np.array([_PRIOR[name] for name in EVIDENCE], np.float32)
STIFFNESS = 30
_FLOORS = {
    # Beside the network these add little, and their weights drift to either side of zero.
    # But "84 of 85 players like you liked this" must not count against a game.
    "kindred": 0.08,
    "neighbours": 0,
    "flagged": 0,
    # Those who rate many games love the same hits, whichever five they show. A party player's five say more.
    "traits": -0.6,
    "range": -0.75,
}
FLOORS = np.array([_FLOORS.get(name, -np.inf) for name in EVIDENCE], np.float32)

FEWEST_VOTES, FEWEST_PEOPLE = 3, 12
HELD_OUT, MOST_FOLDS = 2100, 4
# Holding out no more than this share of the people costs too little to be worth fitting everything again.
SPARED_SHARE = 0.1
LESSONS, MOST_LESSONS_EACH = 1400, 8
LESSON_SHARES, EXAM_SHARE = (0.1, 0.95), 0.8
# What recommending a dud costs, where a favourite gains 1.
DUD_COST = 0.22

Progress = Callable[[str, float], None]


@dataclass(frozen=True)
class Crowd:
    votes: Rows  # people × game ids, thumbs as the ratings that they stand for; members come last
    members: int


def learn(catalogue: Catalogue, crowd: Crowd, seed: int, progress: Progress) -> tuple[Learned | None, Quality | None]:
    """The quality is None when there are too few people to hold any out."""
    votes, random = crowd.votes, np.random.default_rng(seed)
    if not votes.nnz:
        return None, None
    everyone, folds = np.arange(votes.shape[0]), _folds(crowd, random)
    each = int(np.clip(LESSONS // max(sum(map(len, folds)) * 2 // 3, 1), 1, MOST_LESSONS_EACH))

    tastes, lessons = [], []
    for index, held in enumerate(folds):
        progress("Fitting the models", 0.7 * index / len(folds))
        tastes.append(fit_taste(votes[np.setdiff1d(everyone, held)], catalogue.facts.average, seed))
        progress("Weighing the models on held-out people", 0.7 * (index + 0.8) / len(folds))
        # Histories of every length, so that the blend suits newcomers as well as veterans.
        teachers = held[len(held) // 3 :].repeat(each)
        taught = exams(votes, teachers, random.uniform(*LESSON_SHARES, len(teachers)), random)
        lessons += [lesson for exam in taught if (lesson := lesson_from(catalogue, tastes[-1], exam, random))]
    blend = np.maximum(fit_listwise(lessons, PRIOR, STIFFNESS * each), FLOORS)

    progress("Checking on other held-out people", 0.75)
    marks = [
        mark(Model(catalogue, Learned(taste, blend)), exam)
        for taste, held in zip(tastes, folds, strict=True)
        for exam in exams(votes, held[: len(held) // 3], np.full(len(held) // 3, EXAM_SHARE), random)
    ]
    if not folds or len(folds[0]) > SPARED_SHARE * len(everyone):
        progress("Fitting the models to everyone", 0.85)
        tastes.append(fit_taste(votes, catalogue.facts.average, seed))
    return Learned(tastes[-1], blend), Quality.of(marks, len(tastes[-1].games)) if marks else None


def _folds(crowd: Crowd, random: np.random.Generator) -> list[Ints]:
    """The groups to hold out in turn: one for a large crowd, and for a small one enough to use everybody."""
    people = np.flatnonzero(np.diff(crowd.votes.indptr) >= FEWEST_VOTES)
    outsiders = people[people < crowd.votes.shape[0] - crowd.members]
    if len(outsiders) * SPARED_SHARE >= HELD_OUT:
        people = outsiders  # These will not be fitted afterwards, and members' votes should count.
    if len(people) < FEWEST_PEOPLE:
        return []
    held = random.permutation(people)[:HELD_OUT]
    return np.array_split(held, int(np.ceil(MOST_FOLDS * len(held) / len(people))))


def lesson_from(catalogue: Catalogue, taste: Taste, exam: Exam, random: np.random.Generator) -> Lesson | None:
    # A famous game that a rating set lacks, and a few members have voted on, is never found right.
    # Among the candidates, such games would teach that only popularity here counts.
    open_ = (taste.voters >= taste.voters_needed) & ~np.isin(taste.games, exam.shown.games)
    columns = taste.columns(exam.hidden.games)
    gains, costs = np.zeros((2, len(taste.games)), np.float32)
    ratings = exam.hidden.ratings[columns >= 0]
    gains[columns[columns >= 0]], costs[columns[columns >= 0]] = gain(ratings), DUD_COST * (ratings <= DUD)
    gains, costs = gains[open_], costs[open_]
    if not gains.any():
        return None
    gains /= gains.max()
    gains = (gains - costs * min(1, 0.7 * gains.sum() / max(costs.sum(), DUD_COST))) / np.sqrt(gains.sum())
    ranking = Ranking(Model(catalogue, Learned(taste, PRIOR)), exam.shown)
    offsets = ranking.terms[:, taste.games[open_]].sum(axis=0)
    return Lesson(ranking.evidence[:, open_], gains, offsets).sampled(PRIOR, random)
