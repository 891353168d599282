import pytest

from tests.games.factories import make_game
from tests.recommendations.pages import cards, read, words


@pytest.fixture
def url(db):
    known = {"ratings_count": 1000, "average": 7, "min_players": 2}
    model = make_game("Model", mechanics=["Auction"], weight=2, max_players=4, **known)
    make_game("Same Rules", mechanics=["Auction"], weight=4.5, max_players=4, **known)
    make_game("Same Weight", mechanics=["Dice"], weight=2, max_players=6, **known)
    return f"/games/like/?game={model.pk}"


def test_what_matters_decides_the_order(client, url):
    assert list(cards(client, f"{url}&matters_mechanics=3&matters_weight=1")) == ["Same Rules", "Same Weight"]
    assert list(cards(client, f"{url}&matters_mechanics=1&matters_weight=3")) == ["Same Weight", "Same Rules"]


def test_closeness_adds_a_reason_and_constraints_filter(client, url):
    found = cards(client, f"{url}&close_weight=3")
    assert "Close in weight +40.0" in found["Same Weight"]
    assert "Not close in weight +0.0" in found["Same Rules"]
    assert list(cards(client, f"{url}&players=6")) == ["Same Weight"]


def test_games_are_added_and_removed_by_links_that_keep_the_search(client, url):
    offer = read(client, f"{url}&variety=2&add=same+rules").cssselect("#models .chips + .chips a")[0]
    both = f"/games/like/{offer.get('href')}"
    assert list(cards(client, both)) == ["Same Weight"]
    removal = read(client, both).cssselect(".chosen")[1].get("href")
    assert f"/games/like/{removal}" == f"{url}&variety=2"


@pytest.mark.parametrize("game", ["x", "-1", "9" * 40, "0"])
def test_an_unknown_game_is_named_as_the_problem(client, url, game):
    assert "not in the catalogue" in words(read(client, f"{url}&game={game}"))
