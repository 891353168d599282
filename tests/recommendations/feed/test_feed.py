import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game
from recommendations.choices import pardons_of, threshold_of
from tests.games.factories import make_game
from tests.recommendations.pages import HTMX, cards, names, read, vote, words
from votes.models import Vote
from votes.shelves.shelving import mark
from votes.voting import Member


@pytest.fixture
def liked(db):
    return make_game("Liked", mechanics=["Auction"], ratings_count=900, average=7.5)


def test_a_vote_changes_the_very_next_page(client, club):
    vote(client, club.war[:2], rating=9)
    first = cards(client, "/feed/")
    assert set(list(first)[:10]) <= names(club.war[2:])
    assert "Because you loved Game" in next(iter(first.values()))
    assert "A favourite among fans" not in next(iter(first.values()))  # It would repeat the reason.
    assert not any("probably rate" in card for card in first.values())

    vote(client, club.war[:2], rating=2)
    vote(client, club.party[:3], rating=9)
    second = cards(client, "/feed/")
    assert set(list(second)[:10]) <= names(club.party[3:])
    assert "You would probably rate this" in next(iter(second.values()))


def test_a_card_names_the_fans_of_a_game_that_its_reason_leaves_out(client, club):
    vote(client, club.war[:6], rating=9)
    assert any("A favourite among fans of Game" in card for card in cards(client, "/feed/").values())


def test_pages_neither_repeat_nor_skip_and_cost_the_same_queries(signed_in, liked):
    others = [make_game(f"Other {n}", mechanics=["Auction"], ratings_count=100 + n) for n in range(26)]
    vote(signed_in, [liked], thumb=1)
    signed_in.get("/feed/")
    with CaptureQueriesContext(connection) as long:
        first = cards(signed_in, "/feed/")
    with CaptureQueriesContext(connection) as short:
        second = cards(signed_in, "/feed/?page=2")
    assert sorted([*first, *second]) == sorted(names(others))
    assert len(long) == len(short)


def test_a_newcomer_is_led_to_varied_games_and_counted_towards_five(anyone):
    wars = [make_game(f"War {n}", types=["Wargame"], ratings_count=9000 - n) for n in range(20)]
    party = make_game("Party", types=["Party"], ratings_count=4000)
    make_game("War 0 Deluxe", types=["Wargame"], ratings_count=8999, edition_of=[wars[0]])
    assert anyone.get("/feed/").url == "/welcome/"
    first = cards(anyone, "/welcome/")
    assert list(first)[:2] == ["War 0", "Party"]
    assert "War 0 Deluxe" not in first

    others = read(anyone, "/welcome/").cssselect(".more .button")[0].get("href")
    vote(anyone, wars[:4], thumb=1)
    assert "4 of 5 votes" in words(read(anyone, "/welcome/progress/"))
    second = cards(anyone, f"/welcome/{others}")
    assert {*first, *second} == names([*wars, party])
    assert not names(wars[:4]) & set(second)
    vote(anyone, [party], thumb=-1)
    assert "See my feed" in words(read(anyone, "/welcome/progress/"))


def test_the_shelf_limits_the_feed(signed_in, member, liked):
    kept, unplayed, played, wished, stranger = map(make_game, ["Kept", "Unplayed", "Played", "Wished", "New"])
    own = make_game("Prototype", status=Game.Status.UNLISTED)
    make_game("More Kept", expands=[kept])
    make_game("More New", expands=[stranger])
    vote(signed_in, [liked, kept], thumb=1)
    for game in (kept, unplayed, own):
        mark(member, game.pk, owned=True)
    mark(member, played.pk, owned=True, plays=2)
    mark(member, wished.pk, wishlist=True)
    expected = {
        "": {"Wished", "New"},
        "owned=on": {"Wished", "New", "Unplayed", "Played"},
        "show=again": {"Liked", "Kept"},
        "show=favourites": {"Kept"},
        "show=unplayed": {"Unplayed", "Prototype"},
        "show=wishlist": {"Wished"},
        "show=expansions": {"More Kept"},
    }
    assert {query: set(cards(signed_in, f"/feed/?{query}")) for query in expected} == expected


@pytest.mark.parametrize("choice", ["known", "not_interested"])
def test_a_dismissal_removes_a_game_without_a_vote_and_can_be_undone(signed_in, liked, choice):
    game = make_game("Dismissed")
    make_game("Dismissed Again", edition_of=[game])
    vote(signed_in, [liked], thumb=1)
    url = f"/games/{game.pk}/dismiss/"
    assert "Undo" in signed_in.post(url, {"choice": choice}, headers=HTMX).text
    assert not cards(signed_in, "/feed/")
    assert list(cards(signed_in, f"/hidden/?show={choice}")) == ["Dismissed"]
    assert Vote.objects.count() == 1
    assert signed_in.post(url, {"choice": "perhaps"}).status_code == 400
    signed_in.post(url, {"choice": "undo"})
    assert len(cards(signed_in, "/feed/")) == 1


def test_the_threshold_is_saved_and_an_empty_feed_says_so(anyone, liked):
    make_game("Classic", ratings_count=5000, average=8)
    make_game("Untried", ratings_count=3, average=8)
    vote(anyone, [liked], thumb=1)

    def feed_with(**threshold):
        assert anyone.post("/feed/threshold/", threshold).url == "/feed/"
        return set(cards(anyone, "/feed/"))

    assert feed_with(rule="number", votes=15) == {"Classic"}
    assert feed_with(rule="untested") == {"Untried"}
    assert feed_with(rule="number", votes=0) == feed_with(rule="automatic") == {"Classic", "Untried"}
    assert not feed_with(rule="number", votes=99_999)
    assert "Without it there would be 2 games" in words(read(anyone, "/feed/"))
    assert "Say how many" in anyone.post("/feed/threshold/", {"rule": "number"}).text
    assert "from 0 to" in anyone.post("/feed/threshold/", {"rule": "number", "votes": -1}).text


def test_a_visitor_keeps_their_choices_on_signing_in(client, member, liked):
    client.post("/feed/threshold/", {"rule": "number", "votes": 0})
    client.post(f"/games/{liked.pk}/pardon/", {"choice": "show"})
    client.force_login(member)
    assert (threshold_of(Member(member)), pardons_of(Member(member))) == (0, [liked.pk])


def test_hidden_gems_put_the_famous_last(signed_in, liked):
    make_game("Famous", ratings_count=90_000, average=7.6)
    make_game("Gem", ratings_count=800, average=7.6)
    vote(signed_in, [liked], thumb=1)
    assert list(cards(signed_in, "/feed/")) == ["Famous", "Gem"]
    assert list(cards(signed_in, "/feed/?discovery=4")) == ["Gem", "Famous"]


def test_constraints_filter_and_an_empty_feed_says_what_to_loosen(signed_in, liked):
    make_game("Duel", min_players=2, max_players=2)
    make_game("Crowd", min_players=4, max_players=8)
    vote(signed_in, [liked], thumb=1)
    assert list(cards(signed_in, "/feed/?players=2")) == ["Duel"]
    assert "Any number of players 2 games" in words(read(signed_in, "/feed/?players=3"))
    assert len(cards(signed_in, "/feed/?show=nonsense&discovery=9&page=x")) == 2


@pytest.mark.parametrize("url", ["/welcome/", "/hidden/", "/taste/", "/feed/?show=expansions", "/games/like/"])
def test_an_empty_site_has_pages(anyone, url):
    assert read(anyone, url).cssselect("h1")
