import pytest

from tests.games.factories import make_game
from votes.imports.matching import match_titles


@pytest.fixture
def names(db):
    games = [
        make_game("Heron", year=2019, ratings_count=9000, titles=["Fischreiher"]),
        make_game("Heron Junior", ratings_count=300, titles=["Heron"]),
        make_game("Towers", year=2000, ratings_count=5000),
        make_game("Towers!", year=2016, ratings_count=4000),
        make_game("Dash", ratings_count=40),
        make_game("Dash: Full Throttle", ratings_count=8000),
        make_game("Moth: The Board Game"),
    ]
    return {game.pk: game.name for game in games}


@pytest.mark.parametrize(
    ("title", "year", "name"),
    [
        ("FISCHREIHER", None, "Heron"),
        ("heron", None, "Heron"),
        ("dash full throttle", None, "Dash: Full Throttle"),
        ("towers", 2016, "Towers!"),
        ("Moth", None, "Moth: The Board Game"),
    ],
)
def test_a_clear_title_is_matched(names, title, year, name):
    assert names[match_titles([(title, year)])[0].game_id] == name


@pytest.mark.parametrize(
    ("title", "year", "offered"),
    [
        ("Herno", None, "Heron"),
        ("Heron", 1980, "Heron"),
        ("Heron der Film", None, "Heron"),
        ("Towers", None, "Towers!"),
        ("Dash", None, "Dash: Full Throttle"),
    ],
)
def test_a_doubtful_title_is_offered_with_candidates(names, title, year, offered):
    (match,) = match_titles([(title, year)])
    assert match.game_id is None
    assert offered in [names[pk] for pk in match.candidates]


def test_a_match_over_a_namesake_says_so(names):
    assert "best known" in match_titles([("Heron", None)])[0].note
