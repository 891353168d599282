"""A ranking's points, put into words."""

from typing import NamedTuple

import numpy as np

from recommendations.engine.arrays import Floats, Ints
from recommendations.engine.history import LOVED, History
from recommendations.engine.kindred import FEWEST_SHOWN
from recommendations.engine.ranking import Ranking
from recommendations.engine.scales import AXES, axis_word
from recommendations.engine.selection import Reason

PERSONAL = ("traits", "network", "neighbours", "prediction", "flagged")
# A second vote is named if it did at least this share of what the first did.
RUNNER_UP = 0.4
NEGLIGIBLE = 0.5


class Movers(NamedTuple):
    """What the votes on one side did for one game."""

    points: float
    foremost: History  # the one or two that did most, in that order; none if none did anything


class Personal:
    """The scorer of the feed: a ranking that can explain itself."""

    def __init__(self, ranking: Ranking) -> None:
        self.ranking = ranking

    @property
    def scores(self) -> Floats:
        return self.ranking.scores

    def explain(self, games: Ints) -> list[list[Reason]]:
        ranking, history = self.ranking, self.ranking.history
        credit = ranking.credit(games)
        ups, downs = (
            _movers(history[history.up], credit[history.up]),
            _movers(history[history.down], -credit[history.down]),
        )
        parts = {name: points.tolist() for name, points in ranking.parts(games).items()}
        fits = ranking.affinity.gaps(games) - ranking.affinity.gaps(ranking.catalogue.well_known).mean(axis=1)[:, None]
        explained = []
        for index, (likes, votes) in enumerate(self._tallies(games)):
            points = {name: values[index] for name, values in parts.items()}
            personal, counted = sum(points[name] for name in PERSONAL), votes >= FEWEST_SHOWN
            reasons = self._votes(personal if counted else personal + points["kindred"], ups[index], downs[index])
            if counted:
                reasons.append(_kindred(likes, votes, points["kindred"]))
            reasons += [
                _range(points["range"], fits[:, index]),
                _either(points["quality"] + points["mean rating"], "Highly rated", "Not among the best rated"),
                _either(points["renown"] + points["popularity"], "Widely played", "Less widely played"),
                Reason("Too well known to be a hidden gem", points["discovery"]),
            ]
            explained.append([reason for reason in reasons if reason.points] or reasons[-2:-1])
        return explained

    def _votes(self, points: float, up: Movers, down: Movers) -> list[Reason]:
        against = []
        if down.points > NEGLIGIBLE:
            against.append(Reason(f"Like {self._names(down.foremost)}, which you voted down", -down.points))
            points += down.points
        if points > 0 and len(up.foremost):
            verb = "loved" if up.foremost.ratings.min() > LOVED else "liked"
            return [Reason(f"Because you {verb} {self._names(up.foremost)}", points), *against]
        if self.ranking.history.up.any():
            return [*against, _either(points, "Suits your votes", "Not much like the games you like")]
        return [*against, _either(points, "Often a first favourite", "Seldom a first favourite")]

    def _tallies(self, games: Ints) -> list[list[int]]:
        """For each game, how many kindred players liked it and how many voted."""
        tallies = np.zeros((len(games), 2), int)
        if reading := self.ranking.reading:
            columns = reading.taste.columns(games)
            tallies[columns >= 0] = np.c_[reading.verdicts.likes[columns], reading.verdicts.votes[columns]][
                columns >= 0
            ]
        return tallies.tolist()

    def _names(self, votes: History) -> str:
        return " and ".join(map(self.ranking.catalogue.name, votes.games))


def _movers(votes: History, credit: Floats) -> list[Movers]:
    """`credit` is votes × games. Votes that worked the other way count for nothing."""
    if not len(votes):
        return [Movers(0, votes)] * credit.shape[1]
    credit = np.maximum(credit.T, 0, order="C")
    totals, games = credit.sum(axis=1).tolist(), np.arange(len(credit))
    firsts = credit.argmax(axis=1)
    most, credit[games, firsts] = credit[games, firsts], -1
    seconds = credit.argmax(axis=1)
    named = (most > 0) * (1 + (credit[games, seconds] >= RUNNER_UP * most))
    pairs = np.c_[firsts, seconds]
    return [Movers(total, votes[pair[:count]]) for total, pair, count in zip(totals, pairs, named, strict=True)]


def _kindred(likes: int, votes: int, points: float) -> Reason:
    """The points are measured against the person's other candidates, so a well-liked game can lose some."""
    despite = ", but more of them like other games" if points < 0 and 2 * likes > votes else ""
    return Reason(f"{likes} of {votes} players like you liked this{despite}", points)


def _range(points: float, fits: Floats) -> Reason:
    axis = axis_word(AXES[fits.argmax() if points > 0 else fits.argmin()])
    return _either(points, f"In your usual range, above all in {axis}", f"Outside your usual range in {axis}")


def _either(points: float, good: str, bad: str) -> Reason:
    return Reason(good if points >= 0 else bad, points)
