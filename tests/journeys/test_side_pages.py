"""The pages that no journey passes through are accessible too."""

import pytest

from tests import services

PEOPLE = """
staff = User.objects.create_superuser("kim", password="a quiet evening in")
Expert.objects.create(user=staff)
library = Library.objects.create(name="The Attic", slug="attic", is_public=True, invitation="come-in")
for game in Game.objects.all()[:3]:
    library.copies.create(game=game, location="B3")
"""


@pytest.fixture(scope="module", autouse=True)
def _people(site):
    services.bgrec(site.home, "shell", "-c", PEOPLE).check_returncode()


@pytest.fixture
def staff(page):
    page.goto("/accounts/login/")
    page.get_by_label("Username").fill("kim")
    page.locator("[type=password]").fill("a quiet evening in")
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(lambda url: "login" not in url)
    return page


@pytest.fixture
def check(assert_accessible):
    def check(page, *paths, status=200, within="html"):
        for path in paths:
            assert page.goto(path).status == status, path
            assert_accessible(page, within)

    return check


def test_a_visitors_pages(page, check):
    check(page, "/accounts/login/", "/accounts/password/reset/", "/membership/join/come-in/")
    check(page, "/libraries/", "/libraries/attic/?title=nothing", "/?players=600", "/votes/", "/votes/1/")
    check(page, "/nowhere/", "/join/spent/", status=404)


def test_a_keepers_and_a_hosts_pages(staff, check, assert_accessible):
    check(staff, "/keep/attic/buy/", "/keep/attic/games/new/", "/libraries/attic/poster/")
    check(staff, "/accounts/password/change/", "/accounts/logout/")
    staff.goto("/nights/")
    staff.get_by_label("Minutes to play").fill("5")
    staff.get_by_role("button", name="Open the night").click()
    staff.get_by_text("No game fits this table").wait_for()
    assert_accessible(staff)
    check(staff, "/nights/1/settings/")


def test_what_we_add_to_the_admin(staff, check, assert_accessible):
    check(staff, "/admin/recommendations/build/", within="#dashboard")
    for rows, action, count in [
        ("games/game", "merge", 2),
        ("games/game", "mark_editions", 2),
        ("accounts/user", "make_reset_links", 1),
    ]:
        staff.goto(f"/admin/{rows}/")
        for box in staff.locator(".action-select").all()[:count]:
            box.check()
        staff.locator("[name=action]").select_option(action)
        with staff.expect_navigation():
            staff.locator("[name=index]").click()
        assert not staff.locator("#changelist").count()
        assert_accessible(staff, "#content")
