"""Running a search. The page, the command and the experts' preview all come through here."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from bgrec.shared.text import normalise
from games.search import search_titles
from recommendations.engine import preferences
from recommendations.engine.advice import Advice
from recommendations.engine.arrays import Mask
from recommendations.engine.preferences import Preference
from recommendations.engine.selection import Match, count_games, select
from recommendations.finder.constraints import Loosening
from recommendations.finder.forms import FinderForm

MOST_TITLES = 1000


class Search:
    """`advice` brings a person's taste and their bans, if they have voted."""

    def __init__(self, form: FinderForm, advice: Advice | None = None) -> None:
        self.form, self.advice = form, advice if advice and len(advice.history) else None
        self.catalogue, self.asked = form.catalogue, form.cleaned_data
        self.all_editions = bool(self.asked["editions"]) or form.constraints.only_at_hand

    @cached_property
    def within(self) -> Mask:
        """The games that could be shown if there were no constraints."""
        if self.asked["title"]:
            return self.catalogue.mask(self._titled)
        if self.advice and not self.asked["hidden"]:
            history = self.advice.history
            if history.down.any():
                return self.advice.unbanned & ~self.catalogue.mask(history.games[history.down])
        return np.ones(len(self.catalogue), bool)

    @cached_property
    def shown(self) -> Mask:
        return self.form.allowed & self.within

    @cached_property
    def count(self) -> int:
        return count_games(self.catalogue, self.shown, all_editions=self.all_editions)

    @property
    def hidden(self) -> int:
        """How many more games there would be but for the person's thumbs down."""
        if self.asked["title"] or self.within.all():
            return 0
        return count_games(self.catalogue, self.form.allowed, all_editions=self.all_editions) - self.count

    def matches(self, count: int, start: int = 0) -> list[Match]:
        """A match's first reason is the first thing asked for that speaks for the game."""
        if not self.count:
            return []
        found = select(
            self.catalogue, self._preferences(), self.shown, count, start=start, all_editions=self.all_editions
        )
        return [
            replace(match, reasons=tuple(sorted(match.reasons, key=lambda reason: reason.points <= 0)))
            for match in found
        ]

    def loosenings(self) -> list[Loosening]:
        """Empty unless nothing was found."""
        return [] if self.count else self.form.loosenings(self.within, all_editions=self.asked["editions"])

    def _preferences(self) -> list[Preference]:
        catalogue, scoring, asked = self.catalogue, self.form.scoring, self.asked
        chosen = [*scoring.leanings(asked["like"], 1.0), *scoring.leanings(asked["dislike"], -1.0)]
        if asked["weight"]:
            chosen.append(preferences.weight(catalogue, scoring.rules["weight"], asked["weight"]))
        if asked["easy"]:
            chosen.append(scoring.easy)
        if self.form.seating:
            chosen.append(preferences.player_count(catalogue, scoring.rules["players"], self.form.seating))
        if asked["title"]:
            return [preferences.title(catalogue, self._titled), *chosen]
        if self.advice and not asked["taste"]:
            chosen.append(preferences.taste(catalogue, scoring.rules["taste"], self.advice.scorer, self.shown))
        if asked["quality"] == "double":
            return [*chosen, *(replace(each, scores=2 * each.scores) for each in scoring.acclaim)]
        return chosen if asked["quality"] == "off" else [*chosen, *scoring.acclaim]

    @cached_property
    def _titled(self) -> list[int]:
        """Best first. A library's own games, which the title index lacks, match by plain words."""
        catalogue, at_hand, text = self.catalogue, self.form.constraints.at_hand, self.asked["title"]
        own = [] if at_hand is None else np.flatnonzero(at_hand & ~catalogue.facts.listed).tolist()
        words = normalise(text) or text
        return [*(g for g in own if words in normalise(catalogue.name(g))), *search_titles(text, MOST_TITLES)]
