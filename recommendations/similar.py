"""The games most like one game, for pages, the API and commands."""

import numpy as np

from recommendations import similar_sets
from recommendations.engine.arrays import Mask
from recommendations.engine.model import Model
from recommendations.engine.selection import Match, select
from recommendations.engine.similar import Similar, comparable, points, similarity


def similar_games(
    model: Model,
    game: int,
    count: int,
    *,
    allowed: Mask | None = None,
    low: float = 0,
    high: float = 1,
    all_editions: bool = False,
    explain: bool = True,
) -> list[Match]:
    """Best first, among those with a similarity from `low` to `high`."""
    catalogue = model.catalogue
    if game >= len(catalogue):
        return []
    scorer, candidates = Similar(model, [game]), comparable(catalogue, [game], all_editions=all_editions)
    if allowed is not None:
        candidates &= allowed

    def best(among: Mask) -> list[Match]:
        return select(catalogue, [scorer], candidates & among, count, all_editions=all_editions, explain=explain)

    # A stored set is the top of the full order, so a page that it can fill is the page that computing gives.
    if stored := similar_sets.read(model, game, low, high):
        scorer.scores = np.zeros(len(catalogue), np.float32)
        scorer.scores[list(stored)] = points(np.array(list(stored.values())))
        if len(matches := best(catalogue.mask(list(stored)))) == count:
            return matches
        del scorer.scores
    if (low, high) == (0, 1):
        return best(candidates)
    similarities = similarity(scorer.scores)
    return best((similarities >= low) & (similarities <= high))
