"""What every reader of catalogue files yields."""

from dataclasses import dataclass, field
from typing import Any

from bgrec.shared.errors import Refused
from games.lookup import MAX_ID
from games.models import Origin, Tag

RANGES = {
    "year": (-9999, 9999),
    "min_players": (1, 32767),
    "max_players": (1, 32767),
    "min_minutes": (1, MAX_ID),
    "max_minutes": (1, MAX_ID),
    "min_age": (1, 32767),
    "weight": (1, 5),
    "ratings_count": (0, MAX_ID),
    "average": (1, 10),
    "bayes_average": (1, 10),
    "rank": (1, MAX_ID),
}
BOUNDS = [("min_players", "max_players"), ("min_minutes", "max_minutes")]
MAX_TITLE = 500
MAX_TAG = 300
MAX_LIST = 5000
_PLACEHOLDERS = {"(Uncredited)", "(Unknown)", "(Looking for a publisher)"}


@dataclass
class GameRecord:
    """What one source says about one game. Whatever it does not know is left out, or None.

    Making one raises Refused if a value cannot be true.
    """

    bgg_id: int | None
    name: str
    origin: Origin
    place: str = ""
    values: dict[str, Any] = field(default_factory=dict)  # by field of Game
    tags: dict[Tag.Kind, list[str]] = field(default_factory=dict)
    titles: list[str] | None = None
    links: dict[str, list[int]] = field(default_factory=dict)  # BGG ids, by AwaitedLink.relation

    def __post_init__(self) -> None:
        self.values = {name: value for name, value in self.values.items() if value not in (None, "", {})}
        self.tags = {
            kind: [name for name in names if name and name not in _PLACEHOLDERS] for kind, names in self.tags.items()
        }
        if not self.name:
            raise Refused("The game has no name.")
        for name, value in self.values.items():
            if name in RANGES:
                _check_range(name.replace("_", " "), value, *RANGES[name])
        for least, most in BOUNDS:
            if least in self.values and most in self.values:  # BGG has a few the wrong way round.
                self.values[least], self.values[most] = sorted([self.values[least], self.values[most]])
        if self.bgg_id is not None:
            _check_range("BGG id", self.bgg_id, 1, MAX_ID)
        for bgg_ids in self.links.values():
            _check_range("number of links", len(bgg_ids), 0, MAX_LIST)
            for bgg_id in bgg_ids:
                _check_range("id of a linked game", bgg_id, 1, MAX_ID)
        _check_names("title", [self.name, *(self.titles or ())], MAX_TITLE)
        for kind, names in self.tags.items():
            _check_names(kind, names, MAX_TAG)


@dataclass(frozen=True)
class Problem:
    """A row, or a part of a file, that gave no record."""

    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


def _check_range(what: str, value: float, low: int, high: int) -> None:
    if not low <= value <= high:
        raise Refused(f"The {what} is {value}, but must be from {low} to {high}.")


def _check_names(what: str, names: list[str], longest: int) -> None:
    _check_range(f"number of {what} names", len(names), 0, MAX_LIST)
    _check_range(f"length of a {what}", max(map(len, names), default=0), 0, longest)
