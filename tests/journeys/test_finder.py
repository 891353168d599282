import re

from playwright.sync_api import expect


def open_group(page, name):
    page.locator(".sidebar summary", has_text=name).click()


def test_results_and_address_follow_each_choice_and_back_undoes_it(page, assert_accessible):
    page.goto("/")
    cards = page.locator(".card")
    expect(cards.first).to_be_in_viewport()
    assert_accessible(page)

    open_group(page, "Players")
    page.get_by_role("group", name="Number of players").get_by_label("7").check()
    expect(page).to_have_url(re.compile(r"/\?players=7$"))
    open_group(page, "Mechanics")
    page.get_by_label("Like Hand Management", exact=True).check()
    expect(cards.first).to_contain_text("You like Hand Management")
    assert_accessible(page)
    page.get_by_label("Dislike Hand Management").check()
    expect(page).to_have_url(re.compile(r"/\?players=7&dislike=Hand%20Management$"))

    page.get_by_label("More choices").check()
    open_group(page, "Must have or never")
    page.locator("#pick-must").press_sequentially("rosenb")
    expect(page.locator("#names-must option")).to_have_attribute("value", "Uwe Rosenberg")
    page.locator("#pick-must").fill("Uwe Rosenberg")
    page.keyboard.press("Enter")
    expect(page.get_by_role("checkbox", name="Uwe Rosenberg").last).to_be_checked()
    expect(cards).to_have_count(2)  # Bohnanza and Caverna seat seven.

    page.go_back()
    expect(page).to_have_url(re.compile(r"Management$"))
    expect(cards.nth(2)).to_be_attached()
    expect(page.locator("[name=must]:checked")).to_have_count(0)


def test_without_javascript_a_mistyped_name_is_offered_and_an_empty_result_loosened(new_page):
    page = new_page(java_script_enabled=False, viewport={"width": 1200, "height": 900})
    page.goto("/?players=60")
    open_group(page, "Must have or never")
    page.locator("#pick-must").fill("worker placment")
    page.get_by_role("button", name="Show games").click()
    page.locator("#picker-must").get_by_label("Worker Placement").check()
    page.get_by_role("button", name="Show games").click()
    page.get_by_role("link", name="Any number of players").click()
    expect(page.locator("#results")).to_contain_text("Agricola")


def test_search_leads_to_a_designer_and_on_to_the_finder(page, assert_accessible):
    page.goto("/search/?q=rosenberg")
    assert_accessible(page)
    page.get_by_role("link", name="Uwe Rosenberg").click()
    assert_accessible(page)
    page.get_by_role("link", name="Narrow these in the finder").click()
    expect(page.locator("#results")).to_contain_text("Patchwork")


def test_an_expert_previews_saves_and_goes_back(page, site, assert_accessible):
    page.goto(site.staff_link)
    page.get_by_label("Username").fill("ada")
    for field in page.locator("[type=password]").all():
        field.fill("meeples all the way")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Make ada staff").click()
    page.goto("/admin/expert_training/expert/add/")
    page.locator("#id_user").evaluate("select => select.add(new Option('ada', 1, true, true))")
    page.get_by_role("button", name="Save", exact=True).click()

    for address in ["tags/?name=dice", "gateways/?name=catan", ""]:
        page.goto(f"/scoring/{address}")
        assert_accessible(page)
    page.get_by_role("link", name="Weight").click()
    page.get_by_label("Points").fill("2")
    expect(page.locator("#preview")).to_contain_text("Dropped out")
    assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="History").click()
    assert_accessible(page)
    page.get_by_role("link", name="Go back to before this").click()
    assert_accessible(page)
    page.get_by_role("button", name="Go back").click()
    expect(page.get_by_text("Weight: 2 points → 30 points")).to_be_visible()
