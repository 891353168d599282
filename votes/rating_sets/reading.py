"""Reading a file of ratings: a table, or JSON lines."""

import hashlib
import json
import unicodedata
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from bgrec.shared.errors import Refused
from bgrec.shared.files import Source, open_bytes, open_text
from bgrec.shared.numbers import decimal_number, whole_number
from bgrec.shared.tables import open_table, read_lines
from games.lookup import MAX_ID
from votes.rating_sets.columns import Columns, combine

HEADINGS = {
    "user": ["username", "bgg_user_name", "user_id"],
    "game_id": ["bgg_id", "objectid", "item_id", "id"],
    "rating": ["bgg_user_rating", "user_rating"],
}
MAX_RATINGS = 100_000_000
LINES_LISTED = 5
PROGRESS_EVERY = 100_000  # lines

# A line number with the cells for user, game and rating, or None if the row is malformed.
Rows = Iterator[tuple[int, tuple[str, ...] | None]]


@dataclass
class Dropped:
    """The rows left out, by cause. It holds no cell's text, which could be somebody's name."""

    counts: Counter[str] = field(default_factory=Counter)
    first_lines: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))

    def add(self, cause: str, line: int) -> None:
        self.counts[cause] += 1
        if self.counts[cause] <= LINES_LISTED:
            self.first_lines[cause].append(line)

    def sentences(self) -> Iterator[str]:
        for cause, count in self.counts.most_common():
            lines = ", ".join(map(str, self.first_lines[cause])) + ("…" if count > LINES_LISTED else "")
            place = f" (line{'s' * (count > 1)} {lines})" if self.first_lines[cause] else ""
            yield f"Dropped {count:,}: {cause}{place}."


def read_file(source: Source, key: bytes, progress: Callable[[int], object]) -> tuple[Columns, Dropped]:
    """The file's ratings under pseudonyms. `progress` is told now and then how many lines have been read."""
    names: dict[str, int] = {}
    people, bgg_ids, ratings = array("i"), array("i"), array("f")
    # Tens of millions of rows hold only thousands of different ids and ratings.
    parse_id, parse_rating = lru_cache(2**18)(_bgg_id), lru_cache(2**16)(_rating)
    dropped, checkpoint = Dropped(), PROGRESS_EVERY
    with _rows(source) as rows:
        for line, cells in rows:
            if line >= checkpoint:
                progress(line)
                checkpoint = line + PROGRESS_EVERY
                if len(ratings) > MAX_RATINGS:
                    raise Refused(f"The file has more than the limit of {MAX_RATINGS:,} ratings. Split it.")
            if cells is None:
                dropped.add("the row is malformed: it has more cells than the header, or is broken JSON", line)
            elif not (name := cells[0].strip()):
                dropped.add("no user", line)
            elif isinstance(bgg_id := parse_id(cells[1]), str):
                dropped.add(bgg_id, line)
            elif isinstance(rating := parse_rating(cells[2]), str):
                dropped.add(rating, line)
            else:
                people.append(names.setdefault(name, len(names)))
                bgg_ids.append(bgg_id)
                ratings.append(rating)
    pseudonyms = np.fromiter((_pseudonym(name, key) for name in names), np.uint64, len(names))
    columns = combine([Columns(pseudonyms, np.asarray(people), np.asarray(bgg_ids), np.asarray(ratings))])
    if repeats := len(ratings) - len(columns.rating):
        dropped.counts["the same person rates the same game again further down"] = repeats
    return columns, dropped


def _bgg_id(cell: str) -> int | str:
    """The id, or the cause for dropping its row."""
    try:
        bgg_id = whole_number(cell)
    except Refused:
        return "the game's id is missing or not a whole number"
    return bgg_id if 1 <= bgg_id <= MAX_ID else "the game's id is out of range"


def _rating(cell: str) -> float | str:
    """The rating, or the cause for dropping its row."""
    if cell.strip().upper() in {"", "0", "NA", "N/A"}:
        return "no rating"
    try:
        rating = decimal_number(cell)
    except Refused:
        return "the rating is not a number"
    return rating if 1 <= rating <= 10 else "the rating is outside 1 to 10"


def _pseudonym(name: str, key: bytes) -> int:
    spelling = unicodedata.normalize("NFKC", name).casefold().encode(errors="surrogatepass")
    return int.from_bytes(hashlib.blake2b(spelling, key=key, digest_size=8).digest())


@contextmanager
def _rows(source: Source) -> Iterator[Rows]:
    with open_bytes(source) as stream:
        opening = stream.read(100).translate(None, b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")  # less BOMs and spaces
    if opening.startswith(b"[{"):
        raise Refused("The file is one JSON array. Save it as JSON lines, one rating a line, or as CSV.")
    if opening.startswith(b"{"):
        with open_text(source) as text:
            yield ((line, _json_cells(row)) for line, row in enumerate(read_lines(text), 1) if row.strip())
    else:
        with open_table(source, HEADINGS) as table:
            yield table.tuples()


def _json_cells(row: str) -> tuple[str, ...] | None:
    try:
        record = json.loads(row)
    except (ValueError, RecursionError):
        return None
    if not isinstance(record, dict):
        return None
    return tuple(
        next((str(record[name]) for name in (column, *others) if record.get(name) is not None), "")
        for column, others in HEADINGS.items()
    )
