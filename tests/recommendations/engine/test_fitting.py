from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommendations.engine.arrays import Rows, strongest, top
from recommendations.engine.evaluation import Quality
from recommendations.engine.listwise import Lesson, fit_listwise
from recommendations.engine.neighbours import NEIGHBOURS, fit_neighbours
from recommendations.engine.network import fit_network
from tests.recommendations.engine.planted import PARTY, WAR, matrix, two_camps


@given(st.lists(st.integers(-3, 3)), st.integers(0, 12))
def test_top_is_a_stable_sort(values, count):
    assert top(np.array(values, float), count).tolist() == sorted(range(len(values)), key=lambda n: -values[n])[:count]


@given(st.integers(0, 99), st.integers(1, 6))
def test_strongest_keeps_the_greatest_of_each_row(seed, count):
    dense = np.random.default_rng(seed).random((4, 7), np.float32).round(1)
    assert (np.sort(strongest(Rows(dense), count).toarray())[:, -count:] == np.sort(dense)[:, -count:]).all()
    assert np.diff(strongest(Rows(dense), count).indptr).max() <= count


@pytest.mark.parametrize("sampled", [False, True])
def test_the_listwise_fit_recovers_planted_weights(sampled):
    random, planted, lessons = np.random.default_rng(0), np.array([1.5, -0.7, 0]), []
    for _ in range(400):
        features = random.normal(size=(3, 600))
        odds = np.exp(planted @ features)
        lesson = Lesson(features, random.multinomial(5, odds / odds.sum()) * 1.0, np.zeros(600))
        lessons.append(lesson.sampled(np.array([1, 0, 0]), random) if sampled else lesson)
    assert fit_listwise(lessons, np.zeros(3), 0.1) == pytest.approx(planted, abs=0.08)


def test_the_networks_credit_is_what_leaving_a_vote_out_changes():
    network = fit_network(matrix(two_camps()), 0)
    columns, ratings, even = np.array([1, 2, 25]), np.array([9, 8, 3], np.float32), np.full(61, 1 / 61)
    credit = network.credit(columns, ratings, np.arange(61), even)
    for vote in range(3):
        fall = network.logits(columns, ratings) - network.logits(np.delete(columns, vote), np.delete(ratings, vote))
        assert credit[vote] == pytest.approx(fall - fall.mean(), abs=1e-3)


def test_neighbours_are_of_one_camp_and_stay_sparse():
    neighbours = fit_neighbours(matrix(two_camps())).toarray()
    assert set(top(neighbours[WAR[0]], 5)) <= set(WAR)
    assert not neighbours[WAR[0], PARTY].any()
    crowded = Rows(9 * (np.random.default_rng(0).random((50, 700)) < 0.5).astype(np.float32))
    assert np.diff(fit_neighbours(crowded).indptr).max() == NEIGHBOURS


def test_only_a_loss_beyond_chance_is_clearly_worse():
    good = Quality(700, 0.32, 0.17, 0.01, recall=0.4, duds=0.1, rmse=1.1, coverage=0.3, novelty=2)
    assert not replace(good, ndcg=0.30).clearly_worse(good)
    assert not replace(good, ndcg=0.16, most_liked_ndcg=0.08).clearly_worse(good)
    assert not replace(good, ndcg=0.15, margin=0.1).clearly_worse(good)
    assert replace(good, ndcg=0.18).clearly_worse(good)
    assert replace(good, ndcg=0.10).clearly_worse(None)
