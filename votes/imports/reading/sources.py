"""Collections of every kind, told apart by their content."""

from contextlib import suppress

from bgrec.shared import workbooks
from bgrec.shared.errors import Refused
from bgrec.shared.files import MB, Source, open_bytes, open_text
from bgrec.shared.tables import NoHeader
from votes.imports.reading.entries import Collection
from votes.imports.reading.lists import read_grid, read_list
from votes.imports.reading.replies import read_reply
from votes.imports.reading.sheets import read_sheet

MAX_BYTES = 32 * MB  # unpacked; as XML, a row takes a little over 1 kB
MAX_LINES = 200_000  # Comments span lines, and spreadsheets save empty rows.
STRAY_NULS = 3  # near the start; more, and it is not text


def read_collection(source: Source, ratings: str = "") -> Collection:
    """BGG's CSV or XML, a spreadsheet or a typed list; perhaps compressed.

    `ratings` is the top of a spreadsheet's scale ("5" or "10"), "none" to leave them out, or "" if not known.
    """
    with open_bytes(source, limit=MAX_BYTES) as stream:
        content = stream.read()
    if content.startswith(b"PK\x03\x04"):
        collection = _read_workbook(source, content, ratings)
    else:
        collection = _read_text(source, ratings)
    if not collection.entries:
        raise Refused("There are no games in it.")
    return collection


def _read_workbook(source: Source, content: bytes, ratings: str) -> Collection:
    with suppress(NoHeader):
        return read_sheet(source, ratings)
    return read_grid(next((rows for rows in workbooks.sheets(content) if rows), []))


def _read_text(source: Source, ratings: str) -> Collection:
    with open_text(source) as file:
        text = file.read()
    if text.lstrip().startswith("<"):
        return Collection(read_reply(text.lstrip().encode(), "utf-8"))
    if text.startswith("%PDF") or text.count("\0", 0, 1000) > STRAY_NULS:
        raise Refused("This is not a list of games. Save it as CSV, .xlsx or plain text.")
    if text.count("\n") > MAX_LINES:
        raise Refused(f"It has more than the limit of {MAX_LINES:,} lines. Import it in parts.")
    with suppress(NoHeader):
        return read_sheet(source, ratings)
    return read_list(text.replace("\0", "").split("\n"))
