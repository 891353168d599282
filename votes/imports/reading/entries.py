"""What every reader of collections yields. It has no place for a price or a private comment."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from string import capwords
from typing import Any, NamedTuple
from urllib.parse import unquote

from bgrec.shared.errors import Refused
from games.importing import values
from games.importing.records import BOUNDS, MAX_TITLE, RANGES
from games.lookup import MAX_ID
from votes.shelves.shelving import MAX_PLAYS

MAX_ROWS = 20_000  # BGG's keenest rater has about 17,000.
MAX_COPIES = 50  # in one row
MAX_LABEL = 100

LINK = re.compile(
    r"(?:https?://)?(?:www\.)?(?:boardgamegeek\.com|bgg\.cc)/([a-z]{1,30})/(\d{1,18})(?:/([\w%-]*))?[^\s,;\"]*",
    re.IGNORECASE,
)
_GAME_PAGES = {"boardgame", "boardgameexpansion", "game", "thing"}


@dataclass
class Entry:
    """One row of a collection."""

    line: int
    title: str = ""
    bgg_id: int | None = None
    # Of the owner's game: rating, thumb, unlisted, shelf marks; of the box: location, language, copies.
    says: dict[str, Any] = field(default_factory=dict)
    facts: dict[str, Any] = field(default_factory=dict)  # by field of Game
    note: str = ""
    refused: bool = False

    def follow(self, link: re.Match[str]) -> None:
        """Take the game from a link. Editions, designers and so on are numbered apart from games."""
        page, number, slug = link[1].lower(), int(link[2]), link[3] or ""
        if page not in _GAME_PAGES:
            self.note = f"The link leads to a {page} page, whose number is not a game's."
            return
        self.bgg_id = number
        self.title = self.title or capwords(unquote(slug).replace("-", " "))
        if page == "boardgameexpansion":
            self.facts["is_expansion"] = True

    def checked(self) -> "Entry":
        """Raises Refused for what cannot be true of the owner. An odd fact about the game is just dropped."""
        self.title = values.line(self.title[:MAX_TITLE])
        self.says = {name: value for name, value in self.says.items() if value not in (None, "")}
        if self.bgg_id is None and not any(character.isalnum() for character in self.title):
            raise Refused(self.note or "It has no title, and no link to a game.")
        for what, value, low, high in [
            ("BGG id", self.bgg_id, 1, MAX_ID),
            ("rating", self.says.get("rating"), 1, 10),
            ("number of plays", self.says.get("plays"), 0, MAX_PLAYS),
            ("number of copies", self.says.get("copies"), 1, MAX_COPIES),
        ]:
            if value is not None and not low <= value <= high:
                raise Refused(f"The {what} is {value:g}, but must be from {low} to {high:,}.")
        for label in self.says.keys() & {"location", "language"}:
            self.says[label] = values.line(self.says[label][:MAX_LABEL])
        self.facts = {name: value for name, value in self.facts.items() if _is_possible(name, value)}
        for least, most in BOUNDS:
            if self.facts.get(least, 0) > self.facts.get(most, MAX_ID):
                self.facts[least], self.facts[most] = self.facts[most], self.facts[least]
        return self

    def refuse(self, cause: str) -> "Entry":
        bgg_id = self.bgg_id if self.bgg_id and 0 < self.bgg_id <= MAX_ID else None
        return Entry(self.line, values.line(self.title[:MAX_TITLE]), bgg_id, note=cause, refused=True)


class Collection(NamedTuple):
    entries: list[Entry]
    notice: str = ""  # what the reader made of the file as a whole


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise Refused(f"It has more than the limit of {MAX_ROWS:,} rows. Import it in parts.")


def limited(rows: Iterable[Any]) -> list[Any]:
    taken = list(islice(rows, MAX_ROWS + 1))
    check_rows(len(taken))
    return taken


def _is_possible(name: str, value: Any) -> bool:
    return bool(value) and (name not in RANGES or RANGES[name][0] <= value <= RANGES[name][1])
