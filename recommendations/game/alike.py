"""Games like one game, or like several, for pages and the API."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from games.libraries.models import Library
from recommendations.engine.advice import Advice
from recommendations.engine.arrays import Ints, Mask, row, row_numbers
from recommendations.engine.closeness import closeness, nearness, standing
from recommendations.engine.editions import one_edition_each
from recommendations.engine.selection import Match, Scorer, count_games, select
from recommendations.engine.similar import Similar, comparable, fans_also_like
from recommendations.finder.constraints import Loosening
from recommendations.game.forms import LikenessForm
from recommendations.similar import similar_games

FANS_SHOWN = 4
POINTS_PER_VARIETY_STEP = 6


class Relatives(NamedTuple):
    """Listed games, the best known first."""

    expands: Sequence[int] = ()
    editions: Sequence[int] = ()
    expansions: Sequence[int] = ()


class Alike:
    """What stands near one game, for one person."""

    def __init__(self, advice: Advice, game: int, library: Library | None = None) -> None:
        self.advice, self.game, self.library = advice, game, library
        self.model, self.catalogue = advice.model, advice.model.catalogue
        # During a bulk import, the engine can be a moment behind the database.
        self.is_known = game < len(self.catalogue)

    @property
    def is_described(self) -> bool:
        """With only a name to go by, any likeness would be made up."""
        return self.is_known and len(row(self.catalogue.traits.by_game, self.game)[0]) > 0

    def similar(self, count: int, low: float = 0, high: float = 1) -> list[Match]:
        if not self.is_described:
            return []
        return similar_games(self.model, self.game, count, allowed=self._allowed, low=low, high=high)

    def fans_choice(self, besides: Sequence[int]) -> list[int]:
        if not self.is_known:
            return []
        catalogue, games = self.catalogue, fans_also_like(self.model, self.game)[0]
        allowed = self._allowed & ~catalogue.with_editions(besides) & comparable(catalogue, [self.game])
        return one_edition_each(catalogue, games[allowed[games]])[:FANS_SHOWN].tolist()

    def relatives(self) -> Relatives:
        if not self.is_known:
            return Relatives()
        facts, original = self.catalogue.facts, self.catalogue.original

        def ranked(games: Ints) -> list[int]:
            games = games[facts.listed[games] & (games != self.game)]
            return games[np.argsort(-facts.ratings_count[games], kind="stable")].tolist()

        return Relatives(
            expands=ranked(row(facts.expands, self.game)[0]),
            editions=ranked(np.flatnonzero(original == original[self.game])),
            expansions=ranked(row_numbers(facts.expands)[facts.expands.indices == self.game]),
        )

    @cached_property
    def _allowed(self) -> Mask:
        unbanned = self.advice.unbanned
        return unbanned & self.catalogue.mask(list(self.library.game_ids())) if self.library else unbanned


class MoreLike:
    """A search by a form that names at least one game."""

    def __init__(self, form: LikenessForm, advice: Advice) -> None:
        self.form, self.model, self.catalogue = form, advice.model, form.catalogue
        self._within = comparable(self.catalogue, form.games) & advice.unbanned
        self._pool = self._within & form.allowed
        self.count = count_games(self.catalogue, self._pool)

    def matches(self, count: int, start: int = 0) -> list[Match]:
        variety = POINTS_PER_VARIETY_STEP * (self.form.cleaned_data["variety"] or 0)
        return select(self.catalogue, self._scorers(), self._pool, count, start=start, variety=variety)

    def loosenings(self) -> list[Loosening]:
        """Empty unless nothing was found."""
        return [] if self.count else self.form.loosenings(self._within)

    def _scorers(self) -> list[Scorer]:
        """Saying what matters replaces the usual likeness; asking for closeness adds to either."""
        catalogue, form = self.catalogue, self.form
        bells = closeness(catalogue, form.games, form.close)
        if form.matters:
            return [*nearness(catalogue, form.games, form.matters), *bells, standing(catalogue)]
        return [Similar(self.model, form.games), *bells]
