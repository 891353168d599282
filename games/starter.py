"""A small catalogue of well-known games, so that a new site has something to recommend."""

from pathlib import Path

from bgrec.shared.numbers import decimal_number, whole_number
from bgrec.shared.tables import Row, read_table
from games.importing.records import GameRecord
from games.importing.store import store_records
from games.models import Game, Origin, Tag

STARTER = Path(__file__).with_name("starter.csv")

# A rough count of ratings, and their average, for each level of renown.
RATINGS_BY_RENOWN = {1: (1_500, 6.9), 2: (5_000, 7.1), 3: (15_000, 7.3), 4: (35_000, 7.5), 5: (75_000, 7.7)}

_WHOLE = ("year", "min_players", "max_players", "min_minutes", "max_minutes", "min_age")
_TAGS = {
    "designers": Tag.Kind.DESIGNER,
    "types": Tag.Kind.TYPE,
    "categories": Tag.Kind.CATEGORY,
    "mechanics": Tag.Kind.MECHANIC,
}
_COLUMNS = ("bgg_id", "name", *_WHOLE, "weight", "renown", *_TAGS, "edition_of", "also_known_as")


def load_starter(path: Path = STARTER) -> int:
    """Fill an empty catalogue. Returns the number of games added."""
    if Game.objects.exists():
        return 0
    return store_records([_record(row) for row in read_table(path, dict.fromkeys(_COLUMNS, ()))]).added


def _record(row: Row) -> GameRecord:
    count, average = RATINGS_BY_RENOWN[row.parse("renown", whole_number)]
    return GameRecord(
        bgg_id=row.parse("bgg_id", whole_number),
        name=row["name"],
        origin=Origin.ESTIMATE,
        values={column: row.parse(column, whole_number) for column in _WHOLE if row[column]}
        | {"weight": row.parse("weight", decimal_number), "ratings_count": count, "average": average},
        tags={kind: _parts(row[column]) for column, kind in _TAGS.items()},
        titles=_parts(row["also_known_as"]),
        links={"edition_of": [whole_number(part) for part in _parts(row["edition_of"])]},
    )


def _parts(cell: str) -> list[str]:
    return [part.strip() for part in cell.split("|") if part.strip()]
