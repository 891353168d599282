"""Every page, the admin's too, is clean under axe. A new route joins by its rule in tests/routes.py."""

import json

import pytest

from tests import services


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("world")


@pytest.fixture(scope="module")
def pages(home):
    services.bgrec(home, "migrate").check_returncode()
    filled = services.bgrec(home, "shell", "-v0", "-c", "from tests.journeys.every_page import main; main()")
    assert not filled.returncode, filled.stderr
    return json.loads(filled.stdout)


@pytest.fixture(scope="module")
def site(home, pages):
    with services.Site(home, "--processes", "1") as site:
        yield site


def test_every_route(page, site, pages, assert_accessible):
    assert {"/", "/admin/", "/api/v1/docs/"} <= set(pages["routed"])
    page.route("https://**", lambda route: route.abort())
    faults = []
    for address, session in pages["routed"].items():
        page.context.clear_cookies()
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
        page.goto(address)
        if address == "/api/v1/docs/":
            page.wait_for_selector(".scheme-container[role=region]")
        try:
            assert_accessible(page)
        except AssertionError as fault:
            faults.append(str(fault).partition("\n")[0])
    assert not faults, "\n".join(faults)


def test_the_pages_for_trouble(page, pages, assert_accessible):
    page.route(
        "**/trouble/**",
        lambda route: route.fulfill(
            body=pages["unrouted"][route.request.url.partition("/trouble/")[2]], content_type="text/html"
        ),
    )
    for template in pages["unrouted"]:
        page.goto(f"/trouble/{template}")
        assert_accessible(page)
