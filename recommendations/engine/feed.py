"""Which games may stand in a person's feed, and in what order."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from recommendations.engine.advice import Advice
from recommendations.engine.arrays import Mask
from recommendations.engine.selection import Match, select

VARIETY = 6
# Until a person has this many votes, their feed keeps to games with this many positive ones.
SEASONED_VOTES, CLASSIC_POSITIVE_VOTES = 10, 500
# The automatic threshold steps aside rather than leave fewer games than this.
FEWEST_GAMES = 100
# "Untested" games have fewer positive votes than this.
TESTED_POSITIVE_VOTES = 15


@dataclass(frozen=True)
class Wishes:
    again: bool = False  # only games already voted up, instead of only new ones
    threshold: int | None = None  # the positive votes that a game needs; None chooses by experience
    untested: bool = False
    all_editions: bool = False


def eligible(advice: Advice, allowed: Mask, wishes: Wishes) -> Mask:
    """Those of the `allowed` games that this person's feed may hold."""
    catalogue, history, positive = advice.model.catalogue, advice.history, advice.model.positive_votes
    if wishes.again:
        return allowed & catalogue.mask(history.games[history.up])
    voted = catalogue.mask(history.games) if wishes.all_editions else catalogue.with_editions(history.games)
    fresh = allowed & ~voted & advice.unbanned
    if wishes.untested:
        return fresh & (positive < TESTED_POSITIVE_VOTES)
    if wishes.threshold is not None:
        return fresh & (positive >= wishes.threshold)
    classics = fresh & (positive >= CLASSIC_POSITIVE_VOTES)
    return classics if len(history) < SEASONED_VOTES and np.count_nonzero(classics) >= FEWEST_GAMES else fresh


def feed(
    advice: Advice, allowed: Mask, wishes: Wishes, count: int, *, start: int = 0, explain: bool = True
) -> list[Match]:
    games = eligible(advice, allowed, wishes)
    return ranked(advice, games, count, start=start, all_editions=wishes.all_editions, explain=explain)


def ranked(advice: Advice, games: Mask, count: int, **options: Any) -> list[Match]:
    """The `options` are those of `select`."""
    return select(advice.model.catalogue, [advice.scorer], games, count, variety=VARIETY, **options)
