"""Games to ask a newcomer about: ones that they probably know, of as many kinds as possible."""

import numpy as np

from recommendations.engine.arrays import Ints
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.selection import select
from recommendations.engine.traits import KINDS

CANDIDATES = 240
# What a game loses, in units of renown, for being just like the nearest of the games on the screen with it.
SAMENESS_COST, ON_SCREEN = 3.0, 11
_SAMENESS = np.array([{"type": 0.4, "category": 0.3, "mechanic": 0.3}.get(kind, 0) for kind in KINDS], np.float32)


def icebreakers(catalogue: Catalogue) -> Ints:
    """The best-known games, one edition of each, in an order in which neighbours differ."""
    best_known = select(catalogue, [], catalogue.base_games, CANDIDATES, explain=False)
    games = np.array([match.game_id for match in best_known], np.intp)
    sameness = catalogue.traits.likenesses(games, games, lambda traits, _: _SAMENESS[catalogue.traits.kinds[traits]])
    renown = catalogue.scales["renown"][games]
    order: list[int] = []
    for _ in games:
        nearest = sameness[order[-ON_SCREEN:]].max(axis=0, initial=0)
        order.append(int((renown - SAMENESS_COST * nearest).argmax()))
        renown[order[-1]] = -np.inf
    return games[order]
