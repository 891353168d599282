"""What a build holds."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bgrec.shared.scale import LIKED
from recommendations.engine.arrays import Floats, Ints
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.experts.teaching import Teaching
from recommendations.engine.taste import Taste

# Raise this when a change to a dataclass under Model makes older builds unreadable; sites then retrain.
FORMAT = 1

# The spread of one game's ratings on BGG, as the scale of a logistic curve.
RATING_SCATTER = 0.8


@dataclass(frozen=True)
class Learned:
    taste: Taste
    blend: Floats  # a weight for each of ranking.EVIDENCE


@dataclass(frozen=True)
class Model:
    catalogue: Catalogue
    learned: Learned | None = None  # None on a site where nobody has voted
    label: str = ""  # names the build; empty once anything differs from what was built
    teaching: Teaching | None = None  # None on a site without pair ratings

    @cached_property
    def positive_votes(self) -> Ints:
        """By game: the up votes that training saw or, if more, those that the catalogue's totals imply.

        Not their sum, since a rating set is often a copy of the very ratings in those totals.
        """
        facts = self.catalogue.facts
        # Ratings are mostly whole, so the line between up and neutral lies half a point under the threshold.
        share = 1 / (1 + np.exp((LIKED - 0.5 - facts.average) / RATING_SCATTER))
        votes = np.nan_to_num(facts.ratings_count * share).astype(int)
        if self.learned:
            games = self.learned.taste.games
            votes[games] = np.maximum(votes[games], self.learned.taste.likes)
        return votes
