import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from games.curation import save_tag
from games.models import Game
from games.starter import load_starter
from recommendations.engine.constraints import Interval
from recommendations.finder.constraints import LENGTHS
from recommendations.finder.fields import interval
from tests.games.factories import make_game, make_tag


@pytest.mark.parametrize("minutes", [1, 30, 31, 55, 60, 110, 121, 180, 6000])
def test_every_length_falls_in_exactly_one_offered_interval(find, minutes):
    make_game("Timed", min_minutes=minutes, max_minutes=minutes)
    assert sum(len(find(f"minutes={each}")) for each in LENGTHS) == 1


def test_several_intervals_add_up_and_go_by_the_longer_time(find):
    make_game("Filler", min_minutes=15)
    make_game("Elastic", min_minutes=30, max_minutes=110)
    make_game("Epic", max_minutes=300)
    make_game("Untimed")
    assert set(find("minutes=0-30&minutes=181-")) == {"Filler", "Epic"}


@given(st.integers(0, 9999), st.none() | st.integers(0, 9999))
def test_an_interval_reads_back_as_it_is_written(low, length):
    written = Interval(low, None if length is None else low + length)
    assert interval(str(written)) == written


@given(st.text("0123456789-– x²٣", max_size=9))
def test_any_text_is_an_ordered_interval_or_refused(text):
    try:
        low, high = interval(text)
    except ValidationError:
        return
    assert low >= 0
    assert high is None or low <= high


@pytest.fixture
def polled(db):
    polls = {"Best": [20, 5, 1], "Fine": [2, 20, 4], "Frowned": [1, 2, 30], "Unpolled": [0, 0, 1]}
    for name, votes in polls.items():
        make_game(name, min_players=1, max_players=4, player_poll={"1": votes})
    make_game("Duel", min_players=2, max_players=2, player_poll={"1": [9, 0, 0]})
    make_game("Unknown")


def test_solo_by_the_box_but_frowned_on_is_found_with_a_lower_score(find, polled):
    found = find("players=1")
    assert list(found) == ["Best", "Fine", "Unpolled", "Frowned"]
    assert "players advise against it" in found["Frowned"].explanation


def test_recommended_includes_best_and_the_box_decides_without_a_poll(find, polled):
    assert list(find("players=1&fit=recommended")) == ["Best", "Fine", "Unpolled"]
    assert list(find("players=1&fit=best")) == ["Best", "Unpolled"]


def test_a_party_larger_than_any_poll_goes_by_the_box(find):
    make_game("Werewolves", min_players=8, max_players=40)
    assert list(find("players=25&fit=best")) == ["Werewolves"]


def test_age_goes_by_the_poll_before_the_box(find):
    make_game("Small parts", min_age=14, age_poll={"8": 9, "14": 1})
    make_game("Harder than it says", min_age=6, age_poll={"12": 9})
    make_game("Box only", min_age=8)
    make_game("Unknown")
    assert set(find("age=8")) == {"Small parts", "Box only"}


def test_years_include_both_ends_and_text_lets_the_unknown_pass(find):
    make_game("Go", year=-2200, text=1)
    make_game("Novel", year=2010, text=5)
    make_game("Unknown")
    assert list(find("until=0")) == ["Go"]
    assert list(find("since=2010&until=2010")) == ["Novel"]
    assert set(find("text=2")) == {"Go", "Unknown"}


def test_must_needs_every_tag_and_never_allows_none(find):
    make_game("Both", mechanics=["Drafting"], designers=["Zoë Ärm"])
    make_game("Dicey", mechanics=["Drafting", "Dice"], designers=["Zoë Ärm"])
    make_game("One", mechanics=["Drafting"])
    assert list(find("must=drafting&must=ZOE-ARM&never=dice")) == ["Both"]


