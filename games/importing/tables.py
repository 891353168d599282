"""Catalogues as tables: the dump of ranks, and those on Kaggle and TidyTuesday."""

import ast
import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from bgrec.shared.errors import Refused
from bgrec.shared.files import Source
from bgrec.shared.numbers import decimal_number, whole_number
from bgrec.shared.tables import Row, Table, open_table
from bgrec.shared.text import normalise
from games.importing import values
from games.importing.records import GameRecord, Problem
from games.lookup import MAX_ID
from games.models import Origin, Tag

T = TypeVar("T")

_REQUIRED = {"id": ["bgg_id", "game_id"], "name": ["primary", "title"]}
# Each field of Game with its other headings.
_WHOLE = {
    "year": ["yearpublished"],
    "min_players": [],
    "max_players": [],
    "min_minutes": ["minplaytime"],
    "max_minutes": ["maxplaytime"],
    "min_age": [],
    "ratings_count": ["usersrated"],
    "rank": ["Board Game Rank", "BGG Rank"],
}
_DECIMAL = {"average": ["Rating Average"], "bayes_average": [], "weight": ["averageweight", "Complexity Average"]}
_TAGS: dict[str, list[str]] = {
    Tag.Kind.MECHANIC: ["boardgamemechanic", "mechanics"],
    Tag.Kind.CATEGORY: ["boardgamecategory", "categories"],
    Tag.Kind.FAMILY: ["boardgamefamily", "families"],
    Tag.Kind.DESIGNER: ["boardgamedesigner", "designers"],
    Tag.Kind.PUBLISHER: ["boardgamepublisher", "publishers"],
}
_RANKINGS = {name: [f"{ranking}_rank", f"{name} Rank", f"{name} Game Rank"] for ranking, name in values.TYPES.items()}
_OTHER = {
    "minutes": ["playingtime", "playtime"],
    "domains": [],
    "is_expansion": [],
    "item_type": ["type"],
    "alternate": [],
    "description": [],
    "image": [],
    "thumbnail": [],
    "suggested_num_players": [],
    "suggested_playerage": [],
    "suggested_language_dependence": [],
    "boardgameimplementation": [],
    "user": ["username"],
}
_OPTIONAL = _WHOLE | _DECIMAL | _TAGS | {f"{name} ranking": h for name, h in _RANKINGS.items()} | _OTHER

# Some tables part names with commas, which these names have too.
_LIST_ITEM = re.compile(
    r"\s*(Deck, Bag, and Pool Building|I Cut, You Choose|Worker Placement, Different Worker Types"
    r"|[^,]+(?:, (?:Jr|Sr|Inc|Ltd|LLC|II+)\b\.?)?)",
    re.IGNORECASE,
)
_DOMAINS = {normalise(f"{name}{end}"): name for name in values.TYPES.values() for end in ("", "s", " Games")}
_FLAGS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


def read_games_table(source: Source, name: str) -> Iterator[GameRecord | Problem]:
    remade = _remakes(source)
    with open_table(source, _REQUIRED, _OPTIONAL) as table:
        if table.has("user"):
            raise Refused("This file has people's ratings, not a catalogue. Use import_ratings.")
        origin = _origin(table)
        columns = {column for column in _OPTIONAL if table.has(column)}
        for row in table:
            place = f"{name}, line {row.line}"
            try:
                record = _record(row, columns, origin, place)
            except Refused as refusal:
                yield Problem(place, str(refusal).removeprefix(f"Line {row.line}").lstrip(",: "))
            else:
                if record.bgg_id in remade:
                    record.links["edition_of"] = remade[record.bgg_id]
                yield record


def _origin(table: Table) -> Origin:
    if table.has("description") or table.has("min_minutes"):
        return Origin.DETAILS
    return Origin.SUMMARY if table.has("min_players") or table.has("mechanic") else Origin.RANKING


