import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.merging import merge_games
from tests.bgrec.api.conftest import Program
from tests.games.factories import make_game


def test_a_game_is_found_by_title_or_bgg_id_and_read_by_our_id(api):
    heron = make_game("Heron", bgg_id=5000, titles=["Fischreiher"], mechanics=["Drafting"], average=7, estimated=True)
    more, twin = make_game("Heron: Lakes", expands=[heron]), make_game("Herron", bgg_id=5001)
    merge_games(heron, [twin])
    assert api.ids("games/", q="fischreier") == api.ids("games/", bgg_id=5001) == api.ids("games/") == [heron.pk]
    game = api.read(f"games/{twin.pk}/")
    assert (game["id"], game["bgg_id"], game["average"]) == (heron.pk, 5000, None)
    assert (game["tags"], game["expansions"][0]["id"]) == ([{"kind": "mechanic", "name": "Drafting"}], more.pk)
    assert api.read("tags/", q="draf")["results"] == game["tags"]


def test_an_empty_site_has_empty_lists(api):
    for address in ("games/", "finder/", "feed/", "feed/welcome/", "hidden/"):
        assert api.ids(address) == []


def test_pages_follow_one_another_without_gaps(api):
    games = [make_game(f"Game {number}", ratings_count=100 - number).pk for number in range(5)]
    seen, address = [], "finder/?page_size=2"
    while address:
        page = api.get(address).json()
        seen, address = seen + [row["game"]["id"] for row in page["results"]], page["next"]
    assert (sorted(seen), page["count"]) == (games, 5)
    assert api.ids("finder/", page=4, page_size=2) == []


def test_zero_turns_a_switch_off_and_an_empty_result_says_what_to_loosen(api):
    base = make_game("Heron", min_players=2, max_players=4)
    make_game("Heron: Lakes", expands=[base])
    assert [api.read("finder/", expansions=value)["count"] for value in ("0", "1")] == [1, 2]
    assert api.read("finder/", players=9)["loosenings"][0] == {
        "label": "Any number of players",
        "query": "",
        "games": 1,
    }


def test_lists_are_those_of_the_pages_with_reasons_that_add_up(world, client):
    api, game = Program(world.owner), world.war[0]
    client.force_login(world.owner)
    for page, address, query in [
        ("/", "finder/", {"players": 3, "like": world.tag.name, "library": "club"}),
        ("/feed/", "feed/", {"discovery": 2}),
        ("/games/like/", "games/like/", {"game": [game, world.war[1]], "variety": 2}),
    ]:
        results = api.read(address, **query)["results"]
        assert results
        assert [row["game"]["id"] for row in results] == [
            card.game_id for card in client.get(page, query).context["cards"]
        ]
        for row in results:
            assert sum(reason["points"] for reason in row["reasons"]) == pytest.approx(row["score"], abs=0.01)
        counts = []
        for size in (1, 10):
            with CaptureQueriesContext(connection) as queries:
                api.read(address, page_size=size, **query)
            counts.append(len(queries))
        assert counts[0] == counts[1]

    similar = api.read(f"games/{game}/similar/")["results"]
    high, low = similar[2]["similarity"] + 1e-6, similar[6]["similarity"] - 1e-6
    within = api.ids(f"games/{game}/similar/", min_similarity=low, max_similarity=high)
    assert within == [row["game"]["id"] for row in similar[2:7]]
    assert set(api.ids(f"games/{game}/similar/", library="club")) <= world.library.game_ids()


def test_a_vote_changes_the_next_feed_and_a_pardon_lifts_a_ban(world, api):
    for game in world.war[:5]:
        api.put(f"votes/{game}/", {"rating": 9})
    best = api.read("feed/")["results"][0]
    assert best["game"]["id"] in world.war[5:]
    assert best["prediction"]["rating"] > 7
    assert world.war[0] not in api.ids("feed/welcome/")

    api.put(f"votes/{world.party[0]}/", {"thumb": -1})
    banned = api.ids("hidden/")
    assert set(banned) & set(world.party)
    assert [game["id"] for game in api.read(f"votes/{world.party[0]}/effect/")["hidden"]]
    assert api.read(f"games/{banned[0]}/")["ban"]
    api.put(f"pardons/{banned[0]}/")
    assert (api.ids("pardons/"), api.ids("hidden/")) == (banned[:1], banned[1:])
    api.delete(f"pardons/{banned[0]}/")
    assert api.ids("hidden/") == banned

    assert api.put("feed/threshold/", {"rule": "number"}).status_code == 400
    api.put("feed/threshold/", {"rule": "number", "votes": 100_000})
    assert (api.read("feed/threshold/"), api.ids("feed/")) == ({"rule": "number", "votes": 100_000}, [])
