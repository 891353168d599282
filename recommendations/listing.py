"""A ranked list of games, a page at a time."""

from collections.abc import Sequence
from typing import Any, Protocol

from django.core.paginator import Page
from django.http import HttpRequest

from bgrec.shared.pages import CARDS_A_PAGE, paginate
from recommendations.engine.selection import Match, Reason


class Ranked(Protocol):
    """Holds megabytes of scores. Keep it out of a template's context, which is a cycle and so outlives the page."""

    @property
    def count(self) -> int: ...

    def matches(self, count: int, start: int = 0) -> list[Match]: ...


def page_of_matches(request: HttpRequest, ranked: Ranked) -> tuple[Page[Any], list[Match]]:
    page = paginate(request, range(ranked.count))
    return page, ranked.matches(CARDS_A_PAGE, (page.number - 1) * CARDS_A_PAGE)


def reasons_of(matches: Sequence[Match]) -> dict[int, tuple[Reason, ...]]:
    """By game, in their order."""
    return {match.game_id: match.reasons for match in matches}
