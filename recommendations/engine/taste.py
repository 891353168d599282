"""Everything learned from people's votes, and what it says of one person."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from multiprocessing.pool import ThreadPool
from operator import call
from typing import Any

import numpy as np

from bgrec.shared.scale import LIKED
from recommendations.engine.arrays import Floats, Ints, Rows, cells, log_sum_exp, weighted_sum
from recommendations.engine.factors import Factors, Posterior, fit_factors
from recommendations.engine.favourites import Favourites, fit_favourites, surprises_in
from recommendations.engine.history import History, gain, pull
from recommendations.engine.kindred import Panel, Verdicts, fit_panel
from recommendations.engine.neighbours import fit_neighbours
from recommendations.engine.network import Network, fit_network

SIGNALS = ("popularity", "network", "neighbours", "prediction", "mean rating", "kindred", "flagged")
# The network covers this many of the most voted games; the sparse models cover all.
NETWORK_WIDTH = 2000
# The neighbour score below which a game counts as unconnected to the person's votes.
FAINT = 0.01
KINDRED_FAINT = 0.05
SCATTER_PRIOR_VOTES = 30
PEOPLE_A_VOTER, MOST_VOTERS_NEEDED = 2000, 20


@dataclass(frozen=True)
class Taste:
    """The models share their columns: the games that have votes, most voted first."""

    games: Ints  # by column
    voters: Ints  # by column
    likes: Ints  # by column
    popularity: Floats  # by column, the log of its share of all favourites
    divisiveness: Floats  # by column, how much wider its ratings scatter than the usual game's
    people: int
    network: Network
    neighbours: Rows
    factors: Factors
    panel: Panel
    favourites: Favourites

    @property
    def voters_needed(self) -> int:
        """With this many voters, what the models say of a game is half believed."""
        return _voters_needed(self.people)

    @cached_property
    def _columns(self) -> Ints:
        columns = np.full(self.games.max() + 2, -1)
        columns[self.games] = np.arange(len(self.games))
        return columns

    def columns(self, games: Ints) -> Ints:
        """-1 for a game that has no votes."""
        return self._columns[np.minimum(games, len(self._columns) - 1)]


def fit_taste(votes: Rows, averages: Floats, seed: int) -> Taste:
    """`votes` is people × game ids and not empty; `averages` is the catalogue's, by game id."""
    voters = np.bincount(votes.indices)
    games = np.argsort(-voters, kind="stable")[: np.count_nonzero(voters)]
    ratings = votes[:, games]
    gains = np.bincount(ratings.indices, gain(ratings.data)) + 0.5
    believed = np.count_nonzero(voters >= _voters_needed(ratings.shape[0]) / 2)
    with ThreadPool(2) as pool:  # The other models use both cores by themselves.
        fits: list[Callable[[], Any]] = [
            lambda: fit_favourites(ratings, seed),
            lambda: fit_neighbours(ratings),
            lambda: fit_panel(ratings, seed),
        ]
        favourites, neighbours, panel = pool.map(call, fits, chunksize=1)
    return Taste(
        games=games,
        voters=voters[games],
        likes=np.bincount(ratings.indices[ratings.data >= LIKED], minlength=len(games)),
        popularity=np.log(gains / gains.sum()).astype(np.float32),
        divisiveness=_divisiveness(ratings),
        people=ratings.shape[0],
        network=fit_network(ratings[:, : np.clip(believed, 1, NETWORK_WIDTH)], seed),
        neighbours=neighbours,
        factors=fit_factors(ratings, prior_means=averages[games], seed=seed),
        panel=panel,
        favourites=favourites,
    )


def _voters_needed(people: int) -> int:
    return min(1 + people // PEOPLE_A_VOTER, MOST_VOTERS_NEEDED)


def _divisiveness(ratings: Rows) -> Floats:
    squares = surprises_in(ratings) ** 2
    usual, voters = squares.mean(), np.bincount(ratings.indices)
    variances = (np.bincount(ratings.indices, squares) + SCATTER_PRIOR_VOTES * usual) / (voters + SCATTER_PRIOR_VOTES)
    return (np.sqrt(variances) - np.sqrt(usual)).astype(np.float32)


class Reading:
    """One person folded into the models. Its arrays run over the columns, or over their votes on them."""

    def __init__(self, taste: Taste, history: History) -> None:
        self.taste = taste
        columns = taste.columns(history.games)
        self.known = columns >= 0
        self.history, self.columns = history[self.known], columns[self.known]
        pulls = pull(self.history.ratings)
        self._pulls = pulls / (np.abs(pulls).sum() + 1)
        self._seen = self.columns < taste.network.width

    @cached_property
    def posterior(self) -> Posterior:
        return self.taste.factors.fold_in(self.columns, self.history.ratings)

    @cached_property
    def predictions(self) -> Floats:
        return self.taste.factors.predict(self.posterior)

    @cached_property
    def verdicts(self) -> Verdicts:
        return self.taste.panel.verdicts(self.columns, self.history.ratings)

    @cached_property
    def nearness(self) -> Floats:
        return weighted_sum(self.taste.neighbours, self.columns, self._pulls)

    @cached_property
    def flags(self) -> Floats:
        """How many of the person's liked games have this among their fans' distinctive favourites."""
        listed = cells(self.taste.favourites.lists, self.columns[self.history.up])[1]
        return np.bincount(listed, minlength=len(self.taste.games)).astype(np.float32)

    def signals(self) -> Floats:
        """SIGNALS × columns."""
        taste, means = self.taste, self.taste.factors.means
        lift = np.zeros(len(means), np.float32)
        logits = taste.network.logits(self.columns[self._seen], self.history.ratings[self._seen])
        usual = taste.popularity[: len(logits)]
        lift[: len(logits)] = logits - log_sum_exp(logits) - usual + log_sum_exp(usual)
        return np.stack(
            [
                taste.popularity,
                lift,
                np.arcsinh(self.nearness / FAINT),
                self.predictions - means,
                means,
                np.arcsinh(self.verdicts.scores / KINDRED_FAINT),
                self.flags / np.sqrt(np.count_nonzero(self.history.up) + 1),
            ]
        )

    def credit(self, targets: Ints, weights: dict[str, float]) -> Floats:
        """Votes × target columns: about how far each target's weighted signals fall without that vote."""
        taste, ratings = self.taste, self.history.ratings
        slopes = 1 / np.hypot(FAINT, self.nearness[targets])
        nearness = taste.neighbours[self.columns][:, targets].toarray() * self._pulls[:, None]
        credit = weights["neighbours"] * slopes * nearness

        loadings = taste.factors.loadings
        misses = (ratings - self.predictions[self.columns]) / self.posterior.noise
        # Without the first loading, which is generosity: it moves all games alike.
        moves = (
            loadings[self.columns] @ self.posterior.covariance @ (loadings[targets] - taste.factors.prior_loadings).T
        )
        credit += weights["prediction"] * misses[:, None] * moves

        covered = targets < taste.network.width
        shares = np.exp(taste.popularity[: taste.network.width])
        falls = taste.network.credit(
            self.columns[self._seen], ratings[self._seen], targets[covered], shares / shares.sum()
        )
        credit[np.ix_(self._seen, covered)] += weights["network"] * falls
        return credit
