import pytest
from playwright.sync_api import expect

from tests import services
from tests.journeys.test_voting import sign_up

FOLLOWS = {"timeout": 15_000}


@pytest.fixture(autouse=True)
def _library(site, tmp_path):
    titles = tmp_path / "games.txt"
    titles.write_text("Carcassonne\nCodenames\nPandemic\nAzul\nSplendor\nDominion\n")
    services.bgrec(site.home, "import_library", "The Attic", titles, "--public").check_returncode()


def member(page, name):
    page.goto("/accounts/signup/")
    sign_up(page, name)
    return page


def test_three_people_go_from_the_invitation_to_a_chosen_game(new_page, assert_accessible):
    host, ben, guest = member(new_page(), "ada"), member(new_page(), "ben"), new_page()
    host.goto("/libraries/")
    host.get_by_role("link", name="The Attic").click()
    host.get_by_role("radio", name="3", exact=True).check()
    expect(host.locator(".why summary").first).to_contain_text("3")
    assert_accessible(host)
    host.get_by_role("link", name="Host a game night").click()
    assert_accessible(host)
    host.get_by_role("button", name="Open the night").click()
    link = host.get_by_label("Invitation link").input_value()

    ben.goto(link)
    ben.get_by_role("button", name="Join as ben").click()
    ben.get_by_role("link", name="To the table").click()
    guest.goto(link)
    assert_accessible(guest)
    guest.get_by_label("Your name").fill("Gus")
    guest.get_by_role("button", name="Join").click()
    guest.get_by_label("Name a favourite").fill("azul")
    guest.keyboard.press("Enter")
    expect(guest.locator(".card").first).to_contain_text("Azul")
    guest.get_by_role("button", name="Thumb up for Azul", exact=True).click()
    expect(guest.locator(".thumb[aria-pressed=true]")).to_have_count(1)
    assert_accessible(guest)
    guest.get_by_role("link", name="To the table").click()
    guest.get_by_role("button", name="Thumb down for Pandemic").click()

    expect(host.locator(".seats li")).to_have_count(3, **FOLLOWS)
    expect(host.locator(".picks")).not_to_contain_text("Pandemic", **FOLLOWS)
    expect(host.locator(".card", has_text="Azul")).to_contain_text("Gus could teach it")
    expect(host.get_by_label("Invitation link")).to_be_visible()
    assert_accessible(host)
    host.get_by_role("button", name="Play this: Azul").click()
    for page in (host, ben, guest):
        expect(page.locator(".chosen h2")).to_contain_text("Azul", **FOLLOWS)
    assert_accessible(guest)

    host.goto("/friends/")
    ben.goto(host.get_by_label("Your friend link").input_value())
    assert_accessible(ben)
    ben.get_by_role("button", name="Ask to be friends").click()
    host.reload()
    host.get_by_role("button", name="Accept").click()
    host.get_by_role("button", name="Share my votes with ben").click()
    expect(host.get_by_role("button", name="Stop sharing")).to_be_visible()
    assert_accessible(host)
