"""From a typed title to a game. A match must be exact and far ahead of its namesakes; the rest is asked."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bgrec.shared.text import normalise
from games.models import Game, Title
from games.search import search_titles

CANDIDATES = 5
SEARCHED = 12
CLEAR_LEAD = 100  # times as well known as any namesake
SECOND_HAND = 1 / 20  # of a game's fame, if the title is a translation, and again if it is spelled otherwise
LEFT_UNSAID = "theboardgame"


class Match(NamedTuple):
    game_id: int | None
    candidates: list[int]
    note: str


class _Known(NamedTuple):
    pk: int
    names: list[str]  # its own first
    year: int | None
    fame: int
    is_expansion: bool


def title_key(title: str) -> str:
    return normalise(title).replace(" ", "")


def match_titles(wanted: Sequence[tuple[str, int | None]]) -> list[Match]:
    """A match for each title, with its year if that is known."""
    found = {title: candidates_for(title, SEARCHED) for title in {title for title, _ in wanted}}
    games = _load({pk for ids in found.values() for pk in ids})
    return [_match(title, year, [games[pk] for pk in found[title]]) for title, year in wanted]


def candidates_for(title: str, limit: int) -> list[int]:
    """Failing the whole title, its start: an unknown sequel or translation leads to its family."""
    words = title.split()
    starts = [" ".join(words[:count]) for count in (3, 2, 1) if count < len(words)]
    return next(filter(None, (search_titles(text, limit) for text in [title, *starts])), [])


def _load(ids: set[int]) -> dict[int, _Known]:
    titles = defaultdict(list)
    for pk, text in Title.objects.filter(game__in=ids).values_list("game_id", "text"):
        titles[pk].append(text)
    rows = Game.objects.filter(pk__in=ids).values_list("pk", "name", "year", "ratings_count", "is_expansion")
    return {
        pk: _Known(pk, [name, *titles[pk]], year, 1 + (count or 0), is_expansion)
        for pk, name, year, count, is_expansion in rows
    }


def _match(title: str, year: int | None, games: list[_Known]) -> Match:
    key = title_key(title)
    claims = {game.pk: claim for game in games if (claim := _claim(title, key, game))}
    games = sorted(games, key=lambda game: -claims.get(game.pk, 0))
    candidates = [game.pk for game in games[:CANDIDATES]]
    if not claims:
        return Match(None, candidates, "No game in the catalogue has exactly this title.")
    if year and any(game.year for game in games if game.pk in claims):
        games = [game for game in games if game.year and abs(game.year - year) <= 1]
    if not (namesakes := [game for game in games if game.pk in claims]):
        return Match(None, candidates, f"No game with this title is from {year}.")
    best, *rivals = namesakes
    if rivals and claims[best.pk] < CLEAR_LEAD * claims[rivals[0].pk]:
        return Match(None, candidates, "Several games have this title.")
    # People say "Heat" for "Heat: Pedal to the Metal", though another game is called just that.
    for game in games:
        if game.fame > best.fame and not game.is_expansion and title_key(game.names[0].split(":")[0]) == key:
            return Match(None, candidates, "The title may be short for a better-known game.")
    return Match(best.pk, candidates, "By far the best known of the games with this title." if rivals else "")


def _claim(title: str, key: str, game: _Known) -> float:
    """How strongly the game answers to the title: 0 unless one of its names is the same."""
    shares = (
        (SECOND_HAND if place else 1) * (1 if name.casefold() == title.casefold() else SECOND_HAND)
        for place, name in enumerate(game.names)
        if title_key(name) in (key, key + LEFT_UNSAID)
    )
    return game.fame * max(shares, default=0)
