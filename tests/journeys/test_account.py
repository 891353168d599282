import httpx
from playwright.sync_api import expect

PASSWORD = "meeples all the way"


def test_a_member_makes_a_token_tries_the_api_takes_their_data_and_leaves(page, site, assert_accessible):
    page.goto("/accounts/signup/")
    page.locator("[name=username]").fill("ada")
    for field in ("password1", "password2"):
        page.locator(f"[name={field}]").fill(PASSWORD)
    page.locator("[name=password2]").press("Enter")
    page.wait_for_url("**/welcome/")

    page.goto("/accounts/")
    assert_accessible(page)
    page.get_by_role("link", name="API tokens").click()
    page.get_by_label("What it is for").fill("Kiosk")
    page.get_by_role("button", name="Make a token").click()
    headers = {"Authorization": f"Bearer {page.locator('#secret').inner_text()}"}
    assert_accessible(page)
    with httpx.Client(base_url=f"{site.url}/api/v1/", headers=headers, trust_env=False) as api:
        game = api.get("games/").json()["results"][0]

        page.get_by_role("link", name="the API").click()
        operation = page.locator("#operations-votes-putOneVote")
        operation.locator(".opblock-summary-control").click()
        operation.get_by_role("button", name="Try it out").click()
        operation.get_by_placeholder("game_id").fill(str(game["id"]))
        operation.locator("textarea").fill('{"rating": 8}')
        operation.get_by_role("button", name="Execute").click()
        expect(operation.locator(".live-responses-table")).to_contain_text('"thumb": 1')

        page.goto("/accounts/delete/")
        assert_accessible(page)
        with page.expect_download() as download:
            page.get_by_role("link", name="your votes and shelf").click()
        assert game["name"] in download.value.path().read_text(encoding="utf-8")
        page.get_by_label("Your password").fill(PASSWORD)
        page.get_by_role("button", name="Delete my account").click()
        expect(page.get_by_text("Your account and your data are deleted.")).to_be_visible()
        assert api.get("me/").status_code == 401
