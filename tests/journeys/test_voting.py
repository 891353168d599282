from playwright.sync_api import expect


def sign_up(page, name):
    page.get_by_label("Username").fill(name)
    for field in page.locator("[type=password]").all():
        field.fill("a quiet evening in")
    page.get_by_role("button", name="Sign up").click()


def test_a_visitor_votes_in_a_hurry_then_becomes_the_first_staff(page, site, assert_accessible):
    page.goto("/")
    held = []
    page.route("**/votes/*/", lambda route: held.append(route), times=1)
    for thumb in page.locator(".card .thumb.up").all()[:3]:
        thumb.click()
    held[0].continue_()
    expect(page.locator(".thumb.up[aria-pressed=true]")).to_have_count(3)

    page.goto(site.staff_link)
    assert_accessible(page)
    sign_up(page, "ada")
    expect(page.get_by_role("button", name="Make ada staff")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Make ada staff").click()
    page.locator(".menu summary").click()
    expect(page.get_by_role("link", name="Admin")).to_be_attached()

    page.goto("/votes/")
    expect(page.locator(".card")).to_have_count(3)
    page.get_by_role("link", name="Rate").first.click()
    expect(page.locator(".scale")).to_be_visible()
    assert_accessible(page)
    page.locator(".scale [value='3']").click()
    expect(page.locator(".thumb.down[aria-pressed=true]")).to_have_count(1)
    page.get_by_role("button", name="Undo").first.click()
    expect(page.locator(".thumb[aria-pressed=true]")).to_have_count(2)


def test_voting_works_without_javascript(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto("/")
    page.locator(".card .thumb.up").first.click()
    page.goto("/votes/?show=up")
    page.get_by_role("link", name="Rate").click()
    page.locator(".scale [value='9']").click()
    assert page.url.startswith(f"{site.url}/votes/?show=up#game-")
    expect(page.locator(".rate")).to_have_text("9/10")
