"""What each part of the ranking gives, beside peers, on the votes of the site in BGREC_HOME.

    uv run --with implicit python -m benchmarks.ranking

All are judged on the same people, whom no model was trained on: once with 80% of their ratings known, and
once with five. `implicit` is tuned on those very people, which flatters it; if absent, it is left out.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from importlib.util import find_spec
from itertools import product

import numpy as np

from benchmarks.common import print_header, print_row, set_up
from bgrec.shared.scale import LIKED
from recommendations.engine import learning
from recommendations.engine.arrays import Floats, Rows, refilled, top
from recommendations.engine.evaluation import DISCOUNTS, TOP, Exam, exams
from recommendations.engine.history import DUD, LOVED, History
from recommendations.engine.listwise import fit_listwise
from recommendations.engine.model import Learned, Model
from recommendations.engine.ranking import EVIDENCE, Ranking
from recommendations.engine.taste import fit_taste

TESTED, TEACHERS = 3000, 1400
STEPS = {
    "+ popularity here": ["traits", "range", "renown", "quality", "popularity"],
    "+ neighbours": ["neighbours"],
    "+ factors": ["prediction", "mean rating"],
    "+ kindred players and flags": ["kindred", "flagged"],
    "+ network": ["network"],
}
Score = Callable[[History], Floats]

random = np.random.default_rng(1)


def marks_of(score: Score, papers: list[Exam], voted: np.ndarray) -> tuple[float, float]:
    """nDCG@10 on ratings of 8 and up, and the share of duds."""
    marks, verdicts = [], []
    for exam in papers:
        if len(loved := exam.hidden.games[exam.hidden.ratings >= LOVED]):
            scores = np.where(voted, score(exam.shown), -np.inf)
            scores[exam.shown.games] = -np.inf
            games = top(scores, TOP)
            marks.append(DISCOUNTS @ np.isin(games, loved) / DISCOUNTS[: len(loved)].sum())
            verdicts += list(exam.hidden.ratings[np.isin(exam.hidden.games, games)] <= DUD)
    return float(np.mean(marks)), float(np.mean(verdicts))


def implicit_als(votes: Rows, factors: int, regularization: float, alpha: float) -> Score:
    from implicit.als import AlternatingLeastSquares
    from scipy.sparse import csr_matrix

    voted = np.unique(votes.indices)
    model = AlternatingLeastSquares(factors, regularization, alpha, random_state=0, use_gpu=False)
    model.fit(csr_matrix(refilled(votes, votes.data >= LIKED)[:, voted]), show_progress=False)
    games = np.zeros((votes.shape[1], factors), np.float32)
    games[voted] = model.item_factors
    gram = games.T @ games + regularization * np.eye(factors)

    def score(history: History) -> Floats:
        liked = games[history.games[history.up]]
        return games @ np.linalg.solve(gram + (alpha - 1) * liked.T @ liked, alpha * liked.sum(axis=0)).astype(
            np.float32
        )

    return score


def main() -> None:
    from recommendations.live import live_model
    from recommendations.training.crowd import read_crowd

    catalogue = live_model().catalogue
    everyone = read_crowd(len(catalogue)).votes
    people = random.permutation(np.flatnonzero(np.diff(everyone.indptr) > 8))
    tested, teachers = people[:TESTED], people[TESTED : TESTED + TEACHERS]
    votes = everyone[np.setdiff1d(np.arange(everyone.shape[0]), people[: TESTED + TEACHERS])]
    voted = catalogue.mask(votes.indices)
    shares = [np.full(TESTED, 0.8), 5 / np.diff(everyone.indptr)[tested]]
    papers = [list(exams(everyone, tested, share, random)) for share in shares]

    def report(name: str, score: Score, seconds: str = "") -> None:
        print_row(name, *marks_of(score, papers[0], voted), *marks_of(score, papers[1], voted), seconds)

    print_header(["Ranking", "80% known", "duds", "5 known", "duds", "Fit"])
    likes = np.bincount(votes.indices[votes.data >= LIKED], minlength=len(catalogue)) * 1.0
    report("Most liked", lambda history: likes)
    if find_spec("implicit"):
        tried = []
        for options in product([16, 32, 64], [10, 100], [2, 8]):
            started = time.perf_counter()
            score = implicit_als(votes, *options)
            seconds = time.perf_counter() - started
            tried.append((marks_of(score, papers[0], voted)[0], options, score, seconds))
        _, options, score, seconds = max(tried)
        report("implicit's ALS ({} factors, regularisation {}, alpha {})".format(*options), score, f"{seconds:.1f} s")
    report("Attributes alone", lambda history: Ranking(Model(catalogue), history).scores)

    started = time.perf_counter()
    taste = fit_taste(votes, catalogue.facts.average, 0)
    taught = exams(everyone, teachers, random.uniform(*learning.LESSON_SHARES, TEACHERS), random)
    lessons = [lesson for exam in taught if (lesson := learning.lesson_from(catalogue, taste, exam, random))]
    seconds, used = time.perf_counter() - started, np.zeros(len(EVIDENCE), bool)
    for name, evidence in STEPS.items():
        used |= np.isin(EVIDENCE, evidence)
        fewer = [replace(lesson, features=lesson.features * used[:, None]) for lesson in lessons]
        blend = np.maximum(fit_listwise(fewer, learning.PRIOR * used, learning.STIFFNESS), learning.FLOORS)
        model = Model(catalogue, Learned(taste, blend * used))
        report(name, lambda history, model=model: Ranking(model, history).scores, f"{seconds:.1f} s" * int(used.all()))


if __name__ == "__main__":
    set_up()
    main()
