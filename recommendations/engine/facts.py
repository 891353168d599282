"""What the catalogue says of each game, turned into arrays."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recommendations.engine.arrays import Floats, Ints, Mask, Rows, spliced

POLLED_PLAYERS = 12
WORD_COLUMNS = 2**18
_WORD = re.compile(r"[^\W\d_]{3,}")


@dataclass(frozen=True, slots=True)
class Entry:
    """One game, as the database has it. None means unknown."""

    id: int
    name: str = ""
    bgg_id: int | None = None
    listed: bool = True
    is_expansion: bool = False
    year: int | None = None
    min_players: int | None = None
    max_players: int | None = None
    min_minutes: int | None = None
    max_minutes: int | None = None
    min_age: int | None = None
    text: int | None = None
    weight: float | None = None
    ratings_count: int | None = None
    average: float | None = None
    player_poll: Mapping[str, Sequence[int]] = field(default_factory=dict)
    age_poll: Mapping[str, int] = field(default_factory=dict)
    description: str = ""
    tags: Sequence[int] = ()
    expands: Sequence[int] = ()
    edition_of: Sequence[int] = ()


@dataclass(frozen=True)
class Facts:
    """What the entries say, a row a game. NaN means unknown; an id that no game has is unlisted."""

    name: NDArray[np.bytes_]
    listed: Mask
    is_expansion: Mask
    bgg_id: Ints  # 0 without one
    year: Floats
    min_players: Floats
    max_players: Floats
    min_minutes: Floats
    max_minutes: Floats
    min_age: Floats
    poll_age: Floats  # the median of the age poll
    text: Floats
    weight: Floats
    ratings_count: Floats
    average: Floats
    player_poll: Floats  # games × POLLED_PLAYERS × votes for (best, recommended, not recommended)
    tags: Rows
    words: Rows  # how often each hashed word stands in the description
    expands: Rows
    edition_of: Rows

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> "Facts":
        """A row for each entry, in their order."""
        plain = "year min_players max_players min_minutes max_minutes min_age text weight ratings_count average"
        return cls(
            name=np.array([entry.name.encode() for entry in entries], bytes),
            listed=np.array([entry.listed for entry in entries], bool),
            is_expansion=np.array([entry.is_expansion for entry in entries], bool),
            bgg_id=np.array([entry.bgg_id or 0 for entry in entries], np.int64),
            poll_age=np.array([_median_age(entry.age_poll) for entry in entries], np.float32),
            player_poll=_player_polls(entries),
            tags=_counts(entry.tags for entry in entries),
            words=_counts((_hashed_words(entry.description) for entry in entries), WORD_COLUMNS),
            expands=_counts(entry.expands for entry in entries),
            edition_of=_counts(entry.edition_of for entry in entries),
            **{name: np.array([getattr(entry, name) for entry in entries], np.float32) for name in plain.split()},
        )

    @cached_property
    def minutes(self) -> Floats:
        """The longer time on the box: people who have an hour want a game that ends within it."""
        return np.fmax(self.min_minutes, self.max_minutes)

    @cached_property
    def age(self) -> Floats:
        """The poll's if there is one: the age on a box often reflects toy-safety law, not the rules."""
        return np.where(np.isnan(self.poll_age), self.min_age, self.poll_age)

    @cached_property
    def weight_step(self) -> Ints:
        """From 1 to 5, as cards name it; 0 if unknown."""
        return np.nan_to_num(np.floor(np.clip(self.weight, 1, 5) + 0.5)).astype(np.int8)

    def updated(self, change: "Change", *, keep_words: bool = False) -> "Facts":
        """With `keep_words`, the largest part is left as it was, out of date."""
        names = [part.name for part in fields(self) if not (keep_words and part.name == "words")]
        size = max(len(self.listed), change.size)
        parts = {name: spliced(getattr(self, name), getattr(change.facts, name), change.ids, size) for name in names}
        return replace(self, **parts)


class Change(NamedTuple):
    """Some games as they are now."""

    ids: Ints
    facts: Facts  # a row for each, and then a blank one
    size: int  # past every id that they name

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> "Change":
        named = (game for entry in entries for game in (entry.id, *entry.expands, *entry.edition_of))
        ids = np.array([entry.id for entry in entries], np.intp)
        return cls(ids, Facts.of([*entries, Entry(0, listed=False)]), max(named, default=0) + 1)


def _counts(lists: Iterable[Iterable[int]], width: int = 0) -> Rows:
    rows = [Counter(items) for items in lists]
    columns = np.fromiter((column for counts in rows for column in counts), np.int32)
    values = np.fromiter((count for counts in rows for count in counts.values()), np.float32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return Rows((values, columns, starts), (len(rows), max(width, columns.max(initial=0) + 1)))


def _hashed_words(description: str) -> Iterable[int]:
    # Hashing needs no vocabulary, so a game added after training has words too.
    return (zlib.crc32(word.encode()) % WORD_COLUMNS for word in _WORD.findall(description.lower()))


def _median_age(poll: Mapping[str, int]) -> float:
    ages = sorted((int(age), votes) for age, votes in poll.items() if votes)
    remaining = sum(votes for _, votes in ages) / 2
    for age, votes in ages:
        if (remaining := remaining - votes) <= 0:
            return age
    return np.nan


def _player_polls(entries: Sequence[Entry]) -> Floats:
    polls = np.zeros((len(entries), POLLED_PLAYERS, 3), np.float32)
    for poll, entry in zip(polls, entries, strict=True):
        for players, votes in entry.player_poll.items():
            if players.isdecimal() and 1 <= int(players) <= POLLED_PLAYERS:
                poll[int(players) - 1] = votes
    return polls
