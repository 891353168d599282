from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommendations.engine import likeness
from recommendations.engine.arrays import row
from recommendations.engine.facts import Entry
from recommendations.engine.traits import KINDS
from tests.recommendations.engine.planted import catalogue_of

TAGS = [(1, "mechanic", "Dice"), (2, "mechanic", "Drafting"), (3, "designer", "Anonymous"), (4, "category", "Trains")]
ids = st.integers(1, 12)
entries = st.builds(
    Entry,
    id=ids,
    name=st.sampled_from(["Go", "Éclipse"]),
    weight=st.none() | st.floats(1, 5),
    year=st.none() | st.integers(-3000, 2030),
    min_minutes=st.none() | st.integers(1, 9000),
    ratings_count=st.none() | st.integers(0, 10**5),
    description=st.sampled_from(["", "Roll the dice", "Lay the track and roll"]),
    tags=st.lists(st.integers(1, 4), unique=True),
    edition_of=st.lists(ids, max_size=2, unique=True),
)


@given(st.lists(entries, unique_by=lambda entry: entry.id), st.lists(entries, unique_by=lambda entry: entry.id))
def test_updating_some_games_gives_the_same_answers_as_reading_all_again(first, second):
    last = Entry(13)
    stepwise = catalogue_of([*first, last], TAGS).updated(2, second, TAGS)
    at_once = catalogue_of({entry.id: entry for entry in [*first, last, *second]}.values(), TAGS)
    assert stepwise.facts.name.tolist() == at_once.facts.name.tolist()
    assert stepwise.original.tolist() == at_once.original.tolist()
    for game in range(14):
        assert likeness.features_from(stepwise, game) == pytest.approx(likeness.features_from(at_once, game), abs=1e-5)


@given(st.lists(entries, min_size=1, unique_by=lambda entry: entry.id))
def test_a_patch_gives_a_new_game_the_traits_of_its_twin_and_leaves_the_others(games):
    whole, twin = catalogue_of([*games, Entry(13)], TAGS), games[0]
    newer = [*TAGS, (9, "category", "Kites")]
    patched = whole.patched(2, [replace(twin, id=15, edition_of=[])], TAGS).patched(3, [Entry(16, tags=[9])], newer)
    before, after = (each.traits.products(*row(each.traits.by_game, twin.id)) for each in (whole, patched))
    assert after[:, :14] == pytest.approx(before, abs=1e-5)
    assert after[:, 15] == pytest.approx(after[:, twin.id], abs=1e-5)
    assert not after[:, [14, 16]].any()
    assert patched.traits.products(*row(patched.traits.by_game, 16))[KINDS.index("category"), 16] == pytest.approx(1)


@given(st.lists(entries, unique_by=lambda entry: entry.id), ids)
def test_pair_features_are_finite_and_the_same_either_way_they_are_computed(games, game):
    catalogue = catalogue_of([*games, Entry(13)], TAGS)
    everyone = likeness.features_from(catalogue, game)
    assert np.isfinite(everyone).all()
    assert everyone == pytest.approx(likeness.features_of_pairs(catalogue, np.full(14, game), np.arange(14)), abs=1e-5)


def test_a_box_of_two_games_does_not_make_them_editions_of_each_other():
    catalogue = catalogue_of([Entry(1, ratings_count=9), Entry(2, ratings_count=900), Entry(3, edition_of=[1, 2])])
    assert np.flatnonzero(catalogue.with_editions([3])).tolist() == [2, 3]


def test_the_age_poll_gives_its_median():
    assert catalogue_of([Entry(1, age_poll={"6": 1, "10": 5, "8": 2, "14": 1})]).facts.poll_age[1] == 10
