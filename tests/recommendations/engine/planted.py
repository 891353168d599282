"""Small worlds whose right answers are known. The games' attributes say nothing unless a test adds them."""

import numpy as np

from recommendations.engine.advice import Advice
from recommendations.engine.arrays import Rows
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.facts import Entry
from recommendations.engine.feed import Wishes, feed
from recommendations.engine.history import History
from recommendations.engine.learning import Crowd, learn
from recommendations.engine.model import Model

WAR, PARTY, FAMILY = range(1, 21), range(21, 41), range(41, 61)
SIZE = 61


def catalogue_of(entries, tags=()):
    return Catalogue.empty().updated(1, list(entries), list(tags))


def plain_catalogue():
    return catalogue_of(Entry(game, f"Game {game}") for game in range(1, SIZE))


def camp(people, *tastes, share=0.5, noise=0.7, seed=0):
    """People who each rate a random share of the games in `tastes`: pairs of games and their mean rating."""
    random = np.random.default_rng([seed, people, *(games[0] for games, _ in tastes)])
    means = {game: mean for games, mean in tastes for game in games}
    return [
        {
            game: float(np.clip(round(mean + random.normal(0, noise)), 1, 10))
            for game, mean in means.items()
            if random.random() < share
        }
        for _ in range(people)
    ]


def matrix(people, width=SIZE):
    dense = np.zeros((len(people), width), np.float32)
    for row, votes in zip(dense, people, strict=True):
        row[list(votes)] = list(votes.values())
    return Rows(dense)


def trained(people, catalogue=None):
    catalogue = catalogue or plain_catalogue()
    learned, _ = learn(catalogue, Crowd(matrix(people, len(catalogue)), 0), 0, lambda *_: None)
    return Model(catalogue, learned)


def two_camps(people=40):
    """Wargamers and party players, who can't stand each other's games and both find family games fine."""
    return [*camp(people, (WAR, 9), (PARTY, 3), (FAMILY, 7)), *camp(people, (PARTY, 9), (WAR, 3), (FAMILY, 7))]


def advice(model, votes, **options):
    return Advice(model, History.of(votes), **options)


def matches(model, votes, count=10, wishes=None, **options):
    return feed(advice(model, votes, **options), model.catalogue.base_games, wishes or Wishes(), count)


def offered(*arguments, **options):
    return [match.game_id for match in matches(*arguments, **options)]


def banned(model, votes, **options):
    return set(advice(model, votes, **options).bans.games.tolist())
