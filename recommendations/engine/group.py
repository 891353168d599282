"""Which game a table of people should play: one that fits them, and leaves nobody miserable."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from bgrec.shared.scale import DISLIKED
from recommendations.engine.advice import Advice
from recommendations.engine.arrays import Floats, Ints, Mask
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.constraints import Constraints
from recommendations.engine.enjoyment import LIKING, SUITS, enjoyment, least, risk, suit_levels
from recommendations.engine.preferences import WEIGHT_STEPS, Preference, player_count
from recommendations.engine.seating import Seating, Verdict
from recommendations.engine.selection import Match, Reason, Scorer, select

POINTS_PER_RATING = 10
FAMILIAR_POINTS, LUCK_POINTS, TEACHER_POINTS = 20, 12, 3
VARIETY = 3
TEACHING_MINUTES = (5, 10, 20, 30, 45)  # at each step of weight
# With no shelf to choose from, a game loses this much for each factor of e under this many ratings.
OBSCURITY_COST, EASILY_FOUND = 3, 10_000


class Mood(StrEnum):
    ANY = "any"
    KNOWN = "known"
    NEW = "new"
    SURPRISE = "surprise"


class _SeatingRule:
    """Small, since every game on offer already plays well at this number."""

    points, curve = 1.0, (0, -100, 0, 50)


@dataclass(frozen=True)
class Person:
    name: str
    advice: Advice
    owned: Sequence[int] = ()
    played: Sequence[int] = ()  # besides the games that they have voted on
    not_interested: Sequence[int] = ()

    @cached_property
    def knows(self) -> Mask:
        catalogue = self.advice.model.catalogue
        return catalogue.mask(self.advice.history.games) | catalogue.mask(self.played)

    @cached_property
    def refuses(self) -> Mask:
        """A thumb down covers the game's other editions, except those with a vote of their own."""
        catalogue, history = self.advice.model.catalogue, self.advice.history
        refused = catalogue.with_editions(history.games[history.down]) | ~self.advice.unbanned
        return refused & ~catalogue.mask(history.games[~history.down]) | catalogue.mask(self.not_interested)


