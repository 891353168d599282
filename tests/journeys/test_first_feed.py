import re

import pytest
from playwright.sync_api import expect

from tests import services
from tests.journeys.test_voting import sign_up


@pytest.fixture
def site(tmp_path):
    """A true first start, in an empty home."""
    with services.Site(tmp_path) as site:
        yield site


def test_from_first_start_to_an_explained_feed(new_page, site, assert_accessible):
    staff = new_page()
    staff.goto(site.staff_link)
    sign_up(staff, "ada")
    staff.get_by_role("button", name="Make ada staff").click()

    page = new_page()
    page.goto("/feed/")
    expect(page.get_by_text("0 of 5 votes")).to_be_visible()
    for thumb in page.locator(".thumb.up").all()[:4]:
        thumb.click()
    expect(page.get_by_text("4 of 5 votes")).to_be_visible()
    page.get_by_role("link", name="Show me others").click()
    page.locator(".thumb.down").first.click()
    expect(page.get_by_role("link", name="See my feed")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="See my feed").click()
    page.get_by_role("link", name="Sign up").click()
    sign_up(page, "bo")

    first, second = page.locator(".card").all()[:2]
    expect(first.locator("summary")).to_contain_text("Because you liked")
    first.locator("summary").click()
    second.get_by_role("button", name="Not interested").click()
    expect(second.get_by_role("button", name="Undo")).to_be_focused()
    second.get_by_role("button", name="Undo").click()
    second.get_by_role("button", name="Already know it").click()
    expect(second).to_contain_text("Left out")
    assert_accessible(page)
    page.get_by_role("slider").fill("4")
    expect(page).to_have_url(re.compile("discovery=4"))
    expect(page.get_by_role("link", name="Play again")).to_have_attribute("href", re.compile("discovery=4"))

    first.locator("h2 a").click()
    page.locator(".hero .thumb.down").click()
    expect(page.locator(".hero .effect")).to_contain_text("That hid")
    assert_accessible(page)
    page.locator(".hero").get_by_role("button", name="Undo").click()
    expect(page.locator(".hero .thumb[aria-pressed=true]")).to_have_count(0)

    page.get_by_role("link", name="More like this").click()
    page.get_by_text("What matters").click()
    page.locator("[name=matters_weight]").select_option(label="Very")
    expect(first.locator("summary")).to_contain_text("Alike in weight")
    assert_accessible(page)

    page.locator(".menu summary").click()
    page.get_by_role("link", name="Hidden").click()
    expect(page.locator(".card")).to_have_count(1)
    assert_accessible(page)
    page.goto("/taste/")
    expect(page.get_by_text("4 up and 1 down")).to_be_visible()
    assert_accessible(page)
    page.goto("/feed/threshold/")
    assert_accessible(page)
