"""How much a person would enjoy playing a game, as a rating, and how much a table's least happy player would.

The feed's score will not do: it is the chance of being someone's next favourite, which is mostly fame.
"""

import numpy as np
from scipy.special import ndtri

from bgrec.shared.scale import LIKED
from recommendations.engine.advice import Advice
from recommendations.engine.affinity import TERMS
from recommendations.engine.arrays import Floats, Ints
from recommendations.engine.history import DUD, LOVED
from recommendations.engine.model import Model

# All that others at the table learn of a person's opinion, and the ratings between the steps.
SUITS = ("may not enjoy it", "should find it fine", "should like it", "should love it")
SUIT_STEPS = (DUD, LIKED, LOVED)
LIKING = SUIT_STEPS.index(LIKED) + 1
# A person's own vote counts as its step does, so that no sum of points gives their rating away.
VOTED = (5.5, 6.25, 7.25, 8.5)

# Ratings gained for each unit of affinity's "traits" term, where votes have taught the models nothing.
TRAIT_PULL = 0.25
# A little-known game is rated mostly by its fans. With this many ratings, half its lead is believed.
FANS_ONLY = 300
# The scale of real ratings' scatter around a prediction.
SCATTER = 0.7


def enjoyment(advice: Advice, games: Ints) -> Floats:
    """The person's own vote, or else the prediction. `games` ascend."""
    catalogue, history, predicted = advice.model.catalogue, advice.history, advice.predictions(games)
    ratings, unmodelled = predicted.ratings.astype(float), games[~predicted.modelled]
    if len(unmodelled):
        doubt = FANS_ONLY / (FANS_ONLY + np.nan_to_num(catalogue.facts.ratings_count[unmodelled]))
        ratings[~predicted.modelled] -= doubt * np.maximum(catalogue.scales.quality[unmodelled], 0)
        if len(history):
            ratings[~predicted.modelled] += TRAIT_PULL * advice.ranking.terms[TERMS.index("traits"), unmodelled]
    ratings = np.clip(ratings, 1, 10)
    _, places, votes = np.intersect1d(games, history.games, assume_unique=True, return_indices=True)
    ratings[places] = np.take(VOTED, suit_levels(history.ratings[votes]))
    return ratings


def suit_levels(ratings: Floats) -> Ints:
    """Places in SUITS."""
    return np.searchsorted(SUIT_STEPS, ratings, "right")


def risk(model: Model, games: Ints, strangers: Ints) -> Floats:
    """What the unluckiest of the `strangers` to each game can expect to lose because it divides opinion."""
    if not model.learned:
        return np.zeros(len(games))
    taste = model.learned.taste
    columns, count = taste.columns(games), np.maximum(strangers, 1)
    # Blom's estimate of the most extreme of so many normal draws.
    return taste.divisiveness[columns] * (columns >= 0) * ndtri((count - 0.375) / (count + 0.25))


def least(ratings: Floats) -> Floats:
    """From people × games: a soft minimum, between the lowest rating and the mean.

    Predictions err, so the person with the lowest may not be the one who suffers. If the errors have a long
    lower tail (Gumbel's), this is the expected lowest real rating, give or take a constant.
    """
    return -SCATTER * np.log(np.exp(-ratings / SCATTER).mean(axis=0))
