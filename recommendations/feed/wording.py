"""What cards say of predictions and of other games' fans."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from recommendations.engine.advice import Advice

# With fewer votes, a prediction is little more than the game's average.
ENOUGH_VOTES = 5


class Prediction(NamedTuple):
    rating: float
    deviation: float


def predictions(advice: Advice, games: Sequence[int]) -> dict[int, str]:
    return {
        game: f"You would probably rate this {rating:.1f}, give or take {deviation:.1f}"
        for game, (rating, deviation) in predicted(advice, games).items()
    }


def predicted(advice: Advice, games: Sequence[int]) -> dict[int, Prediction]:
    """By game, for those that the models know and the person has yet to vote on."""
    if len(advice.history) < ENOUGH_VOTES:
        return {}
    unvoted = np.setdiff1d(np.array(games, np.intp), advice.history.games)
    said = advice.predictions(unvoted)
    return {
        int(game): Prediction(rating, deviation)
        for game, rating, deviation, modelled in zip(
            unvoted, said.ratings, said.deviations, said.modelled, strict=True
        )
        if modelled
    }


def flags(advice: Advice, games: Sequence[int]) -> dict[int, str]:
    """By game, for the distinctive favourites of the fans of a game that the person likes."""
    flaggers = advice.flaggers(np.array(games, np.intp))
    return {
        game: f"A favourite among fans of {advice.model.catalogue.name(flagger)}"
        for game, flagger in zip(games, flaggers, strict=True)
        if flagger
    }
