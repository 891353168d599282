"""Numeric attributes on scales where equal steps feel equal, for models that compare games."""

from dataclasses import dataclass

import numpy as np

from recommendations.engine.arrays import Floats, Mask
from recommendations.engine.facts import Facts

AXES = ("weight", "era", "length", "fewest players", "most players", "age", "renown")
_AXIS_WORDS = {"era": "year", "fewest players": "player count", "most players": "player count", "age": "age range"}

ORDINARY_AVERAGE = 6.4
AVERAGE_PRIOR_RATINGS = 30
# What a game of unknown renown is taken for, and what one from the catalogue's latest year will grow to.
ORDINARY_RATINGS_COUNT = 1000
# BGG dates traditional games by their first traces; to a player they are simply old.
OLDEST_YEAR = 1950


@dataclass(frozen=True)
class Scales:
    """Models cannot skip a term, so here an unknown value stands at the catalogue's middle."""

    axes: Floats  # AXES × games
    quality: Floats  # the average rating, shrunk where few have rated, less the ordinary one

    @classmethod
    def of(cls, facts: Facts) -> "Scales":
        counts = np.nan_to_num(facts.ratings_count, nan=ORDINARY_RATINGS_COUNT)
        dated = facts.year[facts.listed & np.isfinite(facts.year) & (counts > AVERAGE_PRIOR_RATINGS)]
        # A percentile, so that one mistyped year does not move the present.
        present = np.percentile(dated, 99.5, method="lower") if len(dated) else np.nan
        recent = facts.year >= present
        minutes = np.sqrt(np.fmin(facts.min_minutes, facts.max_minutes) * facts.minutes)
        axes = [
            facts.weight,
            -np.log(np.maximum(present - np.maximum(facts.year, OLDEST_YEAR), 0) + 5),
            np.log(np.clip(minutes, 5, 600)),
            np.minimum(facts.min_players, 5),
            np.log(np.clip(facts.max_players, 1, 10)),
            np.clip(facts.age, 3, 18) / 4,
            np.log(np.where(recent, np.maximum(counts, ORDINARY_RATINGS_COUNT), counts) + AVERAGE_PRIOR_RATINGS),
        ]
        trust = counts / (counts + AVERAGE_PRIOR_RATINGS)
        quality = trust * np.nan_to_num(facts.average - ORDINARY_AVERAGE)
        return cls(np.array([_filled(axis, facts.listed) for axis in axes], np.float32), quality.astype(np.float32))

    def __getitem__(self, axis: str) -> Floats:
        return self.axes[AXES.index(axis)]


def axis_word(axis: str) -> str:
    """What a page calls it."""
    return _AXIS_WORDS.get(axis, axis)


def _filled(values: Floats, listed: Mask) -> Floats:
    known = np.isfinite(values)
    return np.where(known, values, np.median(values[known & listed]) if (known & listed).any() else 0)
