"""What a person's votes say about them, in terms that can be drawn."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from recommendations.engine.arrays import Floats, Ints, Mask, cells, top
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.history import History, pull
from recommendations.engine.traits import KINDS

# A tag is named only with one vote in this many behind it, or with this many in all.
VOTES_PER_WITNESS, ENOUGH_WITNESSES = 8, 3
# Someone leans away from a tag when its games pull them this much less than their votes do on the whole.
AVERSION = 0.25


class Tally(NamedTuple):
    label: str
    up: int
    down: int
    tag: int | None = None


def leanings(catalogue: Catalogue, history: History, kind: str, count: int) -> tuple[list[Tally], list[Tally]]:
    """The tags of one kind that the person leans to, and away from, strongest first."""
    owners, traits, values = cells(catalogue.traits.by_game, history.games)
    wanted = catalogue.traits.kinds[traits] == KINDS.index(kind)
    tags, places = np.unique(traits[wanted], return_inverse=True)
    if not len(tags):
        return [], []
    owners, values, pulls = owners[wanted], values[wanted], pull(history.ratings)

    def total(by_vote: Floats | Mask) -> Floats:
        return np.bincount(places, by_vote).astype(float)

    ups, downs, voted = total(history.up[owners]), total(history.down[owners]), np.bincount(places)
    needed = min(1 + len(history) // VOTES_PER_WITNESS, ENOUGH_WITNESSES)
    # The same sum of pulls times TF-IDF values that ranks the feed.
    drawn = total(pulls[owners] * values)
    shortfall = pulls.mean() - total(pulls[owners]) / voted
    averse = (downs >= needed) & ((shortfall >= AVERSION) | (ups == 0))

    def strongest(strengths: Floats) -> list[Tally]:
        return [
            Tally(catalogue.tag_name(tags[place]), int(ups[place]), int(downs[place]), int(tags[place]))
            for place in top(strengths, count)
            if strengths[place] > 0
        ]

    fond = (ups >= needed) & (ups > downs) & (shortfall < AVERSION)
    return strongest(drawn * fond), strongest(np.maximum(shortfall, AVERSION) * np.sqrt(downs) * averse)


def spread(values: Floats, history: History, bands: Mapping[str, float]) -> list[Tally]:
    """Votes by band of `values`, which are by game. `bands` gives each label's upper end, ascending."""
    voted = values[history.games]
    places: Ints = np.searchsorted(list(bands.values()), voted)  # Unknown values fall beyond the last.
    ups, downs = (np.bincount(places[side], minlength=len(bands)) for side in (history.up, history.down))
    return [Tally(label, int(ups[place]), int(downs[place])) for place, label in enumerate(bands)]
