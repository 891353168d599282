import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from tests import services

PHONE = {"width": 360, "height": 740}


# Not for the whole session: Django's ORM refuses to run while Playwright's event loop is open.
@pytest.fixture(scope="module")
def browser():
    chromium = services.program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def new_page(browser, site):
    """Opens the site on another person's phone. A script error or a CSP violation fails the test."""
    contexts, faults = [], []

    def new_page(**options):
        contexts.append(browser.new_context(**{"base_url": site.url, "viewport": PHONE, **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def assert_accessible():
    """Checks a page with axe, light and dark, and that it does not scroll sideways."""

    def assert_accessible(page):
        for scheme in ["dark", "light"]:
            page.emulate_media(color_scheme=scheme)
            results = Axe().run(page)
            assert not results.violations_count, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    return assert_accessible
