"""Likeness on a person's own terms: how much each attribute matters, and which must be close."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from recommendations.engine.arrays import Floats, Ints
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.selection import Reason
from recommendations.engine.traits import KINDS

# Each measured attribute: its axes, and the facts of which a game needs one to have a value at all.
MEASURED = {
    "weight": (["weight"], ["weight"]),
    "length": (["length"], ["min_minutes", "max_minutes"]),
    "players": (["fewest players", "most players"], ["max_players"]),
    "age": (["age"], ["min_age", "poll_age"]),
    "year": (["era"], ["year"]),
}
TAGGED = {"mechanics": "mechanic", "themes": "category", "designers": "designer"}
ATTRIBUTES = (*TAGGED, *MEASURED)

# A normalised attribute is 1 across this many standard deviations of the well-known games.
DEVIATIONS_SPANNED, SMALLEST_DEVIATION = 3, 0.1
# At importance 1, the bell's standard deviation in normalised units.
BELL_WIDTH = 0.3
NEARNESS_POINTS, BELL_POINTS, STANDING_POINTS = 100, 40, 15
ALIKE = 0.6


@dataclass(frozen=True)
class Part:
    """A scorer with one reason: `points` times a share from 0 to 1 for each game."""

    shares: Floats
    points: float
    high: str
    low: str

    @cached_property
    def scores(self) -> Floats:
        return self.points * self.shares

    def explain(self, games: Ints) -> list[list[Reason]]:
        return [
            [Reason(self.high if self.shares[game] >= ALIKE else self.low, float(self.scores[game]))] for game in games
        ]


def nearness(catalogue: Catalogue, games: Sequence[int], importances: Mapping[str, float]) -> list[Part]:
    """Parts that add up to NEARNESS_POINTS times one less the weighted mean distance from `games`."""
    total = sum(importances.values())
    return [
        Part(
            1 - distances(catalogue, games, name),
            NEARNESS_POINTS * importance / total,
            f"Alike in {name}",
            f"Less alike in {name}",
        )
        for name, importance in importances.items()
        if importance
    ]


def closeness(catalogue: Catalogue, games: Sequence[int], importances: Mapping[str, float]) -> list[Part]:
    """For each measured attribute, a bell around the range that `games` span."""
    parts = []
    for name, importance in importances.items():
        values, theirs = _normalised(catalogue, games, name)
        if importance and theirs.size:
            low, high = theirs.min(axis=1, keepdims=True), theirs.max(axis=1, keepdims=True)
            shares = np.nan_to_num(bell(values, low, high, importance).prod(axis=0))
            parts.append(Part(shares, BELL_POINTS, f"Close in {name}", f"Not close in {name}"))
    return parts


def standing(catalogue: Catalogue) -> Part:
    """Thousands of games share a weight or a length, and the good ones among them should come first."""
    merit = catalogue.scales["renown"] + catalogue.scales.quality
    shares = (merit - merit.min()) / max(np.ptp(merit), 1e-6)
    return Part(shares, STANDING_POINTS, "Well known and well rated", "Less known or less well rated")


def bell(values: Floats, low: Floats, high: Floats, importance: float) -> Floats:
    """1 from `low` to `high`, and falling away on both sides: the faster, the greater `importance` is."""
    outside = values - np.clip(values, low, high)
    return np.exp(-0.5 * (outside * importance / BELL_WIDTH) ** 2)


def distances(catalogue: Catalogue, games: Sequence[int], attribute: str) -> Floats:
    """Each game's mean distance from `games`, from 0 to 1. What is unknown is as far as can be."""
    if attribute in TAGGED:
        profile = catalogue.traits.profile(np.array(games), np.full(len(games), 1 / len(games)))
        return np.clip(1 - catalogue.traits.products(*profile)[KINDS.index(TAGGED[attribute])], 0, 1)
    values, theirs = _normalised(catalogue, games, attribute)
    if not theirs.size:
        return np.ones(len(catalogue))
    return np.fmin(np.abs(values[:, None, :] - theirs[:, :, None]), 1).mean(axis=(0, 1))


def _normalised(catalogue: Catalogue, games: Sequence[int], attribute: str) -> tuple[Floats, Floats]:
    """The attribute's axes × all games, NaN where unknown; and its axes × those of `games` that are known."""
    axes, facts = MEASURED[attribute]
    values = np.stack([catalogue.scales[axis] for axis in axes])
    deviations = values[:, catalogue.well_known].std(axis=1, keepdims=True)
    values /= DEVIATIONS_SPANNED * np.maximum(deviations, SMALLEST_DEVIATION)
    known = np.isfinite(np.fmax.reduce([getattr(catalogue.facts, fact) for fact in facts]))
    values[:, ~known] = np.nan
    return values, values[:, np.array(games)[known[np.array(games)]]]
