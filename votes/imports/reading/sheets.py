"""Collections as tables with a header: BGG's CSV export, and clubs' own spreadsheets."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from bgrec.shared.errors import Refused
from bgrec.shared.files import Source
from bgrec.shared.numbers import decimal_number, whole_number
from bgrec.shared.tables import TOO_MANY_CELLS, NoHeader, Table, open_table
from games.importing import values
from votes.imports.reading import headings
from votes.imports.reading.columns import Cells, drop_running_numbers, settle_scale, take_shelf_codes
from votes.imports.reading.entries import LINK, Collection, Entry, limited
from votes.voting import DOWN, UP

T = TypeVar("T")

_COLUMNS = headings.GAME | headings.OWNER | headings.BOX | headings.FACTS | headings.OTHER
_YES = {"1", "1.0", "1,0", "true", "yes", "y", "x", "✓", "✔", "ja", "j", "wahr", "oui", "vrai", "sí", "si"}
_NO = {"", "0", "0.0", "0,0", "false", "no", "n", "nein", "falsch", "non", "faux"}
_FLAGS = {"owned": "owned", "wishlist": "wishlist", "prevowned": "known", "not_interested": "not_interested"}
_THUMBS = {"up": UP, "down": DOWN}
_DEFUSED = re.compile(r"^'(?=\s*[-=+@])")  # as `write_table` keeps a spreadsheet from running a cell
_PLAYERS = re.compile(r"(\d{1,3})(?:\s*[-–]\s*(\d{1,3}))?(?: \w+)?")
_FACT_COLUMNS: list[tuple[str, str, Callable[[str], float]]] = [
    *((name, name, whole_number) for name in headings.FACTS),
    ("yearpublished", "year", whole_number),
    ("avgweight", "weight", decimal_number),
]


def read_sheet(source: Source, ratings: str) -> Collection:
    """Raises NoHeader unless a row near the top names a column that says which game is meant."""
    with open_table(source, {}, _COLUMNS) as table:
        named = [column for column in headings.GAME if table.has(column)]
        if not named or (table.width == 1 and not {"objectid", "id"}.intersection(named)):
            raise NoHeader
        records = limited((line, row) for line, row in table.records if "".join(row).strip())
    rows = [(line, _cells(table, row)) for line, row in records]
    cells = [each for _, each in rows]
    is_export = table.has("originalname") and table.has("objectid")
    notices = [drop_running_numbers(cells)]
    if rows and rows[0][0] > 2:
        notices.append(f"What stands above line {rows[0][0]} was taken for the header.")
    if is_export:
        take_shelf_codes(cells)
    notices.append(settle_scale(cells, "10" if is_export and ratings != "none" else ratings))
    flags = {column: mark for column, mark in _FLAGS.items() if table.has(column)}
    stars = ratings == "5" and not is_export
    entries = [_entry(line, each, flags, stars) for line, each in rows]
    return Collection(entries, " ".join(filter(None, notices)))


def _cells(table: Table, row: list[str]) -> Cells:
    found = {c: row[at].strip() for c, at in table.places.items() if at is not None and at < len(row)}
    cells = {column: cell for column, cell in found.items() if not values.is_unknown(cell)}
    # A link counts whatever its column's heading, but not beside an id: that one is in somebody's comment.
    places = [] if cells.get("objectid", "")[:1].isdecimal() else [cells.get("link", ""), *row]
    cells["link"] = next((cell for cell in places if LINK.match(cell.strip())), "")
    if "".join(row[table.width :]).strip():
        cells["fault"] = TOO_MANY_CELLS
    return cells


def _entry(line: int, cells: Cells, flags: dict[str, str], stars: bool) -> Entry:
    entry = Entry(line, _DEFUSED.sub("", cells.get("originalname") or cells.get("objectname", "")))
    try:
        if "fault" in cells:
            raise Refused(cells["fault"])
        entry.facts = _facts(cells)
        if link := LINK.search(cells["link"]):
            entry.title = LINK.sub("", entry.title).strip()
            entry.follow(link)
        for column in ("objectid", "id"):
            if entry.bgg_id is None and cells.get(column, "")[:1].isdecimal():
                entry.bgg_id = _parse(cells, column, whole_number) or None
        rating = _parse(cells, "rating", decimal_number)
        language = cells.get("version_languages", "")
        entry.says = {mark: _parse(cells, column, _flag) or False for column, mark in flags.items()} | {
            "rating": (2 * rating if stars else rating) if rating else None,
            "thumb": None if rating else _parse(cells, "thumb", _thumb),
            "unlisted": _parse(cells, "unlisted", _flag) or None,
            "plays": _parse(cells, "plays", whole_number),
            "copies": _parse(cells, "copies", whole_number) or None,
            "location": cells.get("location"),
            "language": None if language.isdecimal() else language,
        }
        return entry.checked()
    except Refused as refusal:
        return entry.refuse(str(refusal))


def _facts(cells: Cells) -> dict[str, Any]:
    facts: dict[str, Any] = {"is_expansion": cells.get("itemtype", "").lower() == "expansion"}
    if players := _PLAYERS.fullmatch(cells.get("players", "")):
        facts |= {"min_players": int(players[1]), "max_players": int(players[2] or players[1])}
    for column, name, parser in _FACT_COLUMNS:
        if column in cells:
            with suppress(Refused):
                facts[name] = parser(cells[column])
    return facts


def _parse(cells: Cells, column: str, parser: Callable[[str], T]) -> T | None:
    try:
        return parser(unicodedata.normalize("NFKC", cells[column])) if column in cells else None
    except Refused as refusal:
        raise Refused(f"{column.capitalize()}: {refusal}") from None


def _thumb(cell: str) -> int:
    if cell.casefold() not in _THUMBS:
        raise Refused(f"{cell[:40]!r} is not up or down.")
    return _THUMBS[cell.casefold()]


def _flag(cell: str) -> bool:
    if (word := cell.casefold()) not in _YES and word not in _NO:
        raise Refused(f"{cell[:40]!r} is not yes or no.")
    return word in _YES
