from dataclasses import dataclass

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from recommendations.engine.facts import Entry
from recommendations.engine.selection import Reason, count_games, select
from recommendations.engine.traits import KINDS
from tests.recommendations.engine.planted import catalogue_of

GAMES = 200
# Every fifth game is an edition of the one before, and each run of fifty shares all of its tags.
CATALOGUE = catalogue_of(
    [
        Entry(n, f"Game {n}", tags=[4 * (n // 50) + kind for kind in range(4)], edition_of=[n - 1] * (n % 5 == 0))
        for n in range(1, GAMES)
    ],
    [(tag, KINDS[tag % 4], f"Tag {tag}") for tag in range(16)],
)


@dataclass
class Fixed:
    scores: np.ndarray

    def explain(self, games):
        return [[Reason("Given", float(self.scores[game]))] for game in games]


def ids(*arguments, **options):
    return [match.game_id for match in select(CATALOGUE, *arguments, **options)]


@given(seed=st.integers(0, 99), size=st.integers(7, 50), variety=st.sampled_from([0, 6]), every=st.booleans())
def test_pages_never_repeat_or_skip_a_game(seed, size, variety, every):
    random = np.random.default_rng(seed)
    scorers, allowed = (
        [Fixed(random.integers(0, 20, GAMES) * 1.0)],
        CATALOGUE.base_games & (random.random(GAMES) < 0.8),
    )
    options = {"variety": variety, "all_editions": every, "explain": False}
    pages = [game for start in range(0, GAMES, size) for game in ids(scorers, allowed, size, start=start, **options)]
    assert pages == ids(scorers, allowed, GAMES, **options)
    assert len(set(pages)) == len(pages) == count_games(CATALOGUE, allowed, all_editions=every)


def test_the_best_edition_stands_for_the_rest():
    scores = np.zeros(GAMES)
    scores[[4, 5, 7]] = 2, 3, 1
    assert ids([Fixed(scores)], CATALOGUE.base_games, 2) == [5, 7]


def test_variety_keeps_a_page_from_being_ten_of_a_kind():
    scores = np.zeros(GAMES)
    scores[1:15], scores[[51, 101]] = 30, 27
    assert not {51, 101} & set(ids([Fixed(scores)], CATALOGUE.base_games, 10))
    assert {51, 101} <= set(ids([Fixed(scores)], CATALOGUE.base_games, 10, variety=6))


def test_nothing_allowed_gives_nothing():
    assert ids([Fixed(np.zeros(GAMES))], np.zeros(GAMES, bool), 10, variety=6) == []
