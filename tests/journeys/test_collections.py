import re

from playwright.sync_api import expect

from tests.journeys.test_voting import sign_up


def click(page, name, role="link"):
    page.get_by_role(role, name=name).first.click()


def test_a_keeper_fills_a_library_and_a_member_joins_with_a_shelf(new_page, site, assert_accessible):
    keeper = new_page()
    keeper.goto(site.staff_link)
    sign_up(keeper, "kim")
    click(keeper, "Make kim staff", "button")
    keeper.goto("/admin/libraries/library/add/")
    keeper.get_by_label("Name").fill("Attic Club")
    keeper.get_by_label("Name").blur()
    expect(keeper.get_by_label("Slug")).to_have_value("attic-club")
    click(keeper, re.compile("^Save$"), "button")

    keeper.goto("/keep/attic-club/imports/")
    assert_accessible(keeper)
    keeper.get_by_label("paste a list").fill("Azul\nCarcassone\nboardgamegeek.com/boardgame/999999/moth\n???")
    click(keeper, "Import", "button")
    expect(keeper.get_by_text("Done, with 4 rows")).to_be_visible(timeout=20_000)
    assert_accessible(keeper)
    click(keeper, "Choose for 1 title")
    assert_accessible(keeper)
    keeper.get_by_label("Carcassonne").first.check()
    click(keeper, "Save", "button")
    click(keeper, "See the copies")
    click(keeper, "Lend: Azul", "button")
    expect(keeper.locator("[aria-pressed=true]")).to_have_count(1)
    assert_accessible(keeper)
    click(keeper, "Fill in")
    assert_accessible(keeper)
    keeper.get_by_label("Most players").fill("6")
    click(keeper, "Save", "button")
    click(keeper, "Moth")
    assert_accessible(keeper)

    keeper.goto("/keep/attic-club/imports/")
    keeper.get_by_label("paste a list").fill("Azul\nCarcassone")
    click(keeper, "Import", "button")
    click(keeper, "see what has left the shelf")
    assert_accessible(keeper)
    click(keeper, "Remove all 1", "button")
    keeper.goto("/keep/attic-club/members/")
    assert_accessible(keeper)

    member = new_page()
    member.goto(keeper.get_by_label("Invitation link").input_value())
    member.locator("main").get_by_role("link", name=re.compile("sign up", re.IGNORECASE)).click()
    sign_up(member, "ada")
    click(member, "Join", "button")
    assert_accessible(member)
    member.goto("/imports/")
    sheet = {"name": "mine.csv", "mimeType": "text/csv", "buffer": b"Title;Rating\nAzul;8,5\nCatan;4"}
    member.get_by_label("A file").set_input_files(sheet)
    click(member, "Import", "button")
    click(member, "See my shelf")
    expect(member.locator(".card .thumb[aria-pressed=true]")).to_have_count(2)
    assert_accessible(member)
    click(member, "One more play", "button")
    expect(member.locator(".card").first).to_contain_text("1 play")
    click(member, "One play fewer", "button")
    expect(member.locator(".card").first).to_contain_text("0 plays")
    member.go_back()
    click(member, "Undo this import", "button")
    member.goto("/shelf/")
    expect(member.get_by_text("Nothing here yet")).to_be_visible()
