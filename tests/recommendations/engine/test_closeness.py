import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommendations.engine.closeness import ATTRIBUTES, NEARNESS_POINTS, bell, closeness, distances, nearness
from recommendations.engine.facts import Entry
from tests.recommendations.engine.planted import catalogue_of

TAGS = [(tag, kind, f"Tag {tag}") for tag, kind in enumerate(["mechanic", "category", "designer"] * 2, 1)]
GAMES = range(1, 5)

facts = st.fixed_dictionaries(
    {
        "weight": st.none() | st.floats(1, 5),
        "year": st.none() | st.integers(-3000, 2030),
        "max_minutes": st.none() | st.integers(1, 6000),
        "max_players": st.none() | st.integers(1, 99),
        "min_age": st.none() | st.integers(2, 21),
        "tags": st.lists(st.integers(1, len(TAGS)), unique=True),
    }
)
catalogues = st.tuples(*[facts] * len(GAMES)).map(
    lambda games: catalogue_of([Entry(game, **known) for game, known in enumerate(games, 1)], TAGS)
)
importances = st.dictionaries(st.sampled_from(ATTRIBUTES), st.integers(1, 3), min_size=1)
spans = st.lists(st.floats(-2, 2), min_size=2, max_size=2).map(sorted)


@given(spans, st.floats(0, 1), st.floats(0.1, 3))
def test_the_bell_peaks_at_one_across_the_range(span, share, importance):
    assert bell(np.interp([share], [0, 1], span), *span, importance) == pytest.approx(1)


@given(spans, st.floats(0.01, 1), st.floats(0.1, 3))
def test_the_bell_falls_evenly_on_both_sides_and_narrows_with_importance(span, gap, importance):
    low, high = span
    below, above, further = bell(np.array([low - gap, high + gap, high + 2 * gap]), low, high, importance)
    assert below == pytest.approx(above)
    assert 0 <= further < above < 1
    assert bell(np.array(high + gap), low, high, 2 * importance) < above


@given(catalogues, st.sampled_from(ATTRIBUTES))
def test_distance_is_symmetric_from_zero_to_one_and_least_to_oneself(catalogue, attribute):
    table = np.array([distances(catalogue, [game], attribute)[GAMES] for game in GAMES])
    assert table == pytest.approx(table.T, abs=1e-5)
    assert ((table >= 0) & (table <= 1)).all()
    assert (table.diagonal() <= table.min(axis=1) + 1e-5).all()


@given(catalogues, importances, st.lists(st.sampled_from(GAMES), min_size=1, unique=True))
def test_nearness_is_a_weighted_mean_whose_reasons_add_up(catalogue, weights, games):
    parts = nearness(catalogue, games, weights)
    each = [distances(catalogue, games, name)[GAMES] for name in weights]
    expected = NEARNESS_POINTS * (1 - np.average(each, axis=0, weights=list(weights.values())))
    told = [[reasons[0].points for reasons in part.explain(np.array(GAMES))] for part in parts]
    assert np.sum(told, axis=0) == pytest.approx(expected, abs=1e-3)


def test_several_games_span_a_range_and_an_unknown_value_is_never_close():
    weights = [2, 3, 2.5, 4.5, None]
    catalogue = catalogue_of(Entry(game, weight=weight) for game, weight in enumerate(weights, 1))
    (part,) = closeness(catalogue, [1, 2, 5], {"weight": 2})
    assert part.shares[1:] == pytest.approx([1, 1, 1, 0, 0], abs=0.01)
    assert distances(catalogue, [1], "weight")[5] == 1
    assert not closeness(catalogue, [5], {"weight": 2})
