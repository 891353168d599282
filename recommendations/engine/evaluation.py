"""Measure a model on people whom it was not trained on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from recommendations.engine.advice import Advice
from recommendations.engine.arrays import Floats, Ints, Rows, row, top
from recommendations.engine.feed import Wishes, feed
from recommendations.engine.history import DUD, History, gain
from recommendations.engine.model import Model

TOP = 10
DISCOUNTS = 1 / np.log2(np.arange(2, TOP + 2))
STANDARD_ERRORS = 3
# A build must keep this share of the live one's lead over "most liked".
KEPT_SHARE = 0.8


@dataclass(frozen=True)
class Exam:
    shown: History
    hidden: History


def exams(votes: Rows, people: Ints, shares: Floats, random: np.random.Generator) -> Iterator[Exam]:
    """For each person, a random share of their votes to show. Skips those with nothing to find."""
    for person, share in zip(people, shares, strict=True):
        games, ratings = row(votes, person)
        history = History(games.astype(np.intp), ratings)
        shown = random.permutation(len(games)) < np.clip(round(share * len(games)), 1, len(games) - 1)
        if gain(ratings[~shown]).any():
            yield Exam(history[shown], history[~shown])


@dataclass(frozen=True)
class Marks:
    """How the model did on one exam."""

    ndcg: float
    most_liked_ndcg: float
    recall: float
    recommended: Ints
    verdicts: Floats  # the person's ratings of those recommended games that they did rate
    errors: Floats  # of the predicted ratings
    novelty: float


def mark(model: Model, exam: Exam) -> Marks:
    """Among games that have votes, since the others can never be found right."""
    assert model.learned
    taste, advice = model.learned.taste, Advice(model, exam.shown)
    voted = model.catalogue.mask(taste.games) & model.catalogue.facts.listed
    matches = feed(advice, voted, Wishes(all_editions=True), TOP, explain=False)
    games = np.array([match.game_id for match in matches], int)
    most_liked = taste.games[top(taste.likes * ~np.isin(taste.games, exam.shown.games) * 1.0, TOP)]
    gains = gain(exam.hidden.ratings)
    favourites = exam.hidden.games[gains == gains.max()]
    ideal = DISCOUNTS[: len(favourites)].sum()
    return Marks(
        ndcg=DISCOUNTS[: len(games)] @ np.isin(games, favourites) / ideal,
        most_liked_ndcg=DISCOUNTS[: len(most_liked)] @ np.isin(most_liked, favourites) / ideal,
        recall=float(np.isin(favourites, games).mean()),
        recommended=games,
        verdicts=exam.hidden.ratings[np.isin(exam.hidden.games, games)],
        errors=advice.predictions(exam.hidden.games).ratings - exam.hidden.ratings,
        novelty=float(np.log2(taste.people / taste.voters[taste.columns(games)]).sum() / max(len(games), 1)),
    )


@dataclass(frozen=True)
class Quality:
    people: int
    ndcg: float
    most_liked_ndcg: float
    margin: float  # the standard error of the difference between those two
    recall: float
    duds: float | None  # of the recommended games that people rated, the share at 6 or less
    rmse: float
    coverage: float  # the share of voted games that were in somebody's top ten
    novelty: float  # in bits: 0 if everyone has voted on what is recommended

    @classmethod
    def of(cls, marks: Sequence[Marks], games: int) -> "Quality":
        ours, theirs = np.array([(each.ndcg, each.most_liked_ndcg) for each in marks]).T
        verdicts = np.concatenate([each.verdicts for each in marks])
        return cls(
            people=len(marks),
            ndcg=float(ours.mean()),
            most_liked_ndcg=float(theirs.mean()),
            # One more person who could have gone either way, so that a few equal marks are not certainty.
            margin=float(np.sqrt(np.sum((ours - theirs - (ours - theirs).mean()) ** 2) + 1) / len(marks)),
            recall=float(np.mean([each.recall for each in marks])),
            duds=float(np.mean(verdicts <= DUD)) if len(verdicts) else None,
            rmse=float(np.sqrt(np.mean(np.concatenate([each.errors for each in marks]) ** 2))),
            coverage=len(np.unique(np.concatenate([each.recommended for each in marks]))) / games,
            novelty=float(np.mean([each.novelty for each in marks])),
        )

    def clearly_worse(self, other: "Quality | None") -> bool:
        """Than "most liked", or than `other`, beyond what chance explains.

        Builds learn from different data, so they are compared by their ratio to "most liked".
        """
        at_best, bar = self.ndcg + STANDARD_ERRORS * self.margin, 1.0
        if other and other.most_liked_ndcg:
            bar = max(bar, KEPT_SHARE * (other.ndcg - STANDARD_ERRORS * other.margin) / other.most_liked_ndcg)
        return at_best < bar * self.most_liked_ndcg
