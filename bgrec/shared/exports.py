"""The one way to write CSV."""

import csv
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any


def write_table(out: Any, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """Write CSV to anything with `write`. Text that a spreadsheet would run gets a leading apostrophe.

    Give numbers as numbers, so that negative ones stay as they are.
    """
    writer = csv.writer(out, lineterminator="\n")
    writer.writerows(map(_inert, row) for row in chain([header], rows))


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = cell.replace("\r\n", "\n").replace("\r", "\n")  # the csv module leaves a lone "\r" unquoted
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
