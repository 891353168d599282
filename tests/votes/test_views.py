import pytest

from votes.models import Vote
from votes.voting import DOWN, UP, Member, cast

HTMX = {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def _signed_in(client, member):
    client.force_login(member)


def test_htmx_gets_the_changed_ballot_and_an_event(client, game):
    response = client.post(f"/votes/{game.pk}/", {"rating": 8}, headers=HTMX)
    assert "<b>8</b>" in response.text
    assert "<html" not in response.text
    assert "voted" in response["HX-Trigger"]
    assert "Undo" not in client.post(f"/votes/{game.pk}/", {"undo": 1}, headers=HTMX).text
    assert not Vote.objects.exists()


@pytest.mark.parametrize(
    ("came_from", "goes_to"),
    [("http://testserver/?players=4", "http://testserver/?players=4"), ("https://example.org/", "/votes/")],
)
def test_a_plain_form_returns_to_its_card_on_this_site(client, game, came_from, goes_to):
    response = client.post(f"/votes/{game.pk}/", {"thumb": 1}, headers={"Referer": came_from})
    assert client.get(response.url).url == f"{goes_to}#game-{game.pk}"
    assert Vote.objects.get().thumb == UP


@pytest.mark.parametrize("said", [{}, {"thumb": "up"}, {"rating": "nan"}, {"rating": 11}])
@pytest.mark.parametrize("headers", [{}, HTMX])
def test_a_bad_vote_is_explained(client, game, said, headers):
    text = client.post(f"/votes/{game.pk}/", said, headers=headers, follow=True).text
    assert "A vote " in text or "A rating is" in text
    assert not Vote.objects.exists()


@pytest.mark.parametrize("game_id", [0, 10**30])
def test_an_unknown_game_is_not_found(client, game_id):
    assert client.post(f"/votes/{game_id}/", {"thumb": 1}).status_code == 404


def test_my_votes_are_mine_newest_first_filtered_and_paged(client, member, admin_user, games):
    cast(Member(admin_user), games[29].pk, thumb=DOWN)
    cast(Member(member), games[0].pk, thumb=DOWN)
    for game in games[1:26]:
        cast(Member(member), game.pk, thumb=UP)

    def names(**query):
        return [card.name for card in client.get("/votes/", query).context["cards"]]

    assert names(show="nonsense", page="x")[0] == "Game 25"
    assert names(page=2) == ["Game 1", "Game 0"]
    assert names(show="up", page=2) == ["Game 1"]
    assert names(show="down") == ["Game 0"]
