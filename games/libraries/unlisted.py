"""Games that the catalogue lacks, kept for the one member or library that brought them."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from bgrec.shared.errors import Refused
from bgrec.shared.text import normalise
from games.importing.records import GameRecord
from games.importing.rows import overwrite_games
from games.libraries.arrivals import absorb_unlisted
from games.libraries.models import Holder, Library
from games.lookup import game_ids_by_bgg_id
from games.models import Game, Revision

MAX_UNLISTED = 20_000  # for one holder; every process keeps them all in memory


def held_by(holder: Any) -> QuerySet[Game]:
    """The unlisted games of a member or a library."""
    return Game.objects.filter(**{f"holder__{_role(holder)}": holder})


@transaction.atomic
def find_or_keep(holder: Any, records: Sequence[GameRecord]) -> list[int]:
    """The id of each record's game: the catalogue's if it has the BGG id, or else the holder's own.

    A record fills the blanks of the holder's game and replaces nothing, so a keeper's edits last.
    """
    Revision.lock()  # No game arrives in the catalogue between the look and the write.
    catalogued = game_ids_by_bgg_id(record.bgg_id for record in records if record.bgg_id)
    held = {_key(game.bgg_id, game.name, game.year): game for game in held_by(holder)}
    keys = [_key(record.bgg_id, record.name, record.values.get("year")) for record in records]
    changed = {}
    for key, record in zip(keys, records, strict=True):
        if record.bgg_id not in catalogued:
            if key not in held:
                game = Game(bgg_id=record.bgg_id, name=record.name, status=Game.Status.UNLISTED)
                held[key] = changed[key] = game
            if _fill_blanks(held[key], record):
                changed[key] = held[key]
    if len(held) > MAX_UNLISTED:
        raise Refused(f"One shelf or library can have {MAX_UNLISTED:,} games that the catalogue lacks.")
    if changed:
        _save(holder, list(changed.values()))
    return [catalogued.get(r.bgg_id or 0) or held[key].pk for key, r in zip(keys, records, strict=True)]


@transaction.atomic
def save_unlisted(game: Game) -> None:
    """Save a holder's edit. If the catalogue has the BGG id that it now bears, the two become one."""
    game.revision = Revision.advance()
    if not (holder := Holder.objects.filter(game=game).first()):
        raise Refused("The catalogue has gained this game meanwhile, so there is nothing to fill in.")
    if game.bgg_id and held_by(holder.library or holder.user).filter(bgg_id=game.bgg_id).exclude(pk=game.pk):
        raise Refused("Another of your games has this BGG id.")
    game.save()
    absorb_unlisted(Game.catalogued().filter(bgg_id=game.bgg_id or 0))


def _role(holder: Any) -> str:
    return "library" if isinstance(holder, Library) else "user"


def _key(bgg_id: int | None, name: str, year: int | None) -> object:
    return bgg_id or (normalise(name) or name, year)


def _fill_blanks(game: Game, record: GameRecord) -> bool:
    blanks = {
        name: value
        for name, value in record.values.items()
        if value and (getattr(game, name) in (None, "") or not game.pk)
    }
    vars(game).update(blanks)
    return bool(blanks)


def _save(holder: Any, games: list[Game]) -> None:
    revision = Revision.advance()
    for game in games:
        game.revision = revision
    overwrite_games([game for game in games if game.pk])
    new = Game.objects.bulk_create([game for game in games if not game.pk])
    Holder.objects.bulk_create(Holder(game=game, **{_role(holder): holder}) for game in new)
