"""A night's ranked games, with all that its players have agreed to show one another."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from recommendations.engine.arrays import Mask
from recommendations.engine.enjoyment import SUITS
from recommendations.engine.group import Happiness, Mood, Table
from recommendations.engine.model import Model
from recommendations.engine.selection import Match, count_games
from recommendations.finder.scoring import live_scoring
from recommendations.libraries.whereabouts import whereabouts
from recommendations.nights.models import MAX_MINUTES, Night
from recommendations.nights.people import people_at
from recommendations.nights.pools import library_of

PICKS = 8
# The share of the finder's points for "easy to teach" that counts when a table wants to learn a game.
EASE_SHARE = 0.2


class Suit(NamedTuple):
    player: str
    level: int  # from 1 to len(SUITS)
    words: str


@dataclass(frozen=True)
class Particulars:
    """What it takes to get one game to the table."""

    owners: list[str]
    teachers: list[str]
    needs: str  # the name of an expansion, if this many players need one
    teaching_minutes: int
    whereabouts: str


class Pick(NamedTuple):
    match: Match
    suits: list[Suit]
    particulars: Particulars


class Loosening(NamedTuple):
    label: str
    settings: dict[str, str | int]  # for `hosting.arrange`; empty if the host cannot just switch to it
    games: int


class Evening:
    """Show this only to the night's players."""

    def __init__(self, night: Night, model: Model) -> None:
        self.night, self.catalogue, self.library = night, model.catalogue, library_of(night)
        self.players = list(night.players.select_related("user"))
        self.people = people_at(model, self.players)
        self.table = Table(
            self.catalogue,
            self.people,
            len(self.players) + night.phoneless,
            night.minutes,
            self._at_hand(night.source),
            Mood(night.mood),
            seed=(night.pk, night.draw),
        )

    @cached_property
    def count(self) -> int:
        return count_games(self.catalogue, self.table.allowed)

    def picks(self, count: int = PICKS) -> list[Pick]:
        others = []
        if self.table.mood == Mood.NEW:
            easy = live_scoring(self.catalogue).easy
            others.append(replace(easy, scores=EASE_SHARE * easy.scores))
        matches, happiness = self.table.matches(count, others), self.table.happiness
        particulars = self.particulars([match.game_id for match in matches])
        return [Pick(m, self._suits(happiness, m.game_id), particulars[m.game_id]) for m in matches]

    def particulars(self, games: list[int]) -> dict[int, Particulars]:
        """For games on offer, and the chosen one."""
        needs, places = self.table.seating.needs, whereabouts(self.library, games) if self.library else {}
        owned = [(person.name, set(person.owned)) for person in self.people]

        def expansion(game: int) -> str:
            bringers = [] if self.library else [name for name, theirs in owned if game in theirs]
            return self.catalogue.name(game) + (f" (from {bringers[0]})" if bringers else "")

        return {
            game: Particulars(
                owners=[name for name, theirs in owned if game in theirs],
                # Whoever refuses a game is never named with it, even if the host chooses it anyway.
                teachers=[p.name for p in self.people if p.knows[game] and not p.refuses[game]],
                needs=expansion(needs[game]) if game in needs else "",
                teaching_minutes=int(self.table.teaching[game]),
                whereabouts=places.get(game, ""),
            )
            for game in games
            if game < len(self.catalogue)
        }

    def loosenings(self) -> list[Loosening]:
        """For an empty result: each single step that brings games."""
        steps = ((label, settings, table.allowed) for label, settings, table in self._looser())
        found = [Loosening(label, settings, count_games(self.catalogue, to)) for label, settings, to in steps]
        return [loosening for loosening in found if loosening.games]

    def _looser(self) -> Iterator[tuple[str, dict[str, str | int], Table]]:
        table, unhurried = self.table, replace(self.table, minutes=MAX_MINUTES)
        if unhurried.allowed.any():
            minutes = int(np.ceil(unhurried.lengths[unhurried.allowed].min()))
            yield f"Allow {minutes} minutes", {"minutes": minutes}, replace(table, minutes=minutes)
        if table.mood != Mood.ANY:
            yield "Play anything, known or new", {"mood": Mood.ANY}, replace(table, mood=Mood.ANY)
        for source in (Night.Source.SHELVES, Night.Source.EVERYTHING):
            if source != self.night.source:
                wider = replace(table, at_hand=self._at_hand(source))
                yield f"Choose from {source.label.lower()}", {"source": source}, wider
        if (half := -(-table.players // 2)) > 1:
            yield f"Split up, and open a night for {half}", {}, replace(table, players=half)

    def _at_hand(self, source: str) -> Mask | None:
        if source == Night.Source.SHELVES:
            return self.catalogue.mask([game for person in self.people for game in person.owned])
        if source == Night.Source.LIBRARY:
            return self.catalogue.mask(list(self.library.game_ids(at_hand=True)) if self.library else [])
        return None

    def _suits(self, happiness: Happiness, game: int) -> list[Suit]:
        levels = zip(self.people, happiness.levels(game), strict=True)
        return [Suit(person.name, level + 1, SUITS[level]) for person, level in levels]
