"""The speed budget, and tables that hold measurements against it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

# By row, its figures: for a page milliseconds and then the API's, for a command seconds and then megabytes.
Results = dict[str, list[float]]


class Row(NamedTuple):
    unit: str
    real: int | None = None
    full: int | None = None
    full_megabytes: int | None = None


BUDGET = {
    "Feed, straight after a vote": Row("ms", 25, 50),
    "The same with 2,000 votes, 500 down": Row("ms", 25, 50),
    "Finder": Row("ms", 20, 40),
    "Game with similar games": Row("ms", 15, 25),
    "Title suggestions": Row("ms", 10, 20),
    "Casting a vote": Row("ms", 10, 20),
    "Game night for six, 2,000 games": Row("ms", 50, 100),
    "Feed while importing games": Row("ms", 50, 100),
    "Feed while training": Row("ms", 50, 100),
    "Slowest feed after a catalogue edit": Row("ms"),
    "Feed pages a second, 32 clients": Row("", 100, 50),
    "Private memory of a web process": Row("MB", 250, 400),
    "The same after a catalogue edit": Row("MB", 250, 400),
    "`import_games`": Row("s", 30, 100),
    "`import_ratings`": Row("s", 5, 90, 3000),
    "`train`, first": Row("s", 70, 600, 6000),
    "`train`, after new votes": Row("s", 30, 600, 6000),
    "Writing the Redis sets": Row("s"),
    "`find`": Row("s"),
}


def cell(title: str, figures: list[float], size: str = "") -> str:
    """In bold if it is over the budget for that size of data, "Real" or "Full"."""
    row = BUDGET[title]
    limit = {"Real": row.real, "Full": row.full}.get(size)
    if row.unit == "s":
        seconds, *memory = figures
        text = ", ".join([f"{seconds:.{int(seconds < 10)}f} s", *(f"{megabytes:,.0f} MB" for megabytes in memory)])
        over = limit and seconds > limit
        over = over or (size == "Full" and row.full_megabytes and memory[0] > row.full_megabytes)
    else:
        text = f"{' / '.join(f'{figure:.0f}' for figure in figures)} {row.unit}".strip()
        over = limit and (max(figures) > limit if row.unit else figures[0] < limit)
    return f"**{text}**" if over else text


def rows(runs: Mapping[str, Results]) -> Iterator[list[str]]:
    """A column for each run, whose name starts with the size of its data."""
    for title, row in BUDGET.items():
        cells = (cell(title, run[title], name.split(",")[0]) if title in run else "" for name, run in runs.items())
        yield [title, f"{row.real} / {row.full}" if row.real else "", *cells]
