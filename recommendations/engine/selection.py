"""From scores to a page of matches: the steps that finder, feed, similar games and game night share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from recommendations.engine.arrays import Floats, Ints, Mask, top
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.editions import one_edition_each

# Variety reorders only this many of the best, so that later pages never repeat or skip a game.
VARIED = 72
# Two games more alike than this, as a mean cosine over every kind of trait, begin to crowd each other.
CROWDING = 0.33
# A loss of fewer points than this is not worth a line among the reasons.
SLIGHT = 0.5


@dataclass(frozen=True, slots=True)
class Reason:
    text: str
    points: float


@dataclass(frozen=True, slots=True)
class Match:
    game_id: int
    score: float
    reasons: tuple[Reason, ...]  # the one to show first comes first; empty if nobody asked

    @property
    def explanation(self) -> str:
        return "; ".join(f"{reason.text} ({reason.points:+z.1f})" for reason in self.reasons)


class Scorer(Protocol):
    @property
    def scores(self) -> Floats:
        """Points by game id, never NaN."""

    def explain(self, games: Ints) -> list[list[Reason]]:
        """For each of `games`, reasons whose points add up to its score."""


def select(
    catalogue: Catalogue,
    scorers: Sequence[Scorer],
    allowed: Mask,
    count: int,
    *,
    start: int = 0,
    all_editions: bool = False,
    variety: float = 0,
    explain: bool = True,
) -> list[Match]:
    """Places `start` to `start + count` of the allowed games, by the sum of the scorers' points.

    Equal scores put the better-known game first. `variety` is the most points that a game can lose for
    being like those above it.
    """
    candidates = np.flatnonzero(allowed)
    total = sum((scorer.scores[candidates] for scorer in scorers), np.zeros(len(candidates)))
    order = total + 1e-7 * catalogue.scales["renown"][candidates]
    needed = max(start + count, VARIED + 1 if variety else 0)
    best = top(order, needed) if all_editions else _best_editions(catalogue, candidates, order, needed)
    games, scores = candidates[best], total[best]
    penalties, rivals = _crowding(catalogue, games, scores, variety)
    places = np.argsort(penalties - order[best], kind="stable")[start : start + count]

    told = [scorer.explain(games[places]) for scorer in scorers if explain]
    matches = []
    for index, place in enumerate(places):
        reasons = [reason for explained in told for reason in explained[index]]
        if explain and penalties[place]:
            reasons.append(Reason(f"Much like {catalogue.name(rivals[place])}, above", -float(penalties[place])))
        matches.append(Match(int(games[place]), float(scores[place] - penalties[place]), tuple(reasons)))
    return matches


def count_games(catalogue: Catalogue, allowed: Mask, *, all_editions: bool = False) -> int:
    """How many matches `select` has to give."""
    return int(np.count_nonzero(allowed if all_editions else catalogue.mask(catalogue.original[allowed])))


def _best_editions(catalogue: Catalogue, candidates: Ints, scores: Floats, count: int) -> Ints:
    """Places in `candidates`, which ascend."""
    looked_at = count
    while True:
        looked_at *= 2
        games = one_edition_each(catalogue, candidates[top(scores, looked_at)])
        if len(games) >= count or looked_at >= len(scores):
            return np.searchsorted(candidates, games[:count])


def _crowding(catalogue: Catalogue, games: Ints, scores: Floats, variety: float) -> tuple[Floats, Ints]:
    """The points that each of `games` (best first) loses to those above it, and the one most like it."""
    penalties, rivals = np.zeros(len(games)), games.copy()
    varied = games[:VARIED]
    if variety and len(varied):
        excess = np.tril(np.maximum(catalogue.traits.likenesses(varied, varied) - CROWDING, 0), -1)
        room = scores[:VARIED] - scores[VARIED] if len(games) > VARIED else np.inf
        lost = np.minimum(variety * np.tanh(excess.sum(axis=1) / CROWDING / 2), room)
        penalties[:VARIED] = np.where(lost < SLIGHT, 0, lost)
        rivals[:VARIED] = varied[excess.argmax(axis=1)]
    return penalties, rivals
