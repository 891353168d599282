import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommendations.engine.enjoyment import enjoyment, least
from recommendations.engine.facts import Entry
from recommendations.engine.friends import compare
from recommendations.engine.group import Mood, Person, Table
from recommendations.engine.model import Model
from tests.recommendations.engine.planted import FAMILY, PARTY, SIZE, WAR, advice, catalogue_of, trained, two_camps

BOX = {"min_players": 2, "max_players": 4, "max_minutes": 60, "weight": 2}


def world(*differences):
    """Games 1, 2, ..., alike but for `differences`. Tags 1 and 2 are mechanics."""
    entries = [Entry(game, f"Game {game}", **BOX | each) for game, each in enumerate(differences, 1)]
    return Model(catalogue_of(entries, [(1, "mechanic", "Bluffing"), (2, "mechanic", "Hexes")]))


def table(model, *votes, players=None, minutes=120, **options):
    people = [
        each if isinstance(each, Person) else Person(f"P{n}", advice(model, each)) for n, each in enumerate(votes)
    ]
    return Table(model.catalogue, people, players or len(people), minutes, model.catalogue.facts.listed, **options)


def offered(table):
    return [match.game_id for match in table.matches(SIZE)]


@pytest.fixture(scope="module")
def camps():
    return trained(two_camps(110), world(*[{}] * (SIZE - 1)).catalogue)


def test_three_wargamers_and_a_party_player_get_a_family_game(camps):
    wargamer, partygoer = dict.fromkeys(WAR[:5], 9), dict.fromkeys(PARTY[:5], 9)
    assert offered(table(camps, wargamer, wargamer, wargamer))[0] in WAR
    assert offered(table(camps, wargamer, wargamer, wargamer, partygoer | {WAR[0]: 3}))[0] in FAMILY


def test_a_game_that_all_like_beats_one_with_a_higher_mean_that_bores_one():
    seated = table(world({}, {}), *[{1: 9, 2: 7}] * 3, {1: 6, 2: 7})
    assert offered(seated) == [2, 1]
    assert seated.happiness.levels(1) == [3, 3, 3, 1]
    assert "Least to P3’s taste" in seated.matches(2)[1].explanation


def test_one_players_bans_hold_for_the_table(camps):
    critic = dict.fromkeys(WAR[:4], 2) | dict.fromkeys(PARTY[:4], 9)
    banned = set(advice(camps, critic).bans.games.tolist())
    assert banned
    assert banned <= set(offered(table(camps, {}, {})))
    assert not banned & set(offered(table(camps, {}, critic)))


def test_a_thumb_down_covers_other_editions_unless_they_have_their_own_vote():
    model = world({}, {"edition_of": [1]}, {"edition_of": [1]}, {})
    assert offered(table(model, {1: 3}, {2: 10})) == [4]
    assert offered(table(model, {1: 3, 3: 9}, {})) == [3, 4]


def test_the_number_must_play_well_and_an_expansion_can_bring_it():
    model = world(
        {},
        {"max_players": 5, "player_poll": {"5": [0, 1, 9]}},
        {},
        {"max_players": 6, "max_minutes": 90, "is_expansion": True, "expands": [3]},
    )
    assert offered(table(model, {}, players=5)) == [3]
    assert "needs Game 4" in table(model, {}, players=5).matches(1)[0].explanation
    assert offered(table(model, {}, players=5, minutes=60)) == []


def test_learning_takes_time_and_a_game_that_most_know_is_not_new():
    model, votes = (
        world({}, {"max_minutes": 45}, {"max_minutes": 45}, {"max_minutes": None}),
        ({3: 8}, {3: 8}, {2: 8}),
    )
    assert sorted(offered(table(model, *votes, minutes=60))) == [1, 2, 3]
    assert offered(table(model, *votes, minutes=60, mood=Mood.NEW)) == [2]
    assert offered(table(model, *votes, minutes=60, mood=Mood.KNOWN)) == [3, 2]


def test_a_surprise_changes_only_with_its_seed():
    model = world(*[{}] * 20)
    first, again, other = (offered(table(model, {}, {}, mood=Mood.SURPRISE, seed=[n])) for n in (1, 1, 2))
    assert first == again != other


def test_a_few_thumbs_count_on_a_site_without_ratings():
    model = world(*[{"tags": [1]}] * 3, *[{"tags": [2]}] * 3)
    hexes, bluffing = enjoyment(advice(model, {4: 8, 5: 8}), np.array([3, 6]))[::-1]
    assert hexes > bluffing


def test_points_do_not_give_a_rating_away():
    assert table(world({}), {1: 8}, {}).matches(1)[0].score == table(world({}), {1: 10}, {}).matches(1)[0].score


@given(
    st.lists(st.dictionaries(st.integers(1, SIZE - 1), st.integers(1, 10), max_size=8), min_size=2, max_size=4),
    st.sampled_from(Mood),
)
def test_reasons_add_up_and_nothing_voted_down_is_offered(camps, votes, mood):
    for match in table(camps, *votes, mood=mood).matches(8):
        assert sum(reason.points for reason in match.reasons) == pytest.approx(match.score, abs=1e-3)
        assert all(theirs.get(match.game_id, 10) > 5 for theirs in votes)


@given(st.lists(st.floats(1, 10), min_size=1, max_size=30))
def test_the_least_lies_between_the_lowest_and_the_mean(ratings):
    assert min(ratings) - 1e-9 <= least(np.array(ratings)[:, None])[0] <= np.mean(ratings) + 1e-9


def test_friends_of_one_camp_are_alike_though_they_share_no_game(camps):
    one, fellow, rival = (
        advice(camps, dict.fromkeys(liked, 9) | dict.fromkeys(disliked, 3))
        for liked, disliked in ((WAR[:3], PARTY[:3]), (WAR[3:6], PARTY[3:6]), (PARTY[:3], WAR[:3]))
    )
    assert compare(one, fellow).percent > 75 > 25 > compare(one, rival).percent
    assert compare(one, rival)[1:] == (6, 0)
    assert compare(one, advice(camps, {WAR[0]: 9})) == (None, 1, 1)


def test_without_ratings_likeness_comes_from_the_games_traits():
    model = world(*[{"tags": [1]}] * 10, *[{"tags": [2]}] * 10)
    one, fellow, rival = (advice(model, dict.fromkeys(range(first, first + 5), 8)) for first in (1, 6, 11))
    assert compare(one, fellow).percent > 75 > 25 > compare(one, rival).percent


def test_of_two_games_as_well_liked_the_one_that_divides_opinion_comes_second():
    people = [{1: 7 + 3 * (-1) ** n, 2: 7, 3: 7, 4: 7} for n in range(80)]
    entries = [Entry(game, f"Game {game}", min_players=2, max_players=4, max_minutes=30) for game in range(1, 5)]
    model = trained(people, catalogue_of(entries))
    table = Table(model.catalogue, [Person("Ada", advice(model, {}))], 4, 60, model.catalogue.mask([1, 2]))
    steady, divisive = table.matches(2)
    assert (steady.game_id, divisive.game_id) == (2, 1)
    assert "It divides opinion" in divisive.explanation
