"""A game's numbers, as pages word them."""

WEIGHTS = ["Light", "Medium-light", "Medium", "Medium-heavy", "Heavy"]


def span(low: int | None, high: int | None) -> str:
    return "–".join(str(end) for end in sorted({end for end in (low, high) if end}))


def weight_label(weight: float | None) -> str:
    return WEIGHTS[min(max(int(weight + 0.5), 1), 5) - 1] if weight else ""


def year_label(year: int | None) -> str:
    return "" if year is None else f"{-year} BC" if year < 0 else str(year)
