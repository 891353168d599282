"""Kindred players: other people, weighted by how their votes agree with mine on each kind of game."""

from dataclasses import dataclass

import numpy as np
from scipy.cluster.vq import kmeans2
from scipy.sparse.linalg import svds

from bgrec.shared.scale import LIKED
from recommendations.engine.arrays import Floats, Ints, Rows, cells, refilled, row_numbers, weighted_sum
from recommendations.engine.history import signs

PANEL = 12_000
KINDS = 6
GAMES_A_KIND = 8
KINDRED = 200
# Added to a person's number of votes, so that agreeing on one or two games counts for little.
OVERLAP_PRIOR = 5
# Totals of fewer people could give away who they are.
FEWEST_SHOWN = 5


@dataclass(frozen=True)
class Verdicts:
    """By column."""

    scores: Floats  # weighted votes from -1 to 1, in which opposites count in reverse
    likes: Ints  # of the people who agree with me, how many voted it up
    votes: Ints  # and how many voted it up or down


@dataclass(frozen=True)
class Panel:
    """A sample of people. Each has a seat for each kind of game, holding their votes on that kind alone."""

    kinds: Ints  # by column
    by_seat: Rows  # seats × columns: 1 for up, -1 for down
    by_column: Rows  # the same transposed, each seat scaled to about unit length

    def verdicts(self, columns: Ints, ratings: Floats) -> Verdicts:
        said = signs(ratings)
        mine = np.bincount(self.kinds[columns], np.abs(said), KINDS)[self.kinds[columns]]
        agreement = weighted_sum(self.by_column, columns, said / np.sqrt(mine + OVERLAP_PRIOR))
        seats = np.flatnonzero(agreement != 0)
        if len(seats) > KINDRED:
            seats = seats[np.argpartition(np.abs(agreement[seats]), -KINDRED)[-KINDRED:]]
        weights = agreement[seats] * np.abs(agreement[seats])
        owners, voted, theirs = cells(self.by_seat, seats)
        width, alike = len(self.kinds), weights[owners] > 0
        scores = np.bincount(voted, theirs * weights[owners], width) / max(np.abs(weights).sum(), 1e-6)
        likes = np.bincount(voted[alike & (theirs > 0)], minlength=width)
        return Verdicts(scores.astype(np.float32), likes, np.bincount(voted[alike], minlength=width))


def fit_panel(ratings: Rows, seed: int) -> Panel:
    random = np.random.default_rng(seed)
    kinds = _kinds(ratings, random)
    if ratings.shape[0] > PANEL:
        # Favour those who have voted more, since they overlap with more people.
        odds = np.minimum(np.diff(ratings.indptr), 100) + 1e-3
        ratings = ratings[random.choice(len(odds), PANEL, replace=False, p=odds / odds.sum())]
    said = refilled(ratings, signs(ratings.data))
    seats = (row_numbers(said) * KINDS + kinds[said.indices]).astype(np.int32)
    by_seat = Rows((said.data, (seats, said.indices)), (said.shape[0] * KINDS, said.shape[1]))
    lengths = np.sqrt(np.diff(by_seat.indptr) + OVERLAP_PRIOR)
    return Panel(kinds, by_seat, Rows(refilled(by_seat, by_seat.data / lengths[row_numbers(by_seat)]).T))


def _kinds(ratings: Rows, random: np.random.Generator) -> Ints:
    """Cluster the games by who likes them. No labels are involved."""
    count = min(KINDS, min(ratings.shape) // GAMES_A_KIND)
    if count < 2:
        return np.zeros(ratings.shape[1], np.int32)
    voters = np.bincount(ratings.indices)[ratings.indices] * np.diff(ratings.indptr)[row_numbers(ratings)]
    likes = refilled(ratings, np.where(ratings.data >= LIKED, 1, 0.2) / np.sqrt(voters))
    _, strengths, directions = svds(likes, count, tol=0.01, rng=random)
    places = directions.T * strengths
    places /= np.linalg.norm(places, axis=1, keepdims=True) + 1e-9
    jitter = random.normal(0, 1e-4, places.shape)  # k-means++ cannot choose among identical points
    return kmeans2(places + jitter, count, minit="++", rng=random)[1].astype(np.int32)
