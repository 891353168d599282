"""Reading and writing a member's shelf. Visitors have an empty one."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from bgrec.shared.errors import Refused
from bgrec.shared.prepared import Prepared
from games.libraries.access import Person
from votes.shelves.models import ShelfEntry

MAX_PLAYS = 100_000


class Marks(NamedTuple):
    owned: bool = False
    wishlist: bool = False
    plays: int = 0
    known: bool = False
    not_interested: bool = False


UNMARKED = Marks()

_MARKS = Prepared(lambda user, game: ShelfEntry.objects.filter(user=user, game=game).values_list(*Marks._fields))


@dataclass(frozen=True)
class Shelf:
    marks: dict[int, Marks]  # by game id, oldest change first

    def of(self, game_id: int) -> Marks:
        return self.marks.get(game_id, UNMARKED)

    def having(self, *names: str) -> list[int]:
        """Ids of the games with any of these marks. "plays" means played at least once."""
        places = [Marks._fields.index(name) for name in names]
        wanted = {marks for marks in set(self.marks.values()) if any(marks[place] for place in places)}
        return [game_id for game_id, marks in self.marks.items() if marks in wanted]


def shelf_of(person: Person) -> Shelf:
    """One query for a member, none for a visitor."""
    if not person.is_authenticated:
        return Shelf({})
    return Shelf({row[0]: _marks(*row[1:]) for row in _entries_of.rows(person.pk)})


@Prepared
def _entries_of(user_id: int) -> QuerySet[ShelfEntry, Any]:
    return ShelfEntry.objects.filter(user=user_id).order_by("changed_at", "pk").values_list("game_id", *Marks._fields)


@lru_cache(1024)
def _marks(owned: int, wishlist: int, plays: int, known: int, not_interested: int) -> Marks:
    return Marks(bool(owned), bool(wishlist), plays, bool(known), bool(not_interested))


def marks_of(person: Person, game_id: int) -> Marks:
    if not person.is_authenticated:
        return UNMARKED
    return next((_marks(*row) for row in _MARKS.rows(person.pk, game_id)), UNMARKED)


@transaction.atomic
def mark(member: Person, game_id: int, **changes: Any) -> Marks:
    """Change the marks named. A wish and a lack of interest each cancel the other."""
    if not 0 <= changes.get("plays", 0) <= MAX_PLAYS:
        raise Refused(f"Plays are counted from 0 to {MAX_PLAYS:,}.")
    if changes.get("wishlist"):
        changes["not_interested"] = False
    elif changes.get("not_interested"):
        changes["wishlist"] = False
    marks = marks_of(member, game_id)._replace(**changes)
    store_marks(member.pk, {game_id: marks})
    return marks


def store_marks(user_id: Any, marks_by_game: Mapping[int, Marks]) -> None:
    """Replace all the marks on these games."""
    entries = [
        ShelfEntry(user_id=user_id, game_id=game_id, **marks._asdict())
        for game_id, marks in marks_by_game.items()
        if marks != UNMARKED
    ]
    ShelfEntry.objects.bulk_create(
        entries, update_conflicts=True, unique_fields=["user", "game"], update_fields=[*Marks._fields, "changed_at"]
    )
    cleared = [game_id for game_id, marks in marks_by_game.items() if marks == UNMARKED]
    ShelfEntry.objects.filter(user=user_id, game__in=cleared).delete()
