"""The one ranking: affinity from the catalogue, corrected by what people's votes say wherever there are any.

A game with no votes gets no correction, up or down, so it competes on its attributes.
"""

from functools import cached_property

import numpy as np

from recommendations.engine.affinity import TERMS, Affinity
from recommendations.engine.arrays import Floats, Ints
from recommendations.engine.defaults import POINTS
from recommendations.engine.history import History
from recommendations.engine.model import Model
from recommendations.engine.taste import SIGNALS, Reading

# Affinity's own terms are evidence too: a negative weight takes back what the votes say better.
EVIDENCE = (*TERMS, *SIGNALS)
PARTS = (*EVIDENCE, "discovery")

# At full discovery, fame above this many ratings costs this much for each factor of e.
HIDDEN_RATINGS_COUNT, FAME_COST = 800, 1.5


class Ranking:
    """One person's score for every game. `discovery` runs from 0 (safe bets) to 1 (hidden gems)."""

    def __init__(self, model: Model, history: History, discovery: float = 0) -> None:
        self.catalogue, self.history, self._learned = model.catalogue, history, model.learned
        self.reading = Reading(model.learned.taste, history) if model.learned else None
        self._discovery = discovery

    @cached_property
    def affinity(self) -> Affinity:
        return Affinity(self.catalogue, self.history)

    @cached_property
    def terms(self) -> Floats:
        """TERMS × games, measured from a typical well-known game."""
        terms = self.affinity.terms()
        terms -= terms[:, self.catalogue.well_known].mean(axis=1, keepdims=True)
        return terms

    @cached_property
    def strength(self) -> Floats:
        """By column, from 0 to 1: how far the models know the game, and those this person voted on."""
        assert self.reading
        taste = self.reading.taste
        support = (taste.voters / (taste.voters + taste.voters_needed)).astype(np.float32)
        return support * np.float32((len(self.reading.history) + 1) / (len(self.history) + 1))

    @cached_property
    def evidence(self) -> Floats:
        """EVIDENCE × columns."""
        assert self.reading
        terms = self.terms[:, self.reading.taste.games]
        evidence = np.vstack([terms, self.reading.signals()], dtype=np.float32)
        # Centred on the games that affinity expects, so that voted games as a whole neither rise nor sink.
        total = terms.sum(axis=0)
        expected = np.exp(total - total.max()) * self.strength
        evidence -= (evidence @ (expected / expected.sum()))[:, None]
        return evidence * self.strength

    @cached_property
    def scores(self) -> Floats:
        total = self.terms.sum(axis=0)
        if self._learned:
            total[self._learned.taste.games] += self._learned.blend @ self.evidence
        if self._discovery:
            total += self._fame_cost(slice(None))
        return POINTS * total

    def parts(self, games: Ints) -> dict[str, Floats]:
        """The points of `games`, split into PARTS."""
        parts = np.zeros((len(PARTS), len(games)))
        parts[: len(TERMS)], parts[-1] = self.terms[:, games], self._fame_cost(games)
        if self._learned:
            columns = self._learned.taste.columns(games)
            parts[:-1] += self._learned.blend[:, None] * self.evidence[:, columns] * (columns >= 0)
        return dict(zip(PARTS, POINTS * parts, strict=True))

    def credit(self, games: Ints) -> Floats:
        """Votes × games: about how many points each game would lose without that vote."""
        credit = self.affinity.credit(games)
        if self._learned and self.reading:
            weights = dict(zip(EVIDENCE, self._learned.blend.tolist(), strict=True))
            columns = self._learned.taste.columns(games)
            voted = columns >= 0
            strength = self.strength[columns[voted]]
            credit[:, voted] *= 1 + weights["traits"] * strength
            credit[np.ix_(self.reading.known, voted)] += strength * self.reading.credit(columns[voted], weights)
        return POINTS * credit

    def _fame_cost(self, games: Ints | slice) -> Floats:
        fame = np.maximum(self.catalogue.scales["renown"][games] - float(np.log(HIDDEN_RATINGS_COUNT)), 0)
        return -self._discovery * FAME_COST * fame