@dataclass(frozen=True)
class Table:
    catalogue: Catalogue
    people: Sequence[Person]
    players: int  # including those of whom nothing is known
    minutes: float
    at_hand: Mask | None = None  # None is every listed game
    mood: Mood = Mood.ANY
    seed: Sequence[int] = (0,)

    @cached_property
    def seating(self) -> Seating:
        return Seating.of(self.catalogue, self.players, self.at_hand)

    @cached_property
    def knowers(self) -> Ints:
        return np.sum([person.knows for person in self.people], axis=0, dtype=np.int16)

    @cached_property
    def teaching(self) -> Floats:
        """By game, the minutes set aside to learn it."""
        if self.mood not in (Mood.NEW, Mood.SURPRISE):
            return np.zeros(len(self.catalogue), np.float32)
        steps = np.rint(np.nan_to_num(self.catalogue.facts.weight, nan=np.median(WEIGHT_STEPS))).astype(int)
        return np.take(TEACHING_MINUTES, steps - 1, mode="clip") * (self.knowers < self.players)

    @cached_property
    def lengths(self) -> Floats:
        """The longer time on the box, or on that of an expansion that it needs, with any teaching."""
        lengths = self.catalogue.facts.minutes.copy()
        bases, expansions = list(self.seating.needs), list(self.seating.needs.values())
        lengths[bases] = np.fmax(lengths[bases], lengths[expansions])
        return lengths + self.teaching

    @cached_property
    def playable(self) -> Mask:
        """The games that fit the table, whether or not everyone would agree to them."""
        seated = Constraints(fit=Verdict.RECOMMENDED, at_hand=self.at_hand).mask(self.catalogue, self.seating)
        fitting = seated & (self.lengths <= self.minutes)
        if self.mood == Mood.KNOWN:
            return fitting & (self.knowers > 0)
        if self.mood == Mood.NEW:  # One person who can teach it is welcome.
            return fitting & (self.knowers <= self.players // 2) & (self.knowers < self.players)
        return fitting

    @cached_property
    def allowed(self) -> Mask:
        return self.playable & ~np.any([person.refuses for person in self.people], axis=0)

    @cached_property
    def happiness(self) -> "Happiness":
        return Happiness(self.people, self.allowed)

    def matches(self, count: int, others: Sequence[Scorer] = ()) -> list[Match]:
        """`others` add their points to the table's own."""
        scorers: list[Scorer] = [
            self.happiness,
            player_count(self.catalogue, _SeatingRule, self.seating),
            *self._leanings(),
        ]
        return select(self.catalogue, [*scorers, *others], self.allowed, count, variety=VARIETY)

    def _leanings(self) -> list[Preference]:
        knowers, games = self.knowers, np.flatnonzero(self.allowed)
        safety = np.zeros(len(knowers))
        safety[games] = -POINTS_PER_RATING * risk(self.people[0].advice.model, games, self.players - knowers[games])
        leanings = [
            _where_any(np.maximum(safety, 0), "It seldom disappoints anyone"),
            _where_any(np.minimum(safety, 0), "It divides opinion"),
        ]
        if self.mood == Mood.KNOWN:
            points = FAMILIAR_POINTS * knowers / len(self.people)
            leanings.append(Preference(points, lambda game: f"Known to {knowers[game]} of you"))
        elif self.mood == Mood.NEW:
            leanings.append(_where_any(TEACHER_POINTS * np.sign(knowers, dtype=float), "One of you can teach it"))
        elif self.mood == Mood.SURPRISE:
            luck = np.random.default_rng(self.seed).uniform(0, LUCK_POINTS, len(knowers))
            leanings.append(_where_any(luck, "The luck of the draw"))
            leanings.append(_where_any(-FAMILIAR_POINTS * knowers / len(self.people), "No surprise to some"))
        if self.at_hand is None:
            obscurity = np.maximum(np.log(EASILY_FOUND) - self.catalogue.scales["renown"], 0) * (knowers == 0)
            leanings.append(_where_any(-OBSCURITY_COST * obscurity, "A copy may be hard to find"))
        return leanings


class Happiness:
    """A scorer for the `allowed` games: the players' mean enjoyment, less what the least happy one loses."""

    def __init__(self, people: Sequence[Person], allowed: Mask) -> None:
        self._names, self._games = [person.name for person in people], np.flatnonzero(allowed)
        self._ratings = np.array([enjoyment(person.advice, self._games) for person in people])
        self.scores = np.zeros(len(allowed))
        self.scores[self._games] = POINTS_PER_RATING * (least(self._ratings) - DISLIKED)

    def levels(self, game: int) -> list[int]:
        """For each person, a place in SUITS."""
        return suit_levels(self._of(game)).tolist()

    def explain(self, games: Ints) -> list[list[Reason]]:
        return [self._reasons(game) for game in games.tolist()]

    def _reasons(self, game: int) -> list[Reason]:
        ratings, score = self._of(game), float(self.scores[game])
        levels, overall = suit_levels(ratings), POINTS_PER_RATING * (float(ratings.mean()) - DISLIKED)
        lowest, typical = levels.min(), int(np.median(levels))
        if lowest == levels.max():
            return [Reason(f"Everyone {SUITS[lowest]}", score)]
        verdict = f"Everyone {SUITS[lowest]}" if lowest >= LIKING else f"On the whole, you {SUITS[typical]}"
        least_happy = self._names[ratings.argmin()]
        return [Reason(verdict, overall), Reason(f"Least to {least_happy}’s taste", score - overall)]

    def _of(self, game: int) -> Floats:
        return self._ratings[:, np.searchsorted(self._games, game)]


def _where_any(points: Floats, text: str) -> Preference:
    return Preference(points, lambda game: text if points[game] else "")
