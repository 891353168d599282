"""Bulk writes. The narrow tables beside the games take tuples: instances would triple an import's time."""

from collections.abc import Collection
from typing import Any

from django.db import connection
from django.db.models import Model

from games.models import Game

Row = tuple[Any, ...]
GAME_COLUMNS = [field.attname for field in Game._meta.concrete_fields if not field.primary_key]


def overwrite_games(games: Collection[Game]) -> None:
    """Save every column of games that have rows already."""
    Game.objects.bulk_create(games, update_conflicts=True, unique_fields=["id"], update_fields=GAME_COLUMNS)


def replace_rows(model: type[Model], columns: tuple[str, ...], old: dict[Row, int], new: set[Row]) -> set[int]:
    """Turn the `old` rows, given with their keys, into the `new` ones.

    The first column is a game's id. Returns those of the games whose rows changed.
    """
    gone, added = old.keys() - new, new - old.keys()
    table, *names = map(connection.ops.quote_name, (model._meta.db_table, *columns))
    target = f"{table} ({', '.join(names)})"
    with connection.cursor() as cursor:
        cursor.executemany(f"DELETE FROM {table} WHERE id = %s", [(old[row],) for row in gone])
        if connection.vendor == "postgresql":  # There, a statement for each row is the slowest part.
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in sorted(added):
                    copy.write_row(row)
        else:
            slots = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({slots})", sorted(added))
    return {row[0] for row in gone | added}


def stored_rows(model: type[Model], columns: tuple[str, ...], game_ids: Collection[int]) -> dict[Row, int]:
    """These games' rows, each with its key."""
    rows = model._default_manager.filter(**{f"{columns[0]}__in": game_ids}).values_list(*columns, "pk")
    return {row[:-1]: row[-1] for row in rows}
