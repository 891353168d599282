"""What a library lacks: games that its members would love, and kinds of game that it is short of."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from recommendations.engine.advice import Advice
from recommendations.engine.arrays import Ints, Mask, top
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.history import THUMB_UP, History
from recommendations.engine.model import Model
from recommendations.engine.preferences import Preference
from recommendations.engine.selection import select

# Each member counts once for each of this many games. A total of too few members points at someone.
PICKS_EACH, FEWEST_MEMBERS, FEWEST_BACKERS = 40, 5, 3
# A library is short of a kind of game under this share of the usual.
SHORT = 0.6


class Purchase(NamedTuple):
    game_id: int
    backing: float  # the share of members who should love it; 0 if it is chosen for the shelves' sake


class Stock(NamedTuple):
    games: int
    share: float
    usual_share: float  # among the best-known games

    @property
    def is_short(self) -> bool:
        return self.share < SHORT * self.usual_share


def purchases(model: Model, held: Ints, members: Sequence[History], count: int) -> list[Purchase]:
    """The members' picks, and after them what suits a person who likes all that is `held`."""
    catalogue = model.catalogue
    lacking = catalogue.base_games & ~catalogue.with_editions(held)
    backers = _backers(model, lacking, members) if len(members) >= FEWEST_MEMBERS else np.zeros(len(catalogue))
    backers[backers < FEWEST_BACKERS] = 0
    in_keeping = Advice(model, History.of(dict.fromkeys(held.tolist(), THUMB_UP))).scorer.scores
    # Squeezed under one backer's worth, so that it only breaks ties.
    scores = backers + np.arctan(in_keeping / 100) / np.pi
    matches = select(catalogue, [Preference(scores, str)], lacking, count, explain=False)
    return [Purchase(match.game_id, float(backers[match.game_id]) / max(len(members), 1)) for match in matches]


def stock(catalogue: Catalogue, held: Mask, kind: Mask) -> Stock:
    """`held` leaves out expansions."""
    games = int(np.count_nonzero(held & kind))
    return Stock(games, games / max(int(held.sum()), 1), float(kind[catalogue.well_known].mean()))


def _backers(model: Model, lacking: Mask, members: Iterable[History]) -> np.ndarray:
    backers, games = np.zeros(len(lacking)), np.flatnonzero(lacking)
    for history in members:
        open_to = games[~model.catalogue.with_editions(history.games[~history.up])[games]]
        backers[open_to[top(Advice(model, history).scorer.scores[open_to], PICKS_EACH)]] += 1
    return backers
