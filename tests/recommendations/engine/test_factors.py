from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse

from recommendations.engine.factors import fit_factors

GAMES, NOISE = 60, 0.5
CAMP = np.where(np.arange(GAMES) % 2, 1, -1)
QUALITY = np.linspace(5, 7, GAMES)
SHOWN, HIDDEN = np.arange(20), np.arange(20, GAMES)
NOTHING = np.array([], int), np.array([])


def opinions(people, seed):
    """Everyone leans toward one of two camps of games, and is more or less generous."""
    random = np.random.default_rng(seed)
    lean, bias = random.normal(0, 0.8, (2, people, 1))
    return np.clip(QUALITY + bias + lean * CAMP + random.normal(0, NOISE, (people, GAMES)), 1, 10)


@pytest.fixture(scope="module")
def ratings():
    """One more game than `opinions` has, which nobody has rated."""
    rated = opinions(600, seed=0) * (np.random.default_rng(1).random((600, GAMES)) < 0.3)
    return sparse.csr_array(np.column_stack([rated, np.zeros(600)]))


@pytest.fixture(scope="module")
def factors(ratings):
    return fit_factors(ratings)


def errors_and_deviations(factors):
    strangers = [(factors.fold_in(SHOWN, row[SHOWN]), row[HIDDEN]) for row in opinions(200, seed=2)]
    errors = [factors.predict(person, HIDDEN) - truth for person, truth in strangers]
    return np.array(errors), np.array([factors.deviation(person, HIDDEN) for person, _ in strangers])


def test_strangers_are_predicted_nearly_as_well_as_the_noise_allows(factors):
    assert errors_and_deviations(factors)[0].std() < 1.12 * NOISE


def test_deviations_cover_the_share_of_ratings_that_they_should(factors):
    errors, deviations = errors_and_deviations(factors)
    assert np.mean(abs(errors) < deviations) == pytest.approx(0.68, abs=0.04)


def test_we_are_less_sure_of_a_new_person_and_of_an_unrated_game(factors):
    regular, newcomer = factors.fold_in(SHOWN, QUALITY[SHOWN]), factors.fold_in(*NOTHING)
    assert (factors.deviation(newcomer) > factors.deviation(regular)).all()
    assert factors.deviation(regular).argmax() == GAMES


def test_a_generous_person_is_expected_to_be_generous_to_an_unrated_game(factors):
    harsh, generous = (factors.fold_in(SHOWN, QUALITY[SHOWN] + step) for step in (-1, 1))
    assert factors.predict(generous)[GAMES] - factors.predict(harsh)[GAMES] > 1.5


def test_games_of_a_camp_are_alike_and_an_unrated_game_is_like_none(factors):
    vectors = factors.unit_vectors()
    assert (vectors[:GAMES] @ vectors[1] * CAMP > 0.5).all()
    assert not vectors[GAMES].any()


def test_people_are_alike_by_taste_and_not_by_generosity(factors):
    fan, harsh_fan, rival = (
        factors.fold_in(SHOWN, (QUALITY + lean * CAMP + bias)[SHOWN]) for lean, bias in [(1, 1), (1, -2), (-1, 1)]
    )
    assert factors.likeness(fan, harsh_fan) > 0.9
    assert factors.likeness(fan, rival) < -0.9
    assert factors.likeness(fan, factors.fold_in(*NOTHING)) == 0


@pytest.mark.parametrize("rows", [np.zeros((0, 3)), [[0, 0, 7]], [[1, 0, 7], [0, 0, 8]]])
def test_thinly_rated_games_stay_near_their_average_elsewhere(rows):
    factors = fit_factors(sparse.csr_array(rows), prior_means=np.array([8.5, 5.5, np.nan]))
    assert factors.predict(factors.fold_in(*NOTHING)) == pytest.approx([8.5, 5.5, 7], abs=1.5)


def test_ratings_that_are_all_the_same_are_predicted(ratings):
    factors = fit_factors((ratings > 0) * 9.0)
    assert factors.predict(factors.fold_in(SHOWN, np.full(20, 9))) == pytest.approx(9, abs=0.15)


def test_the_same_seed_gives_the_same_fit(ratings, factors):
    np.testing.assert_equal(astuple(fit_factors(ratings)), astuple(factors))


@settings(derandomize=True, deadline=None, max_examples=30)
@given(arrays(int, st.tuples(st.integers(0, 8), st.integers(0, 8)), elements=st.integers(0, 10)))
def test_any_ratings_give_a_finite_single_precision_fit(rows):
    factors = fit_factors(sparse.csr_array(rows))
    assert all(np.isfinite(part).all() and part.dtype == np.float32 for part in astuple(factors)[:-1])
    assert (factors.deviation(factors.fold_in(*NOTHING)) > 0).all()
