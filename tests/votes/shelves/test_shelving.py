import pytest
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from games.models import Game
from tests.games.factories import make_game
from votes.shelves.models import ShelfEntry
from votes.shelves.shelving import Marks, mark, marks_of, shelf_of


@pytest.fixture
def heron(db):
    return make_game("Heron")


def test_a_shelf_is_one_query_and_a_visitors_none(member, heron, django_assert_num_queries):
    otter = make_game("Otter")
    mark(member, heron.pk, owned=True)
    mark(member, otter.pk, plays=2)
    with django_assert_num_queries(1):
        shelf = shelf_of(member)
        assert not shelf_of(AnonymousUser()).marks
    assert (shelf.having("owned"), shelf.having("plays", "owned")) == ([heron.pk], [heron.pk, otter.pk])


def test_a_wish_cancels_a_lack_of_interest_and_no_marks_leave_no_row(member, heron):
    mark(member, heron.pk, not_interested=True)
    assert mark(member, heron.pk, wishlist=True) == Marks(wishlist=True)
    mark(member, heron.pk, wishlist=False)
    assert not ShelfEntry.objects.exists()


def test_a_button_changes_only_its_own_mark(client, member, heron):
    client.force_login(member)
    address = reverse("shelve", args=[heron.pk])
    client.post(address, {"owned": "true", "known": "true", "plays": 3})
    response = client.post(address, {"known": "false"}, headers={"HX-Request": "true"})
    assert "3 plays" in response.text
    for plays in ["-1", "many", "1e30"]:
        assert "Plays are" in client.post(address, {"plays": plays}, headers={"HX-Request": "true"}).text
    assert marks_of(member, heron.pk) == Marks(owned=True, plays=3)


def test_someone_elses_unlisted_game_cannot_be_shelved(client, member):
    client.force_login(member)
    game = make_game("Secret", status=Game.Status.UNLISTED)
    assert client.post(reverse("shelve", args=[game.pk]), {"owned": "true"}).status_code == 404


def test_the_shelf_opens_on_a_part_that_has_games(client, member, heron):
    client.force_login(member)
    assert "Nothing here yet" in client.get(reverse("shelf")).text
    mark(member, heron.pk, wishlist=True)
    assert "Heron" in client.get(reverse("shelf")).text
