"""Which pairs would teach the most."""

import numpy as np

from recommendations.engine.arrays import Floats, Ints
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.experts.pairs import Pairs
from recommendations.engine.experts.regressor import Scaling

MOST_GAMES = 400
# Each game is paired with this many of its nearest, and as many others at random.
PARTNERS = 6
# Before any rating, each weight is as uncertain as it would be after this many.
PRIOR_RATINGS = 10
# Each time that a game is asked about, its other pairs lose this share of their worth. Repeats are dull.
TEDIUM = 0.1


def possible_pairs(catalogue: Catalogue, games: Ints, random: np.random.Generator) -> Pairs:
    """Near pairs, which fill lists of similar games, and far ones, which show what to keep out of them."""
    games = random.permutation(games)[:MOST_GAMES]
    nearness = catalogue.traits.likenesses(games, games)
    np.fill_diagonal(nearness, -1)
    orders = (np.argsort(keys, axis=1)[:, :PARTNERS] for keys in (-nearness, random.random(nearness.shape)))
    partners = np.hstack(list(orders))
    enjoyed, suggested = np.unique([games.repeat(partners.shape[1]), games[partners.ravel()]], axis=1)
    distinct = catalogue.original[enjoyed] != catalogue.original[suggested]
    return Pairs.of(catalogue, enjoyed[distinct], suggested[distinct])


def most_telling(possible: Pairs, rated: Pairs, count: int) -> Ints:
    """Places in `possible`, best first.

    Each is the pair whose answer would most shrink a linear model's uncertainty over all the possible pairs,
    given those rated and those before it. That does not depend on the answers, so a queue stays good.
    """
    if not len(possible):
        return np.empty(0, int)
    scaling = Scaling.of(possible.features)
    inputs, seen = (scaling.apply(pairs.features).astype(float) for pairs in (possible, rated))
    # Each row is the change in the weights that its pair's answer would bring.
    pulls = inputs @ np.linalg.inv(seen.T @ seen + PRIOR_RATINGS * np.eye(inputs.shape[1]))
    effects = pulls @ (inputs.T @ inputs)
    appeal = np.ones(len(possible))
    chosen: list[int] = []
    for _ in range(min(count, len(possible))):
        doubts = 1 + _row_products(pulls, inputs)
        worth = appeal * _row_products(pulls, effects) / doubts
        worth[chosen] = -np.inf
        chosen.append(best := int(worth.argmax()))
        overlaps = (inputs @ pulls[best] / doubts[best])[:, None]
        pulls -= overlaps * pulls[best]
        effects -= overlaps * effects[best]
        for game in (possible.enjoyed[best], possible.suggested[best]):
            appeal[(possible.enjoyed == game) | (possible.suggested == game)] *= 1 - TEDIUM
    return np.array(chosen)


def _row_products(first: Floats, second: Floats) -> Floats:
    return np.einsum("ij,ij->i", first, second)
