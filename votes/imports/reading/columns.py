"""Columns whose meaning only shows across all the rows. Each function changes the rows in place."""

import re
from contextlib import suppress

from bgrec.shared.errors import Refused
from bgrec.shared.numbers import decimal_number

Cells = dict[str, str]  # only those that say something

_SHELF_CODE = re.compile(r"^ *([A-Z]{1,2}-?\d{1,3}(?:-\d{1,3})?|\d{1,3}-\d{1,3}) *$", re.MULTILINE)
_ENOUGH = 3  # rows, to tell a running number by


def drop_running_numbers(rows: list[Cells]) -> str:
    """A column headed ID holds BGG ids, unless it merely counts the rows, perhaps with a few gaps."""
    numbers = {int(cell) for cells in rows if (cell := cells.get("id", "")).isdecimal() and len(cell) < 10}
    if len(numbers) < _ENOUGH or max(numbers) - min(numbers) >= 2 * len(numbers):
        return ""
    if not any(cells.get("objectname") or cells["link"] for cells in rows):
        return ""
    for cells in rows:
        cells.pop("id", None)
    return "The ID column counts the rows, so it was not read as BGG ids. Head it “BGG id” if it is."


def take_shelf_codes(rows: list[Cells]) -> None:
    """Clubs that keep their library on BGG write where a box stands in its public comment."""
    codes = [_SHELF_CODE.findall(cells.get("comment", "")[:200]) for cells in rows]
    if 2 * sum(map(bool, codes)) > len(rows):
        for cells, found in zip(rows, codes, strict=True):
            cells.setdefault("location", ", ".join(found))


def settle_scale(rows: list[Cells], ratings: str) -> str:
    """A spreadsheet's "rating" may be stars or everyone's average, and either would make false votes."""
    given = []
    for cells in rows:
        with suppress(Refused):
            given.append(decimal_number(cells.get("rating", "")))
    given = [rating for rating in given if rating]
    # People rate in halves, quarters or tenths.
    averages = not ratings and 2 * sum(round(20 * rating, 6) % 1 > 0 for rating in given) > len(given)
    if averages or ratings == "none":
        for cells in rows:
            cells.pop("rating", None)
            cells.pop("thumb", None)
    elif not ratings and given and max(given) <= 5:
        raise Refused("No rating in it is above 5. Say under “Ratings” whether they are out of 5 or out of 10.")
    return "The ratings look like BGG's averages, not one person's, so they were left out." if averages else ""
