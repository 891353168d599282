"""One person's votes, as the models read them."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bgrec.shared.scale import DISLIKED, LIKED
from recommendations.engine.arrays import Floats, Ints, Mask

LOVED = 8
DUD = 6
# The ratings that a bare thumb stands for: about the mean of real ratings on each side of the thresholds.
THUMB_UP = 8.0
THUMB_DOWN = 4.0


def as_rating(thumb: int | None, rating: float | None) -> float:
    if rating is not None:
        return rating
    return THUMB_UP if thumb == 1 else THUMB_DOWN


def signs(ratings: Floats) -> Floats:
    """1 for up, -1 for down and 0 for neutral."""
    return (ratings >= LIKED).astype(np.float32) - (ratings <= DISLIKED)


def gain(ratings: Floats) -> Floats:
    """What recommending a game is worth to someone who goes on to give it this rating, from 0 to 1.

    Lukewarm ratings count a little, so that a site where nobody gives an 8 still has something to learn.
    """
    return np.interp(ratings, [DISLIKED, DUD, LIKED, LOVED], [0, 0.01, 0.1, 1]).astype(np.float32)


def pull(ratings: Floats) -> Floats:
    """How far a vote draws its voter towards similar games; below 0, how far it pushes them away."""
    at = [1, THUMB_DOWN, DISLIKED, DUD, LIKED, LOVED, 10]
    return np.interp(ratings, at, [-0.7, -0.5, -0.4, 0, 0.6, 1, 1.3]).astype(np.float32)


@dataclass(frozen=True)
class History:
    games: Ints
    ratings: Floats

    @classmethod
    def of(cls, ratings: Mapping[int, float]) -> "History":
        games = sorted(ratings)  # so that the order of voting can never matter
        return cls(np.array(games, np.intp), np.array([ratings[game] for game in games], np.float32))

    def __len__(self) -> int:
        return len(self.games)

    def __getitem__(self, chosen: Mask | Ints) -> "History":
        return History(self.games[chosen], self.ratings[chosen])

    @property
    def up(self) -> Mask:
        return self.ratings >= LIKED

    @property
    def down(self) -> Mask:
        return self.ratings <= DISLIKED
