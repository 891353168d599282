"""Each game's distinctive favourites: what its fans rate significantly higher than everyone else does."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from bgrec.shared.scale import DISLIKED, LIKED
from recommendations.engine.arrays import Floats, Ints, Rows, cells, refilled, row, row_numbers, strongest

LONGEST_LIST = 64  # so that a person's votes on one list fit in a 64-bit word
FEWEST_FANS = 3
SIGNIFICANT = 1.65  # standard errors: one-sided, at 5%
CRITICS_KEPT = 200
CHUNK = 512


@dataclass(frozen=True)
class Favourites:
    lists: Rows  # columns × columns: by how many standard errors the fans rate it higher
    # A game's critics are the people who voted it down. Bit n says how one voted on entry n of its list.
    critics: Ints  # by column, where its critics start in the two arrays below; one more marks the end
    critic_likes: Ints
    critic_dislikes: Ints


def fit_favourites(ratings: Rows, seed: int) -> Favourites:
    lists = _lists(ratings)
    random = np.random.default_rng(seed)
    downs = Rows(refilled(ratings, ratings.data <= DISLIKED).T)
    bits = np.zeros(ratings.shape[1], np.uint64)
    likes, dislikes = [], []
    for column in range(ratings.shape[1]):
        listed = row(lists, column)[0]
        critics = row(downs, column)[0][: None if len(listed) else 0]
        if len(critics) > CRITICS_KEPT:
            critics = random.choice(critics, CRITICS_KEPT, replace=False)
        bits[listed] = np.uint64(1) << np.arange(len(listed), dtype=np.uint64)
        owners, voted, rated = cells(ratings, critics)
        words = np.zeros((2, len(critics)), np.uint64)
        np.add.at(words[0], owners, bits[voted] * (rated >= LIKED))
        np.add.at(words[1], owners, bits[voted] * (rated <= DISLIKED))
        bits[listed] = 0
        # Someone who likes nothing on the list can share nobody's favourites.
        likes.append(words[0, words[0] > 0])
        dislikes.append(words[1, words[0] > 0])
    return Favourites(lists, np.cumsum([0, *map(len, likes)]), np.concatenate(likes), np.concatenate(dislikes))


def surprises_in(ratings: Rows) -> Floats:
    """For each stored rating, how far it is from what the game's mean and the person's generosity suggest."""
    people, width = row_numbers(ratings), ratings.shape[1]
    raters = np.maximum(np.bincount(ratings.indices, minlength=width), 1)
    surprises = ratings.data - (np.bincount(ratings.indices, ratings.data, width) / raters)[ratings.indices]
    return surprises - (np.bincount(people, surprises) / (np.bincount(people) + 5))[people]


def _lists(ratings: Rows) -> Rows:
    # Not plain ratings, or the fans of any game would be generous people, who rate everything higher.
    width, surprises = ratings.shape[1], surprises_in(ratings)
    surprises /= max(surprises.std(), 1e-6)
    # One product gives both totals: the real part counts the fans who voted, the imaginary sums surprises.
    totals = Rows(((1 + 1j * surprises).astype(np.complex64), ratings.indices, ratings.indptr), ratings.shape)
    fans = Rows(refilled(ratings, ratings.data >= LIKED).T)

    def chunk(start: int) -> Rows:
        shared = fans[start : start + CHUNK] @ totals
        voted = shared.data.real
        errors = shared.data.imag / np.sqrt(voted)
        keep = (voted >= FEWEST_FANS) & (errors >= SIGNIFICANT) & (row_numbers(shared) + start != shared.indices)
        return strongest(refilled(shared, errors * keep), LONGEST_LIST)

    return sparse.vstack([chunk(start) for start in range(0, width, CHUNK)], "csr")
