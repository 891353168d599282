"""Ordered pairs of games, described for the experts' model."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from recommendations.engine import likeness
from recommendations.engine.arrays import Floats, Ints, Mask
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.scales import AXES

DESIGNER = likeness.FEATURES.index("designer")
_THEME_AND_PLAY = [likeness.FEATURES.index(kind) for kind in ("mechanic", "category")]
# Likeness already has the signed step in renown.
_STEPPED = [place for place, axis in enumerate(AXES) if axis != "renown"]
# The step that a player would notice: half a point of weight, two thirds as long again.
_NOTICEABLE = {"weight": 0.5, "length": 0.5, "era": 0.4}
_NOTICED = [AXES.index(axis) for axis in _NOTICEABLE]
_UNITS = np.array(list(_NOTICEABLE.values()), np.float32)[:, None]
# In such steps. With peaks, a linear model can prefer "a little heavier" to "the same" and "much heavier".
_PEAKS = np.array([-1, 0, 1, 2], np.float32)[:, None, None]


@dataclass(frozen=True)
class Pairs:
    catalogue: Catalogue
    enjoyed: Ints
    suggested: Ints
    likeness: Floats  # likeness.FEATURES × pairs

    @classmethod
    def of(cls, catalogue: Catalogue, enjoyed: Ints, suggested: Ints) -> Self:
        return cls(catalogue, enjoyed, suggested, likeness.features_of_pairs(catalogue, enjoyed, suggested))

    def __len__(self) -> int:
        return len(self.enjoyed)

    def __getitem__(self, chosen: Ints | Mask) -> "Pairs":
        return Pairs(self.catalogue, self.enjoyed[chosen], self.suggested[chosen], self.likeness[:, chosen])

    @cached_property
    def default(self) -> Floats:
        """Each pair's likeness, in log odds."""
        return likeness.WEIGHTS @ self.likeness

    @cached_property
    def features(self) -> Floats:
        """Pairs × features: likeness's own, signed steps, steps between kindred games, the suggested game."""
        axes = self.catalogue.scales.axes
        suggested = axes.take(self.suggested, axis=1)
        steps = suggested - axes.take(self.enjoyed, axis=1)
        noticed = steps[_NOTICED] / _UNITS
        directions = np.tanh(noticed)
        same_designer = (self.likeness[DESIGNER] > 0).astype(np.float32)
        peaks = np.exp(-0.5 * np.square(noticed - _PEAKS))
        kinship = np.vstack([same_designer, self.likeness[_THEME_AND_PLAY]])
        blocks = [
            self.likeness,
            same_designer,
            steps[_STEPPED],
            directions,
            *peaks,
            *(kinship[:, None] * directions),
            suggested,
        ]
        return np.vstack(blocks).T
