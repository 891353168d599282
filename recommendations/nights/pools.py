"""The games that a night can draw on."""

from games.libraries.access import libraries_visible_to
from games.libraries.models import Library
from games.models import Game
from recommendations.nights.models import Night
from votes.shelves.models import ShelfEntry


def library_of(night: Night) -> Library | None:
    """None, too, once the library is gone or its host may no longer see it."""
    library = night.library if night.source == Night.Source.LIBRARY else None
    if library and (library.is_public or libraries_visible_to(night.host).filter(pk=library.pk).exists()):
        return library
    return None


def may_offer(night: Night, game_id: int, *, anywhere: bool = False) -> bool:
    """Whether the night's source has the game at hand or, with `anywhere`, the catalogue lists it."""
    game = Game.objects.filter(pk=game_id)
    everything = night.source == Night.Source.EVERYTHING
    if (anywhere or everything) and game.filter(status=Game.Status.LISTED).exists():
        return True
    if night.source == Night.Source.SHELVES:
        members = night.players.values("user")
        return ShelfEntry.objects.filter(user__in=members, game__in=game, owned=True).exists()
    library = library_of(night)
    return library is not None and library.copies.filter(game__in=game, on_loan=False).exists()
