"""How alike two games are: a linear model on features of the pair."""

import numpy as np

from recommendations.engine.arrays import Floats, Ints, row
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.scales import AXES
from recommendations.engine.traits import KINDS

FEATURES = (*KINDS, *(f"{axis} gap" for axis in AXES), "renown", "quality")


def features_from(catalogue: Catalogue, game: int) -> Floats:
    """FEATURES × games, for `game` paired with every game."""
    cosines = catalogue.traits.products(*row(catalogue.traits.by_game, game))
    return _features(catalogue, cosines, np.array([game]), slice(None))


def features_of_pairs(catalogue: Catalogue, firsts: Ints, seconds: Ints) -> Floats:
    """FEATURES × pairs."""
    return _features(catalogue, catalogue.traits.pair_cosines(firsts, seconds), firsts, seconds)


def _features(catalogue: Catalogue, cosines: Floats, firsts: Ints, seconds: Ints | slice) -> Floats:
    scales = catalogue.scales
    gaps = np.abs(scales.axes[:, seconds] - scales.axes[:, firsts])
    return np.vstack([np.sqrt(cosines), gaps, scales["renown"][seconds], scales.quality[seconds]])
