"""The catalogue as arrays. A game's id is its index, and a tag's id is its column."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csgraph

from recommendations.engine.arrays import Floats, Ints, Mask, Rows, cells, row_numbers, top
from recommendations.engine.facts import Change, Entry, Facts
from recommendations.engine.scales import Scales
from recommendations.engine.traits import KINDS, Traits

TagEntry = tuple[int, str, str]  # id, kind, name

WELL_KNOWN = 1000


@dataclass(frozen=True)
class Catalogue:
    revision: int
    facts: Facts
    tag_names: NDArray[np.bytes_]
    tag_kinds: Ints  # a place in traits.KINDS; -1 for an id that no tag has
    traits: Traits
    original: Ints  # by game, the lowest id among its editions

    @classmethod
    def empty(cls) -> "Catalogue":
        return cls._derive(-1, Facts.of([]).updated(Change.of([])), [])

    def updated(self, revision: int, entries: Sequence[Entry], tags: Sequence[TagEntry]) -> "Catalogue":
        """`entries` are the games that changed; `tags` are all the tags there are."""
        return self._derive(revision, self.facts.updated(Change.of(entries)), tags)

    def patched(self, revision: int, entries: Sequence[Entry], tags: Sequence[TagEntry]) -> "Catalogue":
        """Like `updated`, in a fraction of the time and memory, for a few games: traits stay as rare as they were.

        The result can be patched again, but not updated.
        """
        change = Change.of(entries)
        facts = self.facts.updated(change, keep_words=True)
        names, kinds = _names_and_kinds(tags, facts)
        traits = self.traits.patched(change, kinds[: facts.tags.shape[1]])
        return Catalogue(revision, facts, names, kinds, traits, _originals(facts))

    @classmethod
    def _derive(cls, revision: int, facts: Facts, tags: Sequence[TagEntry]) -> "Catalogue":
        names, kinds = _names_and_kinds(tags, facts)
        traits = Traits.of(facts.tags, kinds[: facts.tags.shape[1]], facts.words)
        return cls(revision, facts, names, kinds, traits, _originals(facts))

    def name(self, game: int) -> str:
        return self.facts.name[game].decode()

    def tag_name(self, tag: int) -> str:
        return self.tag_names[tag].decode()

    def __len__(self) -> int:
        return len(self.original)

    @cached_property
    def base_games(self) -> Mask:
        """The listed games that are played on their own."""
        return self.facts.listed & ~self.facts.is_expansion

    @cached_property
    def scales(self) -> Scales:
        return Scales.of(self.facts)

    @cached_property
    def well_known(self) -> Ints:
        """The base games that scores are measured against; never none."""
        ranked = top(np.where(self.base_games, self.scales["renown"], -1), WELL_KNOWN)
        return ranked[: max(np.count_nonzero(self.base_games), 1)]

    @cached_property
    def prevalence(self) -> Floats:
        """By trait: its mean over games as people play them, the well-known ones most."""
        plays = np.exp(self.scales["renown"]) * self.base_games
        return (plays / max(plays.sum(), 1)) @ self.traits.by_game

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


def _names_and_kinds(tags: Sequence[TagEntry], facts: Facts) -> tuple[NDArray[np.bytes_], Ints]:
    size = max(facts.tags.shape[1], max((tag for tag, _, _ in tags), default=0) + 1)
    names, kinds = [b""] * size, np.full(size, -1, np.int8)
    for tag, kind, name in tags:
        names[tag], kinds[tag] = name.encode(), KINDS.index(kind)
    return np.array(names), kinds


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
