import numpy as np

from recommendations.engine.arrays import Ints
from recommendations.engine.catalogue import Catalogue


def one_edition_each(catalogue: Catalogue, games: Ints) -> Ints:
    """`games` in their order, less any that is another edition of an earlier one."""
    return games[np.sort(np.unique(catalogue.original[games], return_index=True)[1])]
