"""How alike two games are, from the catalogue alone: a linear model on features of the pair."""

import numpy as np

from recommendations.engine.arrays import Floats, Ints, row
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.defaults import default_weights
from recommendations.engine.scales import AXES
from recommendations.engine.traits import KINDS

FEATURES = (*KINDS, *(f"{axis} gap" for axis in AXES), "quality gap", "renown", "quality")
WEIGHTS = default_weights("likeness", FEATURES)


def features_from(catalogue: Catalogue, game: int) -> Floats:
    """FEATURES × games, for `game` paired with every game."""
    cosines = catalogue.traits.products(*row(catalogue.traits.by_game, game))
    return _features(catalogue, cosines, np.array([game]), slice(None))


def features_of_pairs(catalogue: Catalogue, firsts: Ints, seconds: Ints) -> Floats:
    """FEATURES × pairs."""
    return _features(catalogue, catalogue.traits.pair_cosines(firsts, seconds), firsts, seconds)


def _features(catalogue: Catalogue, cosines: Floats, firsts: Ints, seconds: Ints | slice) -> Floats:
    axes, quality = catalogue.scales.axes, catalogue.scales.quality
    features = np.empty((len(FEATURES), cosines.shape[1]), np.float32)
    np.sqrt(cosines, out=features[: len(KINDS)])
    gaps = features[len(KINDS) : -2]
    np.subtract(axes[:, seconds], axes[:, firsts], out=gaps[:-1])
    np.subtract(quality[seconds], quality[firsts], out=gaps[-1])
    np.abs(gaps, out=gaps)
    # Counted from the first game, so that a pair of obscure games can be as alike as a pair of famous ones.
    features[-2] = catalogue.scales["renown"][seconds] - catalogue.scales["renown"][firsts]
    features[-1] = quality[seconds] - quality[firsts]
    return features
