"""A ranking's points, put into words."""

from collections.abc import Sequence

import numpy as np

from recommendations.engine.arrays import Floats, Ints, top
from recommendations.engine.history import LOVED
from recommendations.engine.kindred import FEWEST_SHOWN
from recommendations.engine.ranking import Ranking
from recommendations.engine.scales import AXES, axis_word
from recommendations.engine.selection import Reason

PERSONAL = ("traits", "network", "neighbours", "prediction", "flagged")
# A second vote is named if it did at least this share of what the first did.
RUNNER_UP = 0.4
NEGLIGIBLE = 0.5


class Personal:
    """The scorer of the feed: a ranking that can explain itself."""

    def __init__(self, ranking: Ranking) -> None:
        self.ranking = ranking

    @property
    def scores(self) -> Floats:
        return self.ranking.scores

    def explain(self, games: Ints) -> list[list[Reason]]:
        ranking = self.ranking
        parts, credit = ranking.parts(games), ranking.credit(games)
        for_it, against = (
            np.maximum(credit.T * ranking.history.up, 0),
            np.minimum(credit.T * ranking.history.down, 0),
        )
        gaps = ranking.affinity.gaps(games)
        fits = gaps - ranking.affinity.gaps(ranking.catalogue.well_known).mean(axis=1, keepdims=True)
        explained = []
        for index, game in enumerate(games):
            points = {name: float(values[index]) for name, values in parts.items()}
            crowd = self._kindred(game, points["kindred"])
            personal = sum(points[name] for name in PERSONAL) + (0 if crowd else points["kindred"])
            reasons = [
                *self._votes(personal, for_it[index], against[index]),
                *crowd,
                *_range(points["range"], fits[:, index]),
                _either(
                    points["quality"] + points["mean rating"], "Highly rated", "Not among the best rated"
                ),
                _either(points["renown"] + points["popularity"], "Widely played", "Less widely played"),
            ]
            if points["discovery"]:
                reasons.append(Reason("Too well known to be a hidden gem", points["discovery"]))
            explained.append(reasons)
        return explained

    def _votes(self, points: float, for_it: Floats, against: Floats) -> list[Reason]:
        history, reasons = self.ranking.history, []
        if (lost := float(against.sum())) < -NEGLIGIBLE:
            reasons.append(Reason(f"Like {self._names(_foremost(-against))}, which you voted down", lost))
            points -= lost
        if points > 0 and for_it.any():
            votes = _foremost(for_it)
            verb = "loved" if (history.ratings[votes] > LOVED).all() else "liked"
            return [Reason(f"Because you {verb} {self._names(votes)}", points), *reasons]
        if history.up.any():
            return [*reasons, _either(points, "Suits your votes", "Not much like the games you like")]
        return (
            [*reasons, _either(points, "Often a first favourite", "Seldom a first favourite")]
            if points
            else reasons
        )

    def _kindred(self, game: int, points: float) -> list[Reason]:
        reading = self.ranking.reading
        if not reading or (column := reading.taste.columns(np.array(game))) < 0:
            return []
        likes, votes = reading.verdicts.likes[column], reading.verdicts.votes[column]
        return (
            [Reason(f"{likes} of {votes} players like you liked this", points)]
            if votes >= FEWEST_SHOWN
            else []
        )

    def _names(self, votes: Sequence[int] | Ints) -> str:
        return " and ".join(self.ranking.catalogue.name(self.ranking.history.games[vote]) for vote in votes)


def _foremost(credit: Floats) -> Ints:
    votes = top(credit, 2)
    return votes[credit[votes] >= RUNNER_UP * credit[votes[0]]]


def _range(points: float, fits: Floats) -> list[Reason]:
    if not points:
        return []
    told = fits[: AXES.index("renown")]  # Fame has a reason of its own.
    axis = AXES[told.argmax() if points > 0 else told.argmin()]
    return [
        Reason(
            f"Its {axis_word(axis)} is {'in' if points > 0 else 'outside'} your usual range",
            points,
        )
    ]


def _either(points: float, good: str, bad: str) -> Reason:
    return Reason(good if points >= 0 else bad, points)
