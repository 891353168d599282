import pytest
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from games.libraries.access import libraries_visible_to
from games.libraries.keeping import library_named
from games.libraries.models import Library
from games.models import Game, Revision
from tests.games.factories import make_game


@pytest.fixture
def copy(library):
    return library.copies.create(game=make_game("Éclipse", bgg_id=5, titles=["Finsternis"]), location="B2")


@pytest.fixture
def desk(client, keeper):
    client.force_login(keeper)
    return client


def url(route, *args):
    return reverse(route, args=["attic", *args])


def test_a_library_for_members_is_hidden_from_others(library, member, keeper, admin_user):
    public = Library.objects.create(name="Café", slug="cafe", is_public=True)
    assert [*libraries_visible_to(AnonymousUser())] == [*libraries_visible_to(member)] == [public]
    library.members.add(member, keeper)
    for person in (member, keeper, admin_user):
        assert list(libraries_visible_to(person)) == [library, public]


def test_only_its_own_keepers_keep_a_library(client, library, copy, member):
    library.members.add(member)
    Library.objects.create(name="Other", slug="other").keepers.add(member)
    client.force_login(member)
    assert client.get(url("library_copies")).status_code == 404
    for address in [
        *(url(route) for route in ["library_members", "library_new_game", "library_imports"]),
        *(url(route, copy.pk) for route in ["library_copy", "library_loan"]),
        reverse("library_copy", args=["other", copy.pk]),
    ]:
        assert client.post(address, {"remove": "1"}).status_code == 404


def test_a_game_is_at_hand_until_every_copy_is_on_loan(desk, library, copy):
    other = library.copies.create(game=copy.game)
    desk.post(url("library_loan", copy.pk), {"on_loan": "true"})
    assert library.game_ids(at_hand=True) == {copy.game_id}
    response = desk.post(url("library_loan", other.pk), {"on_loan": "true"}, headers={"HX-Request": "true"})
    assert 'aria-pressed="true"' in response.text
    assert (library.game_ids(at_hand=True), library.game_ids()) == (set(), {copy.game_id})


def test_a_keeper_edits_and_removes_a_copy(desk, library, copy):
    desk.post(url("library_copy", copy.pk), {"location": "C1", "language": "French"})
    assert library.copies.values_list("location", "language").get() == ("C1", "French")
    desk.post(url("library_copy", copy.pk), {"remove": "1"})
    assert not library.copies.exists()


@pytest.mark.parametrize(("typed", "found"), [("eclipse", 1), ("finsternis", 1), ("b2", 1), ("zzz", 0)])
def test_copies_are_found_by_any_title_or_by_shelf(desk, copy, typed, found):
    assert len(desk.get(url("library_copies"), {"title": typed}).context["page"]) == found


def test_a_keeper_describes_a_game_and_fills_it_in(desk, library):
    desk.post(url("library_new_game"), {"name": "Prototype", "min_players": 2})
    game = library.copies.get().game
    assert "must be from 1 to 5" in desk.post(url("library_game", game.pk), {"name": "P", "weight": 9}).text
    desk.post(url("library_game", game.pk), {"name": "Moth", "min_players": 5, "max_players": 3})
    saved = Game.objects.values_list("name", "status", "min_players", "max_players", "revision").get()
    assert saved == ("Moth", "unlisted", 3, 5, Revision.current())


def test_giving_a_known_bgg_id_joins_the_catalogues_game_and_does_not_edit_it(desk, library, copy):
    assert desk.post(url("library_game", copy.game_id), {"name": "Mine"}).status_code == 404
    desk.post(url("library_new_game"), {"name": "Mine"})
    desk.post(url("library_game", Game.objects.get(name="Mine").pk), {"name": "Mine", "bgg_id": 5})
    assert [each.game for each in library.copies.all()] == [copy.game] * 2
    assert Game.catalogued().get().name == "Éclipse"


def test_members_join_by_a_link_until_it_is_replaced(client, library, member, keeper):
    link = reverse("library_invitation", args=[library.invitation])
    client.force_login(member)
    assert "Join" in client.get(link).text
    assert not library.members.exists()
    assert "You are a member" in client.post(link, follow=True).text
    client.force_login(keeper)
    client.post(url("library_members"), {"remove": "ada"})
    assert not library.members.exists()
    client.post(url("library_members"), {"renew": "1"})
    assert client.post(link).status_code == 404


def test_a_member_leaves(client, library, member):
    library.members.add(member)
    client.force_login(member)
    client.post(url("leave_library"))
    assert not library.members.exists()


def test_a_name_finds_its_library_in_any_case_and_slugs_do_not_clash(db):
    first = library_named("Café Été")
    assert library_named("CAFÉ  ÉTÉ") == first
    assert (library_named("Café: été").slug, first.is_public) == ("café-été-2", False)
