"""Which games seat a number of players, and how well."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from recommendations.engine.arrays import Ints, Mask, cells
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.facts import POLLED_PLAYERS, Facts

# Fewer voters than this are one table's opinion, not a poll.
FEWEST_VOTERS = 3


class Verdict(IntEnum):
    NO_ROOM = 0  # by the box, or because nobody knows how many it is for
    FROWNED_ON = 1
    UNPOLLED = 2
    RECOMMENDED = 3
    BEST = 4


@dataclass(frozen=True)
class Seating:
    players: int
    verdicts: Ints  # by game
    needs: dict[int, int]  # for a game that only an expansion takes to this number, that expansion

    @classmethod
    def of(cls, catalogue: Catalogue, players: int, at_hand: Mask | None = None) -> "Seating":
        """Expansions `at_hand` extend their base games, which then take the expansion's verdict."""
        facts = catalogue.facts
        verdicts = _verdicts(facts, players)
        needs: dict[int, int] = {}
        if at_hand is not None:
            helpful = np.flatnonzero(at_hand & facts.is_expansion & (verdicts > Verdict.NO_ROOM))
            # The best comes last, and so has the last word.
            helpful = helpful[np.lexsort((catalogue.scales["renown"][helpful], verdicts[helpful]))]
            owners, bases, _ = cells(facts.expands, helpful)
            short = verdicts[bases] == Verdict.NO_ROOM
            needs = dict(zip(bases[short].tolist(), helpful[owners[short]].tolist(), strict=True))
            verdicts[list(needs)] = verdicts[list(needs.values())]
        return cls(players, verdicts, needs)

    def at_least(self, wanted: Verdict) -> Mask:
        """Where there is no poll to ask, the box decides."""
        return (self.verdicts >= wanted) | (self.verdicts == Verdict.UNPOLLED)


def _verdicts(facts: Facts, players: int) -> Ints:
    fewest, most = (end(facts.min_players, facts.max_players) for end in (np.fmin, np.fmax))
    games = np.flatnonzero((fewest <= players) & (players <= most))
    verdicts = np.zeros(len(fewest), np.int8)
    verdicts[games] = Verdict.UNPOLLED
    if players <= POLLED_PLAYERS:
        best, fine, poor = facts.player_poll[games, players - 1].T
        verdicts[games] = np.select(
            [best + fine + poor < FEWEST_VOTERS, best + fine <= poor, best < np.maximum(fine, poor)],
            [Verdict.UNPOLLED, Verdict.FROWNED_ON, Verdict.RECOMMENDED],
            Verdict.BEST,
        )
    return verdicts
