"""The small tables that commands read, in which `game_id` is the BoardGameGeek id."""

import sys
import unicodedata
from argparse import ArgumentParser, ArgumentTypeError
from collections import defaultdict
from pathlib import Path

from bgrec.shared.commands import naming
from bgrec.shared.errors import Refused
from bgrec.shared.numbers import decimal_number, whole_number
from bgrec.shared.tables import Row, read_table
from games.lookup import game_ids_by_bgg_id
from recommendations.engine.arrays import Mask
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.history import History

_GAME = {"game_id": ["bgg_id", "objectid", "id"]}
_USER = {"user": ["username", "user_id"]}


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def add_list_options(parser: ArgumentParser) -> None:
    parser.add_argument("--top", type=positive, default=10, metavar="N", help="default: %(default)s")
    parser.add_argument("--all-editions", action="store_true", help="list every edition of a game")


def add_among_option(parser: ArgumentParser) -> None:
    parser.add_argument("--among", type=Path, metavar="FILE", help="choose only from these games: game_id")


def add_ratings_option(parser: ArgumentParser) -> None:
    parser.add_argument("--ratings", type=Path, required=True, metavar="FILE", help="user,game_id,rating")


def bgg_id(catalogue: Catalogue, game: int) -> int | None:
    return int(catalogue.facts.bgg_id[game]) or None


def read_games(path: Path) -> dict[int, int]:
    """Our id for each BGG id in the file, in its order."""
    with naming(path):
        return _known(path, [_bgg_id(row) for row in read_table(path, _GAME)])


def read_among(catalogue: Catalogue, path: Path) -> Mask:
    return catalogue.mask(list(read_games(path).values())) & catalogue.facts.listed


def read_histories(path: Path) -> dict[str, History]:
    """By user, in the file's order. Of two ratings of one game, the last wins."""
    with naming(path):
        table = read_table(path, {**_USER, **_GAME, "rating": []})
        rows = [(row.parse("user", _name), _bgg_id(row), row.parse("rating", _rating)) for row in table]
    games = _known(path, [game for _, game, _ in rows])
    people: dict[str, dict[int, float]] = {user: {} for user, _, _ in rows}
    for user, game, rating in rows:
        if game in games:
            people[user][games[game]] = rating
    return {user: History.of(ratings) for user, ratings in people.items()}


def read_pairs(path: Path) -> dict[str, dict[int, int]]:
    """By user: our id for each BGG id asked about."""
    with naming(path):
        rows = [(row.parse("user", _name), _bgg_id(row)) for row in read_table(path, {**_USER, **_GAME})]
    games = _known(path, [game for _, game in rows])
    asked: dict[str, dict[int, int]] = defaultdict(dict)
    for user, game in rows:
        if game in games:
            asked[user][game] = games[game]
    return asked


def _bgg_id(row: Row) -> int:
    return row.parse("game_id", whole_number)


def _name(cell: str) -> str:
    if not cell:
        raise Refused("The cell is empty. Name the person on every row.")
    return unicodedata.normalize("NFC", cell)


def _rating(cell: str) -> float:
    if not 1 <= (rating := decimal_number(cell)) <= 10:
        raise Refused(f"{cell!r} is not from 1 to 10.")
    return rating


def _known(path: Path, bgg_ids: list[int]) -> dict[int, int]:
    games = game_ids_by_bgg_id(bgg_ids)
    if unknown := sorted(set(bgg_ids) - set(games)):
        some = ", ".join(map(str, unknown[:5])) + (", ..." if len(unknown) > 5 else "")
        print(f"{path}: skipped {len(unknown):,} game ids that the catalogue lacks ({some}).", file=sys.stderr)
    return {each: games[each] for each in bgg_ids if each in games}
