"""How well each game suits a person, from the catalogue alone."""

import numpy as np

from recommendations.engine.arrays import Floats, Ints, Rows
from recommendations.engine.ballot import Ballot
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.scales import AXES
from recommendations.engine.traits import KINDS

FEATURES = (*KINDS, *(f"{axis} gap" for axis in AXES), "renown", "quality", "era")
TRAITS, GAPS = slice(0, len(KINDS)), slice(len(KINDS), len(KINDS) + len(AXES))

# How far a vote draws towards a game's attributes, or pushes away from them, by its rating.
PULL_RATINGS, PULLS = (1, 4, 5, 6, 7, 8, 10), (-0.7, -0.5, -0.4, 0, 0.6, 1, 1.3)
# A person's range on an axis is taken to be at least this wide, however alike their first votes are.
NARROWEST_SPREAD = 0.3
PROFILE_TRAITS = 600


class Affinity:
    def __init__(self, catalogue: Catalogue, ballot: Ballot) -> None:
        self._catalogue, self._ballot = catalogue, ballot
        pulls = np.interp(ballot.ratings, PULL_RATINGS, PULLS).astype(np.float32)
        self._pulls = pulls / (np.abs(pulls).sum() + 1)
        self._traits, self._values = catalogue.traits.profile(ballot.games, self._pulls)
        liking = np.maximum(pulls, 0)
        self._liking = liking / max(liking.sum(), 1e-6)
        self._voted_axes = catalogue.scales.axes[:, ballot.games]
        self.centres = self._voted_axes @ self._liking
        spreads = np.abs(self._voted_axes - self.centres[:, None]) @ self._liking
        self._sharpness = liking.sum() / (liking.sum() + 1) / (spreads + NARROWEST_SPREAD)

    def features(self) -> Floats:
        """FEATURES × games."""
        scales = self._catalogue.scales
        features = np.empty((len(FEATURES), len(self._catalogue)), np.float32)
        features[TRAITS] = self._catalogue.traits.products(self._traits, self._values)
        gaps = features[GAPS]
        np.abs(np.subtract(scales.axes, self.centres[:, None], out=gaps), out=gaps)
        gaps *= self._sharpness[:, None]
        features[GAPS.stop :] = scales["renown"], scales.quality, scales["era"]
        return features
