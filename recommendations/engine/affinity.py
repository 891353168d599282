"""How well each game suits a person, from the catalogue alone."""

from functools import cached_property

import numpy as np

from recommendations.engine.arrays import Floats, Ints, top
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.defaults import default_weights
from recommendations.engine.history import History, pull
from recommendations.engine.scales import AXES
from recommendations.engine.traits import KINDS

FEATURES = (*KINDS, *(f"{axis} gap" for axis in AXES), "renown", "quality")
WEIGHTS = default_weights("affinity", FEATURES)
TRAITS, GAPS = slice(0, len(KINDS)), slice(len(KINDS), len(KINDS) + len(AXES))
# The features, summed into the four things that a person is told.
TERMS = ("traits", "range", "renown", "quality")

# A person's range on an axis is taken to be at least this wide, however alike their first votes are.
NARROWEST_SPREAD = 0.3
# A long history touches every trait there is; its faintest ones cost time and change nothing.
PROFILE_TRAITS = 500
# No trait counts as rarer than this, or one shared obscure tag would outweigh everything.
RAREST = 0.003


class Affinity:
    def __init__(self, catalogue: Catalogue, history: History) -> None:
        self._catalogue, self._history = catalogue, history
        pulls = pull(history.ratings)
        self._pulls = pulls / (np.abs(pulls).sum() + 1)
        traits, values = catalogue.traits.profile(history.games, self._pulls)
        strongest = top(np.abs(values), PROFILE_TRAITS)
        self.traits, self.values = traits[strongest], values[strongest]

        liking = np.maximum(pulls, 0)
        shares = liking / max(liking.sum(), 1e-6)
        voted = catalogue.scales.axes[:, history.games]
        self._centres = (voted @ shares)[:, None]
        spreads = np.abs(voted - self._centres) @ shares
        self._sharpness = liking.sum() / (liking.sum() + 1) / (spreads + NARROWEST_SPREAD)

    @cached_property
    def _lifts(self) -> Floats:
        """KINDS × games: how many times more common a game's traits are in these votes than in anyone's."""
        return self._catalogue.traits.products(self.traits, self.values * self._rarity(self.traits))

    def features(self) -> Floats:
        """FEATURES × games, for fitting the weights."""
        scales = self._catalogue.scales
        gaps = self._distances(slice(None)) * self._sharpness[:, None]
        return np.vstack([_damped(self._lifts), gaps, scales["renown"], scales.quality])

    def terms(self) -> Floats:
        """TERMS × games, in log odds: the features times their weights, without laying them all out."""
        scales = self._catalogue.scales
        return np.stack(
            [
                WEIGHTS[TRAITS] @ _damped(self._lifts),
                (WEIGHTS[GAPS] * self._sharpness) @ self._distances(slice(None)),
                WEIGHTS[-2] * scales["renown"],
                WEIGHTS[-1] * scales.quality,
            ]
        )

    def gaps(self, games: Ints) -> Floats:
        """AXES × games: the "range" term, axis by axis."""
        return self._distances(games) * (WEIGHTS[GAPS] * self._sharpness)[:, None]

    def credit(self, games: Ints) -> Floats:
        """Votes × games: each vote's part in the "traits" term."""
        traits, lifts = self._catalogue.traits, np.abs(self._lifts[:, games]) + 1e-3
        shares = WEIGHTS[TRAITS, None] * _damped(lifts) / lifts
        shared = traits.likenesses(
            self._history.games, games, lambda used, game: self._rarity(used) * shares[traits.kinds[used], game]
        )
        return self._pulls[:, None] * shared

    def _rarity(self, traits: Ints) -> Floats:
        return 1 / (self._catalogue.prevalence[traits] + RAREST)

    def _distances(self, games: Ints | slice) -> Floats:
        distances = self._catalogue.scales.axes[:, games] - self._centres
        return np.abs(distances, out=distances)


def _damped(lifts: Floats) -> Floats:
    damped = np.abs(lifts)
    damped += 1
    return np.copysign(np.log(damped, out=damped), lifts, out=damped)
