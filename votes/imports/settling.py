"""Giving rows their games and their effect. Callers hold `Revision.lock`, which keeps imports apart."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from types import ModuleType
from typing import Any

from games.bgg import client
from games.bgg.refreshing import start_refresh
from games.importing.records import GameRecord
from games.libraries.unlisted import find_or_keep, held_by
from games.models import Origin
from votes.imports import to_library, to_shelf
from votes.imports.models import Change, Import, Outcome, Row


def find_games(job: Import, rows: list[Row]) -> None:
    """Set each row's game by its BGG id, or keep what it says as an unlisted game."""
    records = [
        GameRecord(row.bgg_id, row.title or f"BGG game {row.bgg_id}", Origin.ESTIMATE, values=row.facts) for row in rows
    ]
    for row, game_id in zip(rows, find_or_keep(job.holder, records), strict=True):
        row.game_id = game_id


def settle(job: Import, rows: list[Row], standing: Iterable[Row] = ()) -> None:
    """Apply and save rows that have their games. `standing` are their games' rows from before."""
    rows_by_game: dict[int, list[Row]] = defaultdict(list)
    for row in [*standing, *rows]:
        rows_by_game[row.game_id or 0].append(row)
        row.effect = ""
    earlier = _said_earlier(job, rows_by_game)
    Change.objects.bulk_create(_target(job).apply(job, rows_by_game, earlier))
    unlisted = set(held_by(job.holder).values_list("pk", flat=True))
    for game_id, (first, *others) in rows_by_game.items():
        first.outcome = Outcome.ADDED if game_id in unlisted and game_id not in earlier else Outcome.MATCHED
        for row in others:
            row.outcome = Outcome.DUPLICATE
            row.effect = f"Same game as line {first.line}. {row.effect or 'The two count as one.'}"
    save_rows(rows)
    lacking = [row.bgg_id for row in rows if row.outcome == Outcome.ADDED and row.bgg_id]
    if lacking and client.has_token():
        start_refresh(lacking)


def unsettle(job: Import, game_ids: Collection[int] | None = None) -> None:
    """Take back what the import did about these games, or about all."""
    changes = job.changes.all() if game_ids is None else job.changes.filter(game__in=game_ids)
    _target(job).revert(job, list(changes.order_by("-pk")))
    changes.delete()


def save_rows(rows: Iterable[Row]) -> None:
    # An upsert, because bulk_update builds a CASE for every cell.
    fields = ["outcome", "game", "candidates", "chosen", "note", "effect"]
    Row.objects.bulk_create(rows, update_conflicts=True, unique_fields=["id"], update_fields=fields)


def _target(job: Import) -> ModuleType:
    return to_library if job.library_id else to_shelf


def _said_earlier(job: Import, game_ids: Collection[int]) -> dict[int, dict[str, Any]]:
    said: dict[int, dict[str, Any]] = {}
    changes = Change.objects.filter(job__in=job.siblings(), game__in=game_ids)
    for game_id, values in changes.order_by("pk").values_list("game_id", "said"):
        said.setdefault(game_id, {}).update({name: value for name, value in values.items() if value != []})
    return said
