"""Numbers as people and spreadsheets write them in a cell."""

import re

from bgrec.shared.errors import Refused

_WHOLE = re.compile(r"([-+]?\d{1,18})(?:[.,](?!000$)0*)?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?![.,]000$)([.,'’\s])\d{3}(?:\1\d{3}){0,4}")
_DECIMAL = re.compile(r"[-+]?(?:\d{1,18}(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d{1,2})?")


def whole_number(cell: str) -> int:
    """13 from "13" or "13.0", 174430 from "174,430". "1.000" is refused: it could be one or a thousand."""
    text = cell.strip().replace("−", "-")
    if match := _WHOLE.fullmatch(text):
        return int(match[1])
    if match := _GROUPED.fullmatch(text):
        return int(text.replace(match[1], ""))
    raise _not_a("whole number in plain digits", text)


def decimal_number(cell: str) -> float:
    """7.5 from "7.5" or "7,5". Never infinite or NaN."""
    text = cell.strip().replace("−", "-")
    if _DECIMAL.fullmatch(text):
        return float(text.replace(",", "."))
    raise _not_a("number", text)


def _not_a(kind: str, text: str) -> Refused:
    return Refused(f"{text[:40]!r} is not a {kind}." if text else "The cell is empty.")
