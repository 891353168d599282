"""The catalogue as arrays. A game's id is its index, and a tag's id is its column."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from recommendations.engine.arrays import Floats, Ints, Mask, Rows, cells, row_numbers
from recommendations.engine.traits import WORD_COLUMNS, Traits

POLLED_PLAYERS = 12
_WORD = re.compile(r"[^\W\d_]{3,}")


@dataclass(frozen=True, slots=True)
class Entry:
    """One game, as the database has it. None means unknown."""

    id: int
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

    def updated(self, entries: Sequence[Entry]) -> "Facts":
        """These facts with `entries` put in at their ids."""
        ids = np.array([entry.id for entry in entries], np.intp)
        linked = (other for entry in entries for other in (*entry.expands, *entry.edition_of))
        known = len(self.listed)
        size = max(known, ids.max(initial=0) + 1, max(linked, default=0) + 1)
        # Each id takes its row from the old rows, the new ones, or the blank one after them.
        source = np.minimum(np.arange(size), known) + (np.arange(size) >= known) * len(entries)
        source[ids] = known + np.arange(len(entries))
        new = Facts.of([*entries, Entry(0, listed=False)])
        stacked = {part.name: _stack(getattr(self, part.name), getattr(new, part.name)) for part in fields(self)}
        return Facts(**{name: rows[source] for name, rows in stacked.items()})


@dataclass(frozen=True)
class Catalogue:
    revision: int
    facts: Facts
    tag_kinds: Ints  # by tag id, a place in traits.KINDS; -1 for an id that no tag has
    traits: Traits
    original: Ints  # by game, the lowest id among its editions

    @classmethod
    def empty(cls) -> "Catalogue":
        return cls._derive(-1, Facts.of([]).updated([]), np.empty(0, np.int8))

    def updated(self, revision: int, entries: Sequence[Entry], tag_kinds: Ints) -> "Catalogue":
        return self._derive(revision, self.facts.updated(entries), tag_kinds)

    @classmethod
    def _derive(cls, revision: int, facts: Facts, tag_kinds: Ints) -> "Catalogue":
        traits = Traits.of(facts.tags, tag_kinds, facts.words)
        return cls(revision, facts, tag_kinds, traits, _originals(facts))

    def __len__(self) -> int:
        return len(self.original)

    @cached_property
    def base_games(self) -> Mask:
        """The listed games that are played on their own."""
        return self.facts.listed & ~self.facts.is_expansion

    @cached_property
    def by_tag(self) -> Rows:
        """Tags × games."""
        return Rows(self.facts.tags.T)

    def tagged(self, tags: Sequence[int]) -> Mask:
        """The games that have any of `tags`."""
        used = np.array([tag for tag in tags if 0 <= tag < self.by_tag.shape[0]], np.intp)
        return self.mask(cells(self.by_tag, used)[1])

    def mask(self, games: Ints | Sequence[int]) -> Mask:
        ids = np.asarray(games, np.intp)
        chosen = np.zeros(len(self), bool)
        chosen[ids[ids < len(self)]] = True
        return chosen

    def with_editions(self, games: Ints | Sequence[int]) -> Mask:
        """`games` and every other edition of them."""
        return self.mask(self.original[self.mask(games)])[self.original]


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


def _stack(first: Floats | Rows, second: Floats | Rows) -> Floats | Rows:
    if isinstance(first, np.ndarray):
        return np.concatenate([first, second])
    assert isinstance(second, Rows)
    width = max(first.shape[1], second.shape[1])
    return sparse.vstack([Rows((m.data, m.indices, m.indptr), (m.shape[0], width)) for m in (first, second)], "csr")


def _originals(facts: Facts) -> Ints:
    """Follow each game's best-known source to the root.

    One source only: a box that collects several games must not make them editions of one another.
    """
    games, sources = row_numbers(facts.edition_of), facts.edition_of.indices
    alike = facts.is_expansion[games] == facts.is_expansion[sources]
    games, sources = games[alike], sources[alike]
    order = np.argsort(np.nan_to_num(facts.ratings_count[sources]), kind="stable")
    size = len(facts.listed)
    source = np.arange(size)
    source[games[order]] = sources[order]
    graph = Rows((np.ones(size), (np.arange(size), source)), (size, size))
    groups = csgraph.connected_components(graph, directed=False)[1]
    return np.unique(groups, return_index=True)[1][groups]
