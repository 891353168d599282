"""All that the engine has to say to one person."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from recommendations.engine.arrays import Floats, Ints, Mask, row, top
from recommendations.engine.bans import Bans, derive_bans
from recommendations.engine.experts.feed import Advised
from recommendations.engine.history import History
from recommendations.engine.model import Model
from recommendations.engine.ranking import Ranking
from recommendations.engine.reasons import Personal
from recommendations.engine.scales import ORDINARY_AVERAGE

# How far real ratings of a game that the models do not know fall from the catalogue's average.
UNMODELLED_DEVIATION = 1.4
OFFSET_PRIOR_VOTES = 3


@dataclass(frozen=True)
class Predictions:
    ratings: Floats
    deviations: Floats  # about two real ratings in three fall within one of these
    modelled: Mask  # false where only the catalogue's average and the person's generosity went in


class Advice:
    """`pardoned` games are never banned."""

    def __init__(self, model: Model, history: History, *, discovery: float = 0, pardoned: Sequence[int] = ()) -> None:
        # A vote can name a game that was added since this request read the catalogue.
        self.model, self.history = model, history[history.games < len(model.catalogue)]
        self.ranking = Ranking(model, self.history, discovery)
        personal = Personal(self.ranking)
        self.scorer = Advised(personal, model.teaching) if model.teaching else personal
        self._pardoned = pardoned

    @cached_property
    def bans(self) -> Bans:
        bans = derive_bans(self.ranking.reading)
        kept = ~np.isin(bans.games, self._pardoned) & self.model.catalogue.facts.listed[bans.games]
        return Bans(bans.games[kept], bans.causes[kept], bans.for_quality[kept])

    @cached_property
    def unbanned(self) -> Mask:
        return ~self.model.catalogue.mask(self.bans.games)

    def predictions(self, games: Ints) -> Predictions:
        usual = ORDINARY_AVERAGE + self.model.catalogue.scales.quality
        offset = (self.history.ratings - usual[self.history.games]).sum() / (len(self.history) + OFFSET_PRIOR_VOTES)
        ratings, deviations = np.clip(usual[games] + offset, 1, 10), np.full(len(games), UNMODELLED_DEVIATION)
        modelled = np.zeros(len(games), bool)
        if reading := self.ranking.reading:
            columns = reading.taste.columns(games)
            modelled = columns >= 0
            ratings[modelled] = reading.taste.factors.predict(reading.posterior, columns[modelled])
            deviations[modelled] = reading.taste.factors.deviation(reading.posterior, columns[modelled])
        return Predictions(ratings, deviations, modelled)

    def flagged_by(self, game: int) -> Ints:
        """What `game`'s fans distinctively favour and this person has yet to vote on, strongest first."""
        reading = self.ranking.reading
        if not reading or (column := reading.taste.columns(np.array(game))) < 0:
            return np.empty(0, int)
        listed, strengths = row(reading.taste.favourites.lists, int(column))
        games = reading.taste.games[listed[top(strengths, len(listed))]]
        fresh = (
            self.model.catalogue.base_games & self.unbanned & ~self.model.catalogue.with_editions(self.history.games)
        )
        return games[fresh[games]]

    def flaggers(self, games: Ints) -> Ints:
        """For each of `games`, the liked game whose fans most distinctively favour it; 0 if there is none."""
        flaggers = np.zeros(len(games), int)
        reading = self.ranking.reading
        if reading and reading.history.up.any():
            columns, up = reading.taste.columns(games), reading.history.up
            strengths = reading.taste.favourites.lists[reading.columns[up]][:, np.maximum(columns, 0)].toarray()
            flaggers = reading.history.games[up][strengths.argmax(axis=0)] * ((columns >= 0) & strengths.any(axis=0))
        return flaggers
