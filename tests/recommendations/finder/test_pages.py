import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.games.factories import make_game, make_tag
from tests.recommendations.engine.planted import FAMILY, PARTY, WAR, two_camps
from tests.recommendations.sites import plant_games, plant_ratings, train
from votes.voting import Member, cast

pytestmark = pytest.mark.django_db


def names(response):
    return [card.name for card in response.context["cards"]]


@pytest.fixture
def voter(client, member):
    client.force_login(member)
    return Member(member)


def test_taste_is_one_more_reason_that_can_be_switched_off(client, voter):
    liked = make_game("Liked", mechanics=["Trains"], average=7, ratings_count=900)
    make_game("Alike", mechanics=["Trains"], average=7, ratings_count=900)
    for number in range(4):
        make_game(f"Other {number}", mechanics=[f"Other {number}"], average=7.1, ratings_count=900)
    cast(voter, liked.pk, thumb=1)
    with_it, without = client.get("/"), client.get("/?taste=off")
    assert names(with_it).index("Alike") < names(with_it).index("Other 0")
    assert names(without).index("Alike") > names(without).index("Other 0")
    counts = [{len(card.reasons) for card in response.context["cards"]} for response in (with_it, without)]
    assert counts == [{3}, {2}]


def test_a_game_voted_down_is_hidden_and_counted_but_found_by_title(client, voter):
    make_game("Kept")
    cast(voter, make_game("Loathed").pk, thumb=-1)
    assert names(client.get("/")) == ["Kept"]
    assert "Your thumbs down hide 1." in client.get("/").text
    for address in ("/?hidden=on", "/?title=loathed", "/search/?q=loathed"):
        assert "Loathed" in names(client.get(address))


def test_bans_hide_a_whole_kind_even_with_taste_switched_off(client, voter):
    games = plant_games()
    plant_ratings(two_camps(60))
    train()
    for game, thumb in {PARTY[0]: -1, PARTY[1]: -1, WAR[0]: 1, WAR[1]: 1}.items():
        cast(voter, games[game].pk, thumb=thumb)
    pages = [client.get(f"/?taste=off&page={page}") for page in (1, 2)]
    assert {name for page in pages for name in names(page)} == {f"Game {n}" for n in (*WAR, *FAMILY)}
    assert f"Your thumbs down hide {len(PARTY)}." in pages[0].text
    assert names(client.get(f"/?title=game {PARTY[5]}"))[0] == f"Game {PARTY[5]}"


def test_only_someone_without_votes_is_invited_to_the_welcome_screen(client, voter):
    game = make_game("Any")
    assert "New here?" in client.get("/").text
    cast(voter, game.pk, thumb=1)
    assert "New here?" not in client.get("/").text


def test_an_empty_catalogue_and_bad_values_still_give_a_page(client):
    response = client.get("/?players=many&page=x&like=%00&weight=9&must=<b>&title=\ud7ff")
    assert response.status_code == 200
    assert "Players: Give a whole number" in response.text
    assert "“&lt;b&gt;”" in response.text


def test_pages_neither_repeat_nor_skip_and_cost_no_query_a_card(client):
    def queries():
        client.get("/")
        with CaptureQueriesContext(connection) as made:
            client.get("/")
        return len(made)

    make_game("First", mechanics=["Common"])
    few = queries()
    for number in range(29):
        make_game(f"Game {number}", mechanics=["Common", f"Own {number}"])
    assert queries() == few
    assert len({*names(client.get("/")), *names(client.get("/?page=2"))}) == 30


def test_the_sidebar_keeps_what_only_the_address_holds(client):
    make_game("Any", families=["Rare <i>"], mechanics=['Say "hi"'])
    page = client.get("/?players=14&minutes=40-50&like=rare i&dislike=say hi").text
    for kept in ('"14" checked', '"40-50" checked', '"Rare &lt;i&gt;" checked', 'Dislike Say &quot;hi&quot;" checked'):
        assert kept in page


def test_search_and_suggestions_find_titles_and_tags(client):
    game = make_game("Wingspan <2>", year=2019, titles=["Flügelschlag"], designers=["Wing Commander"])
    assert names(client.get("/search/?q=flugelschlag")) == [game.name]
    assert [tag.name for tag in client.get("/search/?q=wing").context["tags"]] == ["Wing Commander"]
    link = f'<a href="{game.get_absolute_url()}">Wingspan &lt;2&gt; <small>2019</small></a>'
    assert client.get("/search/suggest/?q=wings").text == f"<ul><li>{link}</li></ul>"
    assert client.get("/search/suggest/?q=").text == ""
    assert client.get("/tags/suggest/?never=comm").text == '<option value="Wing Commander">Designer</option>'


def test_a_tag_s_page_lists_its_games_best_first_and_expansions_apart(client):
    fair = make_game("Fair", designers=["A & B"], average=6.5, ratings_count=500)
    make_game("Great", designers=["A & B"], average=8, ratings_count=500, edition_of=[fair])
    make_game("Extra", designers=["A & B"], expands=[fair])
    make_game("Unrelated")
    address = make_tag("designer", "A & B").get_absolute_url()
    assert names(client.get(address)) == ["Great", "Fair"]
    assert names(client.get(f"{address}?expansions=on")) == ["Extra"]
    assert 'href="/?must=A%20%26%20B"' in client.get(address).text
