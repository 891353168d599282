import pytest
from django.apps import apps
from django.test import Client

from bgrec.accounts.models import Session, User
from games.importing.records import GameRecord
from games.libraries.unlisted import find_or_keep
from games.models import Game, Origin
from recommendations.live import live_model
from recommendations.nights import hosting
from recommendations.training.crowd import read_crowd
from recommendations.training.schedule import site_inputs
from tests.world import PASSWORD, PRIVATE, make_world
from votes.shelves.shelving import mark


def delete(user, password=PASSWORD):
    browser = Client()
    browser.force_login(user)
    return browser.post("/accounts/delete/", {"password": password}, follow=True)


def exists(user):
    return User.objects.filter(pk=user.pk).exists()


def whole_database():
    return repr([list(model._base_manager.values_list()) for model in apps.get_models()])


def own_game(user, name):
    return find_or_keep(user, [GameRecord(None, name, Origin.ESTIMATE)])[0]


def test_all_that_is_theirs_goes_and_what_is_other_peoples_stays(db):
    world = make_world()
    owner, words = world.owner, [PRIVATE["owner"], PRIVATE["night"], "1>owner", "owner@example.org"]
    night = hosting.open_night(world.keeper, source="shelves")
    hosting.join(night, owner)
    mark(owner, played := own_game(owner, "Home-made"), owned=True)
    hosting.choose(night, played)
    Client().force_login(owner)
    Client().force_login(world.keeper)
    inputs, width, copies = site_inputs(), len(live_model().catalogue), world.library.copies.count()
    crowd = read_crowd(width)
    assert all(word in whole_database() for word in words)

    assert "are deleted" in delete(owner).text
    assert not [word for word in words if word in whole_database()]
    assert PRIVATE["owner"] not in live_model().catalogue.name(world.unlisted.pk)
    assert [each.user for each in Session.objects.all()] == [world.keeper]
    assert site_inputs() != inputs
    assert read_crowd(width).members == crowd.members - 1

    revision = night.revision
    night.refresh_from_db()
    assert (night.players.count(), night.chosen.name, night.revision) == (1, "Home-made", revision + 1)
    assert world.library.copies.count() == copies
    for user in (world.keeper, world.expert):
        delete(user)
        assert not exists(user)
    assert world.library.copies.count() == copies


def test_it_takes_the_password_and_allows_few_guesses(member):
    assert "not your password" in delete(member, "a guess").text
    assert 429 in {delete(member, "a guess").status_code for _ in range(10)}
    assert exists(member)


@pytest.mark.parametrize("other", [{"is_staff": True}, {"is_staff": True, "is_superuser": True, "is_active": False}])
def test_the_last_who_can_run_the_site_stays_until_there_is_another(db, other):
    boss = User.objects.create_superuser("boss", password=PASSWORD)
    User.objects.create_user("other", **other)
    assert "Nobody else runs this site" in delete(boss).text
    assert exists(boss)
    User.objects.create_superuser("heir")
    delete(boss)
    assert not exists(boss)


def test_the_admin_erases_as_thoroughly_but_never_oneself(admin_client, admin_user, member):
    game, url = own_game(member, "Diary"), "/admin/accounts/user/"
    everyone = {"action": "delete_selected", "post": "yes", "_selected_action": [admin_user.pk, member.pk]}
    assert admin_client.post(url, everyone).status_code == 403
    admin_client.post(f"{url}{member.pk}/delete/", {"post": "yes"})
    assert list(User.objects.all()) == [admin_user]
    assert Game.objects.get(pk=game).name != "Diary"


def test_staff_who_delete_a_member_see_counts_and_nothing_private(db, client):
    world = make_world()
    client.force_login(world.staff)
    page = client.get(f"/admin/accounts/user/{world.owner.pk}/delete/").text
    assert f"Votes: {world.owner.votes.count()}" in page
    assert not [word for word in PRIVATE.values() if word in page]
