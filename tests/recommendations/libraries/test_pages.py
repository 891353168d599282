import pytest

from games.libraries.models import Library
from recommendations.engine.stocking import FEWEST_MEMBERS
from tests.games.factories import make_game
from votes.voting import Member, cast


@pytest.fixture
def cafe(member):
    cafe = Library.objects.create(name="Café Meeple", slug="café", is_public=True)
    cafe.keepers.add(member)
    harbour = make_game("Harbour", min_players=2, max_players=4, max_minutes=45, mechanics=["Trading"])
    summit = make_game("Summit", min_players=2, max_players=6, max_minutes=120)
    cafe.copies.create(game=harbour, location="B3", language="German")
    cafe.copies.create(game=harbour, location="B4", on_loan=True)
    cafe.copies.create(game=summit, location="C1", on_loan=True)
    cafe.copies.create(game=make_game("Our Prototype", status="unlisted"))
    make_game("Elsewhere", min_players=2, max_players=9, max_minutes=30, mechanics=["Trading"])
    return cafe


def notes(client, url):
    return {card.name: card.note for card in client.get(url).context["cards"]}


def test_a_visitor_finds_what_fits_and_where_it_stands(client, cafe):
    assert notes(client, "/libraries/café/?players=3&minutes=0-60") == {"Harbour": "B3, German · 1 of 2 on loan"}
    assert notes(client, "/libraries/café/?players=6") == {"Summit": "Out on loan · C1"}
    assert [step.label for step in client.get("/libraries/café/?players=9").context["loosenings"]] == [
        "Any number of players"
    ]


def test_an_expansion_on_loan_seats_nobody(client, cafe):
    more = make_game("More Boats", is_expansion=True, min_players=2, max_players=8)
    more.expands.add(cafe.copies.get(location="B3").game)
    cafe.copies.create(game=more)
    cafe.copies.create(game=more, on_loan=True)
    assert list(notes(client, "/libraries/café/?players=8")) == ["Harbour"]
    more.copies.update(on_loan=True)
    assert not notes(client, "/libraries/café/?players=8")


def test_a_title_is_looked_for_only_here_even_if_the_catalogue_lacks_it(client, cafe):
    assert list(notes(client, "/libraries/café/?title=prototype")) == ["Our Prototype"]
    assert "Not on these shelves" in client.get("/libraries/café/?title=elsewhere&library=").text


def test_a_members_library_does_not_exist_for_others(client, cafe, member):
    Library.objects.update(is_public=False)
    assert "Meeple" not in client.get("/libraries/").text
    assert {client.get(f"/libraries/café/{page}").status_code for page in ("", "poster/")} == {404}
    client.force_login(member)
    assert "3 games" in client.get("/libraries/").text


def test_the_poster_carries_the_public_address(client, cafe, settings):
    settings.SITE_URL = "https://games.example"
    poster = client.get("/libraries/café/poster/").text
    assert "https://games.example/libraries/caf%C3%A9/" in poster
    assert 'class="qr"' in poster


def test_only_keepers_are_told_what_to_buy(client, cafe, django_user_model):
    client.force_login(cafe.members.create(username="ben"))
    assert client.get("/keep/café/buy/").status_code == 404


def test_members_tastes_decide_only_once_there_are_enough_to_hide_among(client, cafe, member):
    liked = make_game("Trench", mechanics=["Hexes"])
    make_game("Salient", mechanics=["Hexes"])
    elsewhere = client.get("/search/?q=elsewhere").context["cards"][0].game_id
    client.force_login(member)
    for number in range(FEWEST_MEMBERS):
        suggested = notes(client, "/keep/café/buy/")
        assert next(iter(suggested)) == "Elsewhere"
        assert not any("members" in note for note in suggested.values())
        voter = Member(cafe.members.create(username=f"m{number}"))
        cast(voter, liked.pk, thumb=1)
        cast(voter, elsewhere, thumb=-1)
    suggested = notes(client, "/keep/café/buy/")
    assert list(suggested)[2:] == ["Elsewhere"]
    assert suggested["Salient"] == "A likely favourite of most members"


def test_gaps_name_what_the_shelves_are_short_of(client, cafe, member):
    client.force_login(member)
    gaps = client.get("/keep/café/buy/").context["gaps"]
    assert [gap.stock.games for gap in gaps["Players"]] == [0, 2, 2, 2, 1, 1, 0, 0]
    assert [gap.label for gap in gaps["Length"] if gap.stock.is_short] == ["Up to 30 min"]
