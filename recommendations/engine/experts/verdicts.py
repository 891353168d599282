"""What experts said of the very pairs that they rated."""

from dataclasses import dataclass

import numpy as np

from recommendations.engine.arrays import Floats, Ints, spans

NEUTRAL = 0.5
# A mean this close to neutral is neither for nor against.
UNDECIDED = 0.05
# A pair with each of these means stands at this place among the games. A mean of 0 stands last.
_MEANS, _PLACES = (0.25, NEUTRAL, 0.75, 1), (1000, 60, 8, 0)
_CLEAR_LEAD = 1  # points


@dataclass(frozen=True)
class Verdicts:
    """A row for each rated pair, ordered by the enjoyed game."""

    starts: Ints  # by game id, its first row as the enjoyed game
    enjoyed: Ints
    suggested: Ints
    means: Floats
    experts: Ints
    agreeing: Ints  # how many of those experts are on the mean's side of neutral

    @classmethod
    def of(cls, enjoyed: Ints, suggested: Ints, strengths: Floats) -> "Verdicts":
        """From single ratings. Pairs keep their order: a gateway game leads to a heavy one, seldom back."""
        pairs, rows, experts = np.unique(
            np.stack([enjoyed, suggested]), axis=1, return_inverse=True, return_counts=True
        )
        means = np.bincount(rows, strengths) / experts
        agreeing = np.bincount(rows, (strengths - NEUTRAL) * (means[rows] - NEUTRAL) > 0).astype(int)
        starts = np.searchsorted(pairs[0], np.arange(enjoyed.max() + 2))
        return cls(starts, pairs[0], pairs[1], means, experts, agreeing)

    def after(self, games: Ints) -> Ints:
        """The rows in which one of `games` is the enjoyed one."""
        return spans(self.starts, games[games < len(self.starts) - 1])[1]

    def wording(self, row: int, enjoyed: str) -> str:
        experts, agreeing, lean = self.experts[row], self.agreeing[row], self.means[row] - NEUTRAL
        if abs(lean) <= UNDECIDED:
            agreeing, verbs = experts, ("is undecided about", "are undecided about")
        else:
            verbs = ("recommends", "recommend") if lean > 0 else ("advises against", "advise against")
        who = f"{agreeing} of {experts}" if agreeing < experts else experts
        return f"{who} expert{'s' if experts > 1 else ''} {verbs[int(agreeing > 1)]} this after {enjoyed}"


def standing(means: Floats, rivals: Floats) -> Floats:
    """The points that put pairs with these means where they belong among the `rivals`' points."""
    if not len(rivals):
        rivals = np.zeros(1)
    count = min(len(rivals), _PLACES[0] + 1)
    best = np.sort(np.partition(rivals, -count)[-count:])[::-1]
    # In a small catalogue the places close up, so that neutral is never below the middle.
    places = np.minimum(_PLACES, ((1 - np.array(_MEANS)) * len(rivals)).astype(int))
    anchors = np.r_[rivals.min(), best[places]] + _CLEAR_LEAD * np.linspace(-1, 1, len(_MEANS) + 1)
    return np.interp(means, [0, *_MEANS], anchors)
