"""How alike two people's tastes are, and where a friend's favourites lead."""

from typing import NamedTuple

import numpy as np

from recommendations.engine.advice import Advice
from recommendations.engine.affinity import TERMS
from recommendations.engine.arrays import Floats, Ints, cells
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.history import signs
from recommendations.engine.traits import KINDS

FEWEST_VOTES = 5
# Factors that were fitted on fewer people than this are mostly noise.
FEWEST_PEOPLE = 200


class Comparison(NamedTuple):
    likeness: float | None  # from -1 to 1; None if either has too few votes
    shared: int  # the games that both have voted on
    agreed: int  # of those, where both are up, both down or both neutral

    @property
    def percent(self) -> int | None:
        """Two strangers are about 50% alike."""
        return None if self.likeness is None else round(50 + 50 * self.likeness)


def compare(one: Advice, other: Advice) -> Comparison:
    _, mine, theirs = np.intersect1d(one.history.games, other.history.games, return_indices=True)
    agreed = signs(one.history.ratings[mine]) == signs(other.history.ratings[theirs])
    return Comparison(_likeness(one, other), len(mine), int(agreed.sum()))


def by_the_same_designers(catalogue: Catalogue, liked: Ints) -> dict[int, tuple[int, int]]:
    """For other games by the designers of `liked`: the designer's tag, and their first game in `liked`."""
    places, tags, _ = cells(catalogue.facts.tags, liked)
    designed = catalogue.tag_kinds[tags] == KINDS.index("designer")
    firsts = dict(zip(tags[designed][::-1].tolist(), liked[places[designed]][::-1].tolist(), strict=True))
    # BGG files anonymous and traditional games under "(Uncredited)".
    designers = np.array([tag for tag in firsts if not catalogue.tag_name(tag).startswith("(")], np.intp)
    owners, games, _ = cells(catalogue.by_tag, designers)
    return {game: (tag, firsts[tag]) for tag, game in zip(designers[owners].tolist(), games.tolist(), strict=True)}


def _likeness(one: Advice, other: Advice) -> float | None:
    if min(len(one.history), len(other.history)) < FEWEST_VOTES:
        return None
    first, second = one.ranking.reading, other.ranking.reading
    if (
        first
        and second
        and first.taste.people >= FEWEST_PEOPLE
        and min(len(first.history), len(second.history)) >= FEWEST_VOTES
    ):
        return first.taste.factors.likeness(first.posterior, second.posterior)
    # Without ratings to learn from: are they drawn to the traits of the same well-known games?
    mine, theirs = _drawn_to(one), _drawn_to(other)
    size = float(np.linalg.norm(mine) * np.linalg.norm(theirs))
    return float(mine @ theirs) / size if size else None


def _drawn_to(advice: Advice) -> Floats:
    return advice.ranking.terms[TERMS.index("traits"), advice.model.catalogue.well_known]
