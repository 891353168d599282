"""What keepers and members do to a library."""

from itertools import count

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.text import slugify

from bgrec.shared.errors import Refused
from bgrec.shared.text import normalise
from bgrec.shared.tokens import new_token
from games.importing.records import GameRecord
from games.libraries.models import Copy, Library
from games.libraries.unlisted import find_or_keep, save_unlisted
from games.models import Game
from games.search import search_titles

MAX_NAME = 100
TITLES_SEARCHED = 50
VIEWS = {"loans": Q(on_loan=True), "unlisted": Q(game__status=Game.Status.UNLISTED)}


def library_named(name: str, *, make_public: bool = False) -> Library:
    """The library with this name in any letter case, made if there is none."""
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME:
        raise Refused(f"A library's name has from 1 to {MAX_NAME} characters.")
    libraries = list(Library.objects.all())  # SQLite ignores case only in ASCII.
    library = next((each for each in libraries if each.name.casefold() == name.casefold()), None)
    if library is None:
        stem, taken = slugify(name, allow_unicode=True)[:90] or "library", {each.slug for each in libraries}
        slugs = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        library = Library(name=name, slug=next(slug for slug in slugs if slug not in taken))
    library.is_public |= make_public
    library.save()
    return library


@transaction.atomic
def add_by_hand(library: Library, record: GameRecord) -> Copy:
    """A copy of a game that the catalogue lacks, or of the catalogue's game if it has the BGG id."""
    (game_id,) = find_or_keep(library, [record])
    return library.copies.create(game_id=game_id)


def fill_in(game: Game, record: GameRecord) -> None:
    """Save a keeper's edit of an unlisted game."""
    vars(game).update(record.values)
    save_unlisted(game)


def find_copies(library: Library, view: str, search: str) -> QuerySet[Copy]:
    """By name. `search` is a title in any language, or a shelf location."""
    found = library.copies.filter(VIEWS.get(view, Q())).select_related("game").order_by("game__name", "pk")
    if not (words := normalise(search)):
        return found
    translated = set(search_titles(search, TITLES_SEARCHED))
    rows = found.values_list("pk", "game_id", "game__name", "location")
    return found.filter(
        pk__in=[pk for pk, game, *texts in rows if game in translated or words in normalise(" ".join(texts))]
    )


def renew_invitation(library: Library) -> None:
    """The old link stops working. Members stay."""
    library.invitation = new_token()
    library.save(update_fields=["invitation"])