def test_a_name_stands_for_every_tag_that_has_or_had_it(find):
    make_game("By mechanic", mechanics=["Co-operative"])
    make_game("By category", categories=["Co-operative"])
    make_game("Renamed", mechanics=["Bidding"])
    tag = make_tag("mechanic", "Bidding")
    tag.name = "Auction"
    save_tag(tag)
    assert set(find("must=cooperative")) == {"By mechanic", "By category"}
    assert list(find("must=bidding")) == ["Renamed"]


def test_editions_count_as_one_and_expansions_and_retired_games_stay_out(find):
    first = make_game("First", average=7, ratings_count=900)
    make_game("Second", average=8, ratings_count=900, edition_of=[first])
    make_game("More", expands=[first])
    make_game("Gone", status=Game.Status.RETIRED)
    assert list(find()) == ["Second"]
    assert list(find("editions=on&expansions=on")) == ["Second", "First", "More"]


def test_the_starter_catalogue_answers_every_constraint(find):
    load_starter()
    assert len(find("players=4&fit=best&minutes=31-60&age=10&since=2000&text=2&never=dice rolling")) > 5


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("players=0", "from 1 to 999"),
        (f"age={'9' * 5000}", "from 1 to 120"),
        ("minutes=90-30", "ends before it starts"),
        ("minutes=long", "not a range of minutes"),
        ("fit=great", "“recommended” or “best”"),
        ("since=2020&until=2010", "2010 is before 2020"),
        ("must=dice roling", "Did you mean “Dice Rolling”?"),
        ("like=dice rolling&dislike=Dice-Rolling", "under “Like” too"),
        ("&".join(f"never={number}" for number in range(31)), "at most 30"),
        ("library=nowhere", "none at that address"),
        ("title=%00", "Null characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_value_is_named_and_the_rest_still_applies(search, query, message):
    make_game("Kept", mechanics=["Dice Rolling"], year=2020, text=1)
    make_game("Wordy", year=2020, text=5)
    found = search(f"{query}&text=1")
    (problem,) = found.form.problems
    assert message in problem
    assert [found.catalogue.name(match.game_id) for match in found.matches(9)] == ["Kept"]


def test_each_loosening_brings_as_many_games_as_it_says(search):
    for number in range(3):
        make_game(f"Long {number}", min_players=6, max_minutes=200, mechanics=["Trading"])
    make_game("Dicey", min_players=6, max_minutes=20, mechanics=["Trading", "Dice"])
    empty = search("players=6&minutes=0-30&must=trading&never=dice&page=3")
    loosenings = empty.form.loosenings()
    assert not empty.count
    assert [(each.label, each.games) for each in loosenings] == [("Any length", 3), ("Allow Dice", 1)]
    assert [search(each.query).count for each in loosenings] == [3, 1]


def test_a_library_s_expansion_extends_its_base_game(search, find, club):
    found = find("library=cafe&players=7")
    assert list(found) == ["Scythe"]
    assert "Recommended with 7 (needs Invaders from Afar)" in found["Scythe"].explanation
    scythe = found["Scythe"].game_id
    assert search("library=cafe&players=7").form.notes([scythe]) == {scythe: "Needs Invaders from Afar for 7"}
    assert search("library=cafe&players=5").form.notes([scythe]) == {}
    assert list(find("players=7")) == ["Elsewhere"]


def test_a_library_s_own_games_are_found_only_there(find, club):
    assert "Our Prototype" in find("library=cafe&players=2")
    assert list(find("library=cafe&title=prototype")) == ["Our Prototype"]
    assert "Our Prototype" not in {**find("expansions=on"), **find("title=prototype")}


def test_a_private_library_is_for_its_members(search, club, member):
    club.is_public = False
    club.save()
    stranger = search("library=cafe", member).form
    assert stranger.problems == search("library=missing", member).form.problems
    assert (stranger.constraints.at_hand, list(stranger.libraries)) == (None, [])
    club.members.add(member)
    assert search("library=cafe", member).count == 4
