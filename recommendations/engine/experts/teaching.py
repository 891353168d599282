"""What a build holds from experts."""

import hashlib
from dataclasses import dataclass
from typing import Any

import numpy as np

from recommendations.engine.arrays import Floats
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.experts.pairs import Pairs
from recommendations.engine.experts.regressor import Regressor
from recommendations.engine.experts.verdicts import Verdicts

FEWEST_PAIRS = 30


@dataclass(frozen=True)
class Lesson:
    """What the ratings say of pairs that nobody rated."""

    regressor: Regressor
    trust: float  # between 0 and 1: the share of the say that it takes from the default
    low: float  # the range of the default's log odds that the rated pairs cover
    high: float

    def shift(self, default: Floats, strengths: Floats | float) -> Floats:
        """The log odds to add to the default's.

        Only the covered range is handed over. What a pair lacks to reach it still counts against it, which
        keeps out the obscure games that a model misjudges for never having seen their like.
        """
        taught = self.low + (self.high - self.low) * strengths
        return self.trust * (taught - np.clip(default, self.low, self.high))


@dataclass(frozen=True)
class Teaching:
    verdicts: Verdicts
    lesson: Lesson | None  # None until the ratings beat the default
    report: dict[str, Any]  # for templates/admin/recommendations/experts.html
    digest: str  # equal digests teach the same


def teach(catalogue: Catalogue, verdicts: Verdicts, before: Teaching | None = None) -> Teaching:
    """`before` is returned if neither the ratings nor the rated games have changed."""
    pairs = Pairs.of(catalogue, verdicts.enjoyed, verdicts.suggested)
    parts = (*vars(verdicts).values(), pairs.likeness)
    digest = hashlib.sha256(b"".join(part.tobytes() for part in parts)).hexdigest()
    if before and before.digest == digest:
        return before
    counts = {"ratings": int(verdicts.experts.sum()), "pairs": len(pairs), "fewest_pairs": FEWEST_PAIRS}
    if len(pairs) < FEWEST_PAIRS:
        return Teaching(verdicts, None, counts, digest)
    from recommendations.engine.experts.comparison import compare  # which loads scikit-learn

    lesson, report = compare(pairs, verdicts.means)
    return Teaching(verdicts, lesson, counts | report, digest)
