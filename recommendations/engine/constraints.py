"""Constraints filter: they turn the catalogue into a mask."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from recommendations.engine.arrays import Mask
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.seating import Seating, Verdict


class Named(NamedTuple):
    """The tags that go by one name: "Deduction" is both a mechanic and a category."""

    name: str
    tags: tuple[int, ...]


class Interval(NamedTuple):
    """Both ends belong to it."""

    low: int
    high: int | None

    def __str__(self) -> str:
        return f"{self.low}-{'' if self.high is None else self.high}"


@dataclass(frozen=True)
class Constraints:
    """None, or nothing, means any. A game whose value is unknown fails a constraint, except on text."""

    players: int | None = None
    fit: Verdict | None = None
    minutes: Sequence[Interval] = ()  # any of them
    age: int | None = None
    since: int | None = None
    until: int | None = None
    text: int | None = None  # the most that will do
    must: Sequence[Named] = ()
    never: Sequence[Named] = ()
    expansions: bool = False
    at_hand: Mask | None = None  # stands in for the listed games: a library holds some that are not

    @property
    def only_at_hand(self) -> bool:
        numbers = (self.players, self.age, self.since, self.until, self.text)
        return self.at_hand is not None and set(numbers) == {None} and not (self.minutes or self.must or self.never)

    def seating(self, catalogue: Catalogue) -> Seating | None:
        return Seating.of(catalogue, self.players, self.at_hand) if self.players else None

    def mask(self, catalogue: Catalogue, seating: Seating | None) -> Mask:
        """`seating` is what `self.seating` gave, which preferences and notes need too."""
        facts = catalogue.facts
        allowed = (facts.listed if self.at_hand is None else self.at_hand) & (self.expansions | ~facts.is_expansion)
        if seating:
            allowed &= seating.at_least(self.fit or Verdict.FROWNED_ON)
        for passes in self._tests(catalogue):
            allowed &= passes
        return allowed

    def _tests(self, catalogue: Catalogue) -> Iterator[Mask]:
        facts = catalogue.facts
        if self.minutes:
            length = facts.minutes
            yield np.logical_or.reduce(
                [(low <= length) & (length <= (np.inf if high is None else high)) for low, high in self.minutes]
            )
        if self.age is not None:
            yield facts.age <= self.age
        if self.since is not None:
            yield facts.year >= self.since
        if self.until is not None:
            yield facts.year <= self.until
        if self.text is not None:
            # Most catalogue files say nothing of text.
            yield ~(facts.text > self.text)
        for named in self.must:
            yield catalogue.tagged(named.tags)
        for named in self.never:
            yield ~catalogue.tagged(named.tags)
