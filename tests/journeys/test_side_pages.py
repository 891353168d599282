"""States of pages that neither a journey nor a plain visit brings about are accessible too."""

import pytest

from tests import services

PEOPLE = """
User.objects.create_superuser("kim", password="a quiet evening in")
library = Library.objects.create(name="The Attic", slug="attic", is_public=True)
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


def test_empty_results(page, assert_accessible):
    for address in ["/libraries/attic/?title=nothing", "/?players=600", "/votes/"]:
        assert page.goto(address).ok
        assert_accessible(page)


def test_a_night_that_no_game_fits(staff, assert_accessible):
    staff.goto("/nights/")
    staff.get_by_label("Minutes to play").fill("5")
    staff.get_by_role("button", name="Open the night").click()
    staff.get_by_text("No game fits this table").wait_for()
    assert_accessible(staff)


def test_the_admins_actions(staff, assert_accessible):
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
        assert_accessible(staff)
