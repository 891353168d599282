"""Reading .xlsx workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from bgrec.shared.errors import Refused
from bgrec.shared.files import MB, check_size

MAX_UNPACKED = 200 * MB
MAX_CELLS = 10_000_000

_FILLED_CELL = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{0,9})(\d{1,12})["'][^<>]{0,200}(?<!/)>""")


def sheets(workbook: bytes) -> Iterator[list[list[str]]]:
    """Each sheet's rows as text, from row 1 on."""
    import fastexcel  # loads polars

    try:
        _check_extent(workbook)
        reader = fastexcel.read_excel(workbook)
        for name in reader.sheet_names:
            sheet = reader.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            yield [[cell or "" for cell in row] for row in sheet.to_polars().iter_rows()]
    except (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise Refused("The workbook is damaged. Save it again, as .xlsx or CSV.") from error


def _check_extent(workbook: bytes) -> None:
    """The library allocates a sheet's whole rectangle, so one far-off cell could take all memory."""
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        check_size(sum(part.file_size for part in archive.infolist()), len(workbook), MAX_UNPACKED)
        for part in archive.infolist():
            with archive.open(part) as xml:
                places = _FILLED_CELL.findall(xml.read(part.file_size))
            width = max(map(_column_number, {letters for letters, _ in places}), default=0)
            if width * max((int(row) for _, row in places), default=0) > MAX_CELLS:
                raise Refused(f"A sheet spans more than {MAX_CELLS:,} cells. Save it as CSV.")


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters.upper()[::-1]))
