import csv

from playwright.sync_api import expect

from recommendations.experts.rounds import PAIRS
from tests import services

MAKE_EXPERT = "Expert.objects.create(user=User.objects.create_user('ada', password='a quiet evening in'))"


def test_an_expert_rates_a_whole_round_by_keyboard(page, site, assert_accessible):
    assert services.bgrec(site.home, "shell", "-c", MAKE_EXPERT).returncode == 0
    page.goto("/experts/")
    page.get_by_label("Username").fill("ada")
    page.locator("[type=password]").fill("a quiet evening in")
    press = page.keyboard.press
    press("Enter")

    expect(page.get_by_role("button", name="Start a round")).to_be_focused()
    assert_accessible(page)
    press("Enter")
    expect(page.get_by_role("checkbox").first).to_be_focused()
    page.wait_for_load_state()
    for _ in range(8):
        press("Space")
        press("ArrowRight")
    assert_accessible(page)
    press("Enter")

    def at(done, *keys):
        expect(page.get_by_text(f"{done} of {PAIRS}", exact=True)).to_be_visible()
        expect(page.get_by_role("slider")).to_be_focused()
        page.wait_for_load_state()
        for key in keys:
            press(key)

    at(0, "Enter")
    expect(page.get_by_text("Move the slider first")).to_be_visible()
    assert_accessible(page)
    question = page.locator("h1").inner_text()
    at(0, "2", "Enter")
    at(1, "u")
    at(0)
    assert page.locator("h1").inner_text() == question
    at(0, "ArrowRight", "ArrowRight", "Enter")
    at(1, "s")
    at(2, "End", "Enter")
    for done in range(3, PAIRS):
        at(done, str(done % 10), "Enter")
    expect(page.get_by_role("link", name="Another round")).to_be_focused()
    assert_accessible(page)

    rows = list(csv.DictReader(services.bgrec(site.home, "export_pairs").stdout.splitlines()))
    assert [float(row["strength"]) for row in rows] == [0.7, 1, *(done % 10 / 10 for done in range(3, PAIRS))]
    for path in ["answers/", "games/", "choose/?enjoyed_title=catan&suggested_title=azul"]:
        page.goto(f"/experts/{path}")
        assert_accessible(page)
    page.get_by_role("button", name="Rate this pair").click()
    expect(page.get_by_role("slider")).to_be_focused()
    assert_accessible(page)
