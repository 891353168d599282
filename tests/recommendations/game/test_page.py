import pytest

from games.libraries.models import Copy, Holder, Library
from games.merging import merge_games
from games.models import Game, Origin
from tests.games.factories import make_game
from tests.recommendations.engine.planted import WAR, two_camps
from tests.recommendations.pages import cards, read, words
from tests.recommendations.sites import plant_games, plant_ratings, train

pytestmark = pytest.mark.django_db


def test_a_page_shows_what_the_catalogue_knows(client):
    game = make_game(
        "Harbour",
        year=1999,
        description="<b>Ships</b> " + "sail " * 90 + "\n\nAnd sink.",
        titles=["Hafen"],
        mechanics=["Auction"],
        player_poll={"10": [0, 1, 9], "2": [1, 8, 1], "3": [8, 2, 0], "10+": [0, 0, 5]},
        age_poll={"8": 1, "10": 4},
        average=7.26,
        ratings_count=1234,
        image_url='https://example.org/"onerror="alert(1)',
    )
    make_game("Harbour Deluxe", year=2010, edition_of=[game], mechanics=["Auction"])
    make_game("Harbour: Storms", expands=[game], mechanics=["Auction"])
    make_game("Market", mechanics=["Auction"])
    page = read(client, game.get_absolute_url())
    for shown in ["<b>Ships</b>", "And sink.", "Hafen", "7.3 from 1,234 people"]:
        assert shown in words(page)
    assert [words(row) for row in page.cssselect(".poll li")] == ["2Good", "3Best", "10No", "Over 10No"]
    assert [words(tile) for tile in page.cssselect(".tile")[2:]] == [
        "Other editions Harbour Deluxe (2010)",
        "Expansions Harbour: Storms",
    ]
    assert page.cssselect(".tags a")[0].get("href") == game.tags.get().get_absolute_url()
    assert page.cssselect(".hero img")[0].keys() == ["src", "alt", "loading"]
    assert list(cards(client, game.get_absolute_url())) == ["Market"]


def test_estimates_are_marked_and_guessed_ratings_are_not_shown(client):
    origins = {"weight": Origin.ESTIMATE, "mechanic": Origin.ESTIMATE}
    game = make_game(
        "Guess", weight=2, average=7.7, ratings_count=75000, estimated=True, origins=origins, mechanics=["Dice"]
    )
    page = words(read(client, game.get_absolute_url()))
    assert "Medium-light an estimate" in page
    assert "Mechanics (estimated)" in page
    assert "7.7" not in page
    assert "75,000" not in page


def test_a_merged_game_redirects_and_a_retired_one_says_so(client):
    survivor, duplicate = make_game("Go"), make_game("Go!")
    merge_games(survivor, [duplicate])
    assert client.get(duplicate.get_absolute_url()).url == survivor.get_absolute_url()
    assert "retired" in words(read(client, make_game("Gone", status=Game.Status.RETIRED).get_absolute_url()))


@pytest.mark.parametrize("url", ["/games/{}/", "/votes/{}/", "/games/like/?game={}"])
def test_an_unlisted_game_is_seen_only_by_its_holder(client, member, url):
    game = make_game("Secret Prototype", status=Game.Status.UNLISTED)
    Holder.objects.create(game=game, user=member)
    assert "Secret" not in client.get(url.format(game.pk)).text
    assert client.get(f"/games/{game.pk}/effect/").status_code == 404
    client.force_login(member)
    assert "Secret" in client.get(url.format(game.pk)).text


def test_similar_games_can_be_limited_to_a_library_that_one_may_see(client):
    game, held, _ = (make_game(name, mechanics=["Auction"]) for name in ["Harbour", "Held", "Elsewhere"])
    for slug in ["open", "closed"]:
        Copy.objects.create(game=held, library=Library.objects.create(name=slug, slug=slug, is_public=slug == "open"))
    assert list(cards(client, f"{game.get_absolute_url()}?library=open")) == ["Held"]
    assert len(cards(client, f"{game.get_absolute_url()}?library=closed")) == 2


def test_fans_also_like_comes_from_the_ratings(client):
    games = plant_games()
    plant_ratings(two_camps())
    train()
    shown = cards(client, games[WAR[0]].get_absolute_url(), within="#fans")
    assert shown
    assert set(shown) <= {games[number].name for number in WAR[1:]}
