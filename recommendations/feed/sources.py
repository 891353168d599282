"""Where a feed's games come from."""

from django.db import models

from recommendations.choices import VotesNeeded
from recommendations.engine.advice import Advice
from recommendations.engine.arrays import Mask, row_numbers
from recommendations.engine.feed import Wishes, eligible
from votes.shelves.shelving import Shelf


class Source(models.TextChoices):
    NEW = "new", "New to me"
    AGAIN = "again", "Play again"
    UNPLAYED = "unplayed", "Unplayed on my shelf"
    FAVOURITES = "favourites", "Favourites on my shelf"
    WISHLIST = "wishlist", "My wishlist"
    EXPANSIONS = "expansions", "Expansions for my games"


SHELF_MARKS = {Source.UNPLAYED: "owned", Source.FAVOURITES: "owned", Source.WISHLIST: "wishlist"}


def sources_for(shelf: Shelf) -> list[Source]:
    """Those that could hold something for a person with this shelf."""
    owned = [Source.UNPLAYED, Source.FAVOURITES, Source.EXPANSIONS] if shelf.having("owned") else []
    return [Source.NEW, Source.AGAIN, *owned, *([Source.WISHLIST] if shelf.having("wishlist") else [])]


def candidates(
    advice: Advice, shelf: Shelf, source: Source, allowed: Mask, needed: VotesNeeded, *, with_owned: bool = False
) -> Mask:
    """Those of the `allowed` games that may stand in the feed.

    Thresholds and bans sift strangers, so they spare the games that a person has chosen to own or wish for.
    """
    catalogue = advice.model.catalogue
    owned = catalogue.mask(shelf.having("owned"))
    allowed = allowed & ~catalogue.mask(shelf.having("not_interested"))
    if source == Source.WISHLIST:
        return allowed & catalogue.mask(shelf.having("wishlist"))
    if source == Source.UNPLAYED:
        return allowed & owned & ~catalogue.mask([*shelf.having("plays"), *advice.history.games])
    if source in (Source.AGAIN, Source.FAVOURITES):
        return eligible(advice, allowed & owned if source == Source.FAVOURITES else allowed, Wishes(again=True))
    if source == Source.EXPANSIONS:
        expands = catalogue.facts.expands
        allowed &= catalogue.mask(row_numbers(expands)[owned[expands.indices]])
        needed = needed or 0
    if left_out := shelf.having("known", "not_interested", *([] if with_owned else ["owned"])):
        allowed &= ~catalogue.with_editions(left_out)
    return eligible(advice, allowed, Wishes(untested=True) if needed == "untested" else Wishes(threshold=needed))
