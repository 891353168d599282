"""The item-to-item model: for each game, the few others that its fans also like."""

import numpy as np
from scipy import sparse

from bgrec.shared.scale import LIKED
from recommendations.engine.arrays import Rows, refilled, row_numbers, strongest

NEIGHBOURS = 100
# Added to the denominator, in people, so that two games with one fan in common are not twins.
SHRINKAGE = 3
CHUNK = 512


def fit_neighbours(ratings: Rows) -> Rows:
    """Columns × columns: how liking one game correlates with liking another, for the nearest only."""
    likes = refilled(ratings, ratings.data >= LIKED)
    # Someone who likes everything says little about any two games.
    counts = np.diff(likes.indptr)
    says = np.sqrt(max(counts.mean(), 1) / np.maximum(counts, 1))
    fans = Rows(refilled(likes, says[row_numbers(likes)]).T)
    totals = fans.sum(axis=1)
    shares, sizes = totals / says[counts > 0].sum().clip(1), np.sqrt(totals)

    def nearest(start: int) -> Rows:
        shared = fans[start : start + CHUNK] @ likes
        games = row_numbers(shared) + start
        # Less what chance would give, or the best-known games would be everyone's neighbours.
        excess = np.maximum(shared.data - totals[games] * shares[shared.indices], 0) * (games != shared.indices)
        return strongest(refilled(shared, excess / (sizes[games] * sizes[shared.indices] + SHRINKAGE)), NEIGHBOURS)

    return sparse.vstack([nearest(start) for start in range(0, ratings.shape[1], CHUNK)], "csr")