def _record(row: Row, columns: set[str], origin: Origin, place: str) -> GameRecord:
    def cell(column: str, parser: Callable[[str], T]) -> T | None:
        return row.parse(column, parser) if column in columns and not values.is_unknown(row[column]) else None

    fields: dict[str, Any] = {column: cell(column, whole_number) or None for column in _WHOLE}
    fields |= {column: cell(column, decimal_number) or None for column in _DECIMAL}
    minutes = cell("minutes", whole_number) or None
    expansion = cell("is_expansion", _flag)
    fields |= {
        "min_minutes": fields["min_minutes"] or minutes,
        "max_minutes": fields["max_minutes"] or minutes,
        "ratings_count": cell("ratings_count", whole_number),
        "is_expansion": cell("item_type", _is_expansion) if expansion is None else expansion,
        "description": cell("description", values.prose),
        "image_url": cell("image", values.image_url),
        "thumbnail_url": cell("thumbnail", values.image_url),
        "player_poll": cell("suggested_num_players", _player_poll),
        "age_poll": values.age_poll(cell("suggested_playerage", _poll) or {}),
        "text": values.text_level(cell("suggested_language_dependence", _poll) or {}),
    }
    tags = {Tag.Kind(kind): cell(kind, _names) or [] for kind in _TAGS if kind in columns}
    types = [name for name in _RANKINGS if cell(f"{name} ranking", whole_number)]
    types += [_DOMAINS.get(normalise(domain), domain) for domain in cell("domains", _names) or []]
    if types:
        tags[Tag.Kind.TYPE] = types
    bgg_id = None if values.is_unknown(row["id"]) else row.parse("id", whole_number)
    return GameRecord(bgg_id, values.line(row["name"]), origin, place, fields, tags, cell("alternate", _titles))


def _remakes(source: Source) -> dict[int | None, list[int]]:
    """The BGG ids that each game reimplements.

    Tables give these links by name, at both ends and without a direction. Names repeat, so a link holds where
    two games name each other, and it leads from the later game to the earlier.
    """
    mentions: dict[tuple[str, str], list[tuple[int, int]]] = {}
    with open_table(source, _REQUIRED, _OPTIONAL) as table:
        for row in table if table.has("boardgameimplementation") else ():
            try:
                for other in _names(row["boardgameimplementation"]):
                    game = (0 if values.is_unknown(row["year"]) else whole_number(row["year"]), whole_number(row["id"]))
                    mentions.setdefault((values.line(row["name"]), other), []).append(game)
            except Refused:
                continue  # Reported when the row itself is read.
    remade: dict[int | None, list[int]] = {}
    for (name, other), games in mentions.items():
        first = min(mentions.get((other, name), []), default=None)
        for game in games:
            if first and first < game and 0 < first[1] <= MAX_ID:
                remade.setdefault(game[1], []).append(first[1])
    return remade


def _flag(cell: str) -> bool:
    if (flag := _FLAGS.get(cell.lower().removesuffix(".0"))) is None:
        raise Refused(f"{cell[:40]!r} is not 1 or 0.")
    return flag


def _is_expansion(item_type: str) -> bool | None:
    return {"boardgame": False, "boardgameexpansion": True}.get(item_type.lower())


def _literal(cell: str) -> list[Any]:
    try:
        value = ast.literal_eval(cell)
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        raise Refused(f"{cell[:40]!r} is not a list such as ['Dice', 'Trains'].") from None
    return value if isinstance(value, list) else [value]


def _names(cell: str) -> list[str]:
    if values.is_unknown(cell):
        return []
    names = _literal(cell) if cell.startswith("[") else _LIST_ITEM.findall(cell)
    if not all(isinstance(name, str) for name in names):
        raise Refused(f"{cell[:40]!r} is not a list of names.")
    return [name for name in map(values.line, names) if name]


def _titles(cell: str) -> list[str]:
    return _names(cell) if cell.startswith("[") else [values.line(cell)]


def _dicts(value: Any) -> list[dict[str, Any]]:
    if isinstance(value, str):
        # Without the class's name, the spelling of an OrderedDict is a literal list of pairs.
        value = _literal(value.replace("OrderedDict(", "("))
    try:
        return [dict(each) for each in ([value] if isinstance(value, dict) else value)]
    except (ValueError, TypeError):
        raise Refused("The poll is not a list of dicts.") from None


def _poll(results: Any) -> dict[str, int]:
    return {str(each.get("@value")): values.votes(str(each.get("@numvotes", 0))) for each in _dicts(results)}


def _player_poll(cell: str) -> dict[str, list[int]]:
    if not cell.startswith("["):
        cell = f"[{cell}]"  # A poll without votes has one row, and is not put in a list.
    return values.player_poll((str(row.get("@numplayers")), _poll(row.get("result") or [])) for row in _dicts(cell))
