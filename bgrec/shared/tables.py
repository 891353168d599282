"""Tables as people really save them: the one reader, which streams."""

import csv
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from operator import itemgetter
from typing import IO, TypeVar

from bgrec.shared import workbooks
from bgrec.shared.errors import Refused
from bgrec.shared.files import MAX_BYTES, MB, Source, open_bytes, open_text
from bgrec.shared.text import normalise

T = TypeVar("T")
# Each wanted column's name, with the other headings that it may have, the likeliest first.
Columns = Mapping[str, Sequence[str]]
Records = Iterator[tuple[int, list[str]]]

HEADER_WITHIN = 50  # lines
MAX_COLUMNS = 1000
MAX_LINE = MB  # characters; the csv module allows a cell 131,072
# The first wins when the header has a single cell, so that a list of titles keeps its commas.
SEPARATORS = "\t,;|"
TOO_MANY_CELLS = "The row has more cells than the header. Put quotes around a cell that holds the separator."


@dataclass(frozen=True, slots=True)
class Row:
    """Reading from a malformed row raises Refused, as a bad cell does, so one handler covers both."""

    line: int
    cells: dict[str, str] | None

    def __getitem__(self, column: str) -> str:
        """The cell without surrounding spaces; "" if it is blank or the file lacks the column."""
        if self.cells is None:
            raise Refused(f"Line {self.line}: {TOO_MANY_CELLS}")
        return self.cells[column].strip()

    def parse(self, column: str, parser: Callable[[str], T]) -> T:
        """The parsed cell. A refusal gains its line and column."""
        cell = self[column]
        try:
            return parser(cell)
        except Refused as refusal:
            raise Refused(f"Line {self.line}, {column}: {refusal}") from None


@dataclass(frozen=True)
class Table:
    """The rows under a header, which can be read once."""

    places: dict[str, int | None]
    width: int
    records: Records

    def has(self, column: str) -> bool:
        return self.places[column] is not None

    def __iter__(self) -> Iterator[Row]:
        for line, cells in self.tuples():
            yield Row(line, dict(zip(self.places, cells, strict=False)) if cells else None)

    def tuples(self) -> Iterator[tuple[int, tuple[str, ...] | None]]:
        """For millions of rows: the line, and the unstripped cells in the order asked for, then one blank.

        None stands for the cells of a row that has too many.
        """
        width = self.width
        pick = itemgetter(*(-1 if place is None else place for place in self.places.values()), -1)
        for line, cells in self.records:
            if not (cells and (cells[0].strip() or "".join(cells).strip())):
                continue
            if len(cells) != width:
                if "".join(cells[width:]).strip():
                    yield line, None
                    continue
                cells += [""] * (width - len(cells))
            cells.append("")
            yield line, pick(cells)


class NoHeader(Refused):
    """No row near the top names the required columns."""


@contextmanager
def open_table(
    source: Source, required: Columns, optional: Columns | None = None, *, limit: int = MAX_BYTES
) -> Iterator[Table]:
    """A CSV file, perhaps compressed, or the first sheet of an .xlsx workbook that has the columns.

    Headings match whatever their case, spacing and punctuation. Rows above the header and empty rows are
    skipped. If no column is required, the header must have one of the optional ones.
    """
    wanted = {**required, **(optional or {})}
    with open_bytes(source, limit=limit) as stream:
        workbook = stream.read(workbooks.MAX_UNPACKED) if stream.peek().startswith(b"PK\x03\x04") else None
    if workbook:
        for rows in workbooks.sheets(workbook):
            if header := _header(enumerate(rows[:HEADER_WITHIN], 1), required, wanted):
                yield Table(header.places, header.width, enumerate(rows[header.line :], header.line + 1))
                return
        raise _no_header(required or wanted)
    with open_text(source, limit=limit) as text:
        lines = read_lines(text)
        top = list(islice(lines, HEADER_WITHIN))
        if not top:
            raise NoHeader("The file is empty.")
        headers = {each: h for each in SEPARATORS if (h := _header(_loosely(top, each), required, wanted))}
        if not headers:
            raise _no_header(required or wanted)
        separator, header = max(headers.items(), key=lambda pair: (pair[1].found, pair[1].width))
        body = chain(top[header.line :], lines)
        yield Table(header.places, header.width, _records(body, separator, header.line))


def read_table(
    source: Source, required: Columns, optional: Columns | None = None, *, limit: int = MAX_BYTES
) -> Iterator[Row]:
    """The rows of `open_table`."""
    with open_table(source, required, optional, limit=limit) as table:
        yield from table


def read_lines(text: IO[str]) -> Iterator[str]:
    while line := text.readline(MAX_LINE):
        if len(line) == MAX_LINE:
            raise Refused(f"A line is longer than the limit of {MAX_LINE:,} characters.")
        yield line.replace("\0", "")  # which PostgreSQL cannot store


@dataclass(frozen=True)
class _Header:
    line: int  # its last, if a heading spans several
    width: int
    places: dict[str, int | None]

    @property
    def found(self) -> int:
        return sum(place is not None for place in self.places.values())


def _header(records: Records, required: Columns, wanted: Columns) -> _Header | None:
    """The first of the rows that name the most wanted columns."""
    keys = {column: [_key(name) for name in (column, *others)] for column, others in wanted.items()}
    headers = []
    for line, cells in records:
        headings = [_key(cell) for cell in cells[:MAX_COLUMNS]]
        places = {c: next((headings.index(k) for k in keys[c] if k in headings), None) for c in wanted}
        header = _Header(line, len(headings), places)
        if header.found and all(places[column] is not None for column in required):
            headers.append(header)
    return max(headers, key=lambda header: header.found, default=None)


def _key(heading: str) -> str:
    return normalise(heading[:100]).replace(" ", "")


def _no_header(columns: Columns) -> NoHeader:
    names = "; ".join(" or ".join((column, *others)) for column, others in columns.items())
    return NoHeader(f"No header in the first {HEADER_WITHIN} lines. It should name these columns: {names}.")


def _loosely(lines: list[str], separator: str) -> Records:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            yield reader.line_num, cells
    except csv.Error:
        return  # the wrong separator, or a fault that `_records` will place


def _records(lines: Iterable[str], separator: str, skipped: int) -> Records:
    # Strict, because a stray quote would otherwise swallow the rows after it without a word.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = first = skipped + 1
    try:
        for cells in reader:
            yield line, cells
            line = first + reader.line_num
    except csv.Error as error:
        raise Refused(f"Line {line}: a cell's quotes do not pair up, or it is too long ({error}).") from error
