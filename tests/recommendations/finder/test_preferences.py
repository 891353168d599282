import pytest

from games.starter import load_starter
from tests.games.factories import make_game


def scores(found):
    return {name: match.score for name, match in found.items()}


def test_asking_for_light_gives_each_step_its_share(find):
    for step, weight in enumerate([1.2, 1.5, 3.4, 4, 5]):
        make_game(f"Step {step}", weight=weight)
    found = scores(find("weight=1&quality=off"))
    assert [100 * score / found["Step 0"] for score in found.values()] == pytest.approx([100, 75, 45, 10, 0])


def test_an_unknown_weight_is_neither_a_match_nor_a_miss(find):
    for name, weight in {"Light": 1, "Unknown": None, "Heavy": 5}.items():
        make_game(name, weight=weight)
    assert list(find("weight=5")) == ["Heavy", "Unknown", "Light"]
    assert list(find("easy=on")) == ["Light", "Unknown", "Heavy"]


def test_an_unranked_game_keeps_its_weight_and_mechanics(find):
    make_game("Famous", weight=4, rank=1, average=8.5, ratings_count=50000)
    make_game("Unranked", weight=1, mechanics=["Drafting"])
    assert list(find()) == ["Famous", "Unranked"]
    assert list(find("weight=1&like=drafting")) == ["Unranked", "Famous"]


def test_likes_add_dislikes_take_away_and_further_matches_count_for_less(find):
    make_game("Both", designers=["Ann", "Bo"])
    make_game("One", designers=["Bo"])
    make_game("Neither")
    make_game("Dicey", mechanics=["Dice"])
    found = find("like=ann&like=bo&dislike=dice&quality=off")
    assert scores(found) == {"Both": 37.5, "One": 25, "Neither": 0, "Dicey": -20}
    assert found["Dicey"].explanation == "You dislike Dice (-20.0)"


def test_a_few_perfect_ratings_do_not_beat_a_well_loved_game(find):
    make_game("Friends of the designer", average=10, ratings_count=4)
    make_game("Classic", average=7.5, ratings_count=20000)
    usual = scores(find())
    assert list(usual) == ["Classic", "Friends of the designer"]
    assert find("quality=double")["Classic"].score == 2 * usual["Classic"]


def test_reasons_add_up_to_the_score_as_they_are_shown(find):
    load_starter()
    found = find("players=3&weight=2&easy=on&like=hand management&like=set collection&dislike=dice rolling")
    assert len(found) == 50
    for match in found.values():
        assert sum(round(reason.points, 1) for reason in match.reasons) == pytest.approx(match.score)
    assert list(scores(found).values()) == sorted(scores(found).values(), reverse=True)
