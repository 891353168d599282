"""Where a library's copies are."""

from collections import defaultdict
from collections.abc import Iterable

from games.libraries.models import Copy, Library


def whereabouts(library: Library, games: Iterable[int]) -> dict[int, str]:
    """By game, for its card: "Shelf B3, German · 1 of 2 on loan". It can be empty."""
    copies = defaultdict(list)
    for copy in library.copies.filter(game__in=list(games)).order_by("pk"):
        copies[copy.game_id].append(copy)
    return {game: _worded(boxes) for game, boxes in copies.items()}


def _worded(copies: list[Copy]) -> str:
    here = [copy for copy in copies if not copy.on_loan]
    parts = [", ".join(filter(None, [copy.location, copy.language])) for copy in here or copies]
    if not here:
        parts.insert(0, "Out on loan")
    elif len(here) < len(copies):
        parts.append(f"{len(copies) - len(here)} of {len(copies)} on loan")
    return " · ".join(filter(None, dict.fromkeys(parts)))
