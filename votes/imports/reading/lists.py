"""Titles and links as people type them, and tables whose header is missing or in an unknown language."""

import csv
import re
from collections.abc import Iterator
from itertools import zip_longest

from bgrec.shared.errors import Refused
from bgrec.shared.tables import MAX_COLUMNS, SEPARATORS
from bgrec.shared.text import normalise
from votes.imports.reading.entries import LINK, Collection, Entry, limited
from votes.imports.reading.headings import GAME, TITLES

MAX_LINE = 2000
HEADING_WITHIN = 5  # lines that are not empty

_HEADINGS = {normalise(heading) for heading in [*TITLES, "link", *GAME["link"]]}
_BULLET = re.compile(r"(?:\d{1,4}[.)]|[-*•–])\s+")
_REMARK = re.compile(r"(?:^|\s)#(?!\d)")  # "Expansion #2" is a title
_YEAR = re.compile(r"(?<=\S) ?\((\d{4})\)$")
_EDGES = ' \t\xa0",;|:-–'


def read_list(lines: list[str]) -> Collection:
    filled = limited((number, line[:MAX_LINE]) for number, line in enumerate(lines, 1) if line.strip(_EDGES))
    for separator in SEPARATORS:
        # Titles have commas too, so a few lines prove nothing.
        parted = sum(separator in line.strip(_EDGES) for _, line in filled)
        if parted > 0.8 * len(filled) and (separator != "," or parted > HEADING_WITHIN):
            return read_grid([next(csv.reader([line[:MAX_LINE]], delimiter=separator), []) for line in lines])
    return _read_lines(filled)


def read_grid(rows: list[list[str]]) -> Collection:
    """Titles are taken from the column with the most different texts, and links from any."""
    filled = limited((number, row[:MAX_COLUMNS]) for number, row in enumerate(rows, 1) if "".join(row).strip())
    columns = list(zip_longest(*(row[:HEADING_WITHIN] for _, row in filled), fillvalue=""))
    titles = max(columns, key=lambda column: len(set(filter(_is_text, column))), default=())
    lines = []
    for (number, row), title in zip(filled, titles, strict=True):
        link = LINK.search(" ".join(row))
        lines.append((number, (f"{title} {link[0]}" if link and link[0] not in title else title)[:MAX_LINE]))
    notice = "No header was understood, so only titles and links were read." if len(columns) > 1 else ""
    return _read_lines(lines)._replace(notice=notice)


def _is_text(cell: str) -> bool:
    return any(character.isalpha() for character in cell) and not cell.startswith("http")


def _read_lines(lines: list[tuple[int, str]]) -> Collection:
    top = [normalise(text) in _HEADINGS for _, text in lines[:HEADING_WITHIN]]
    start = top.index(True) + 1 if any(top) else 0
    return Collection(limited(entry for number, text in lines[start:] for entry in _entries(number, text)))


def _entries(number: int, line: str) -> Iterator[Entry]:
    """One for each link, or else one for the title. A line that is all remark has none."""
    text = line.strip(_EDGES)
    text = text[bullet.end() :] if (bullet := _BULLET.match(text)) else text
    text, *remarks = _REMARK.split(text)
    if line.lstrip(_EDGES).startswith("#") and not text:
        return
    links: list[re.Match[str] | None] = list(LINK.finditer(" ".join([text, *remarks])))
    title = LINK.sub("", text).replace("()", "").strip(_EDGES) if len(links) < 2 else ""
    year = _YEAR.search(title)
    for link in links or [None]:
        entry = Entry(number, _YEAR.sub("", title), facts={"year": int(year[1])} if year else {})
        if link:
            entry.follow(link)
            entry.title = entry.title or "".join(remarks[:1])
        try:
            yield entry.checked()
        except Refused as refusal:
            yield entry.refuse(str(refusal))
