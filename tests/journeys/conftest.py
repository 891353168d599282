import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from tests import services

PHONE = {"width": 360, "height": 740}
# Axe must not measure a page that htmx is still changing, or one that is not yet drawn in its new colours.
SETTLED = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const moving = () => document.getAnimations().some(({ effect }) => effect.target.checkVisibility());
  do await frame().then(frame);
  while (document.querySelector(".htmx-request, .htmx-settling") || moving());
}"""
# To preload, axe would write styles into the page, against its policy.
VIOLATIONS = """async (options) => (await axe.run({ preload: false, ...options })).violations.map(
  ({ id, nodes }) => [id, nodes.slice(0, 3).map((node) => [node.html, node.failureSummary])],
)"""
COLOURS = {"runOnly": ["color-contrast", "link-in-text-block"], "resultTypes": ["violations"]}


@pytest.fixture(scope="session")
def starter_home(tmp_path_factory):
    """What a first start leaves behind."""
    with services.Site(tmp_path_factory.mktemp("starter"), "--processes", "1") as site:
        return site.home


@pytest.fixture(scope="module")
def site(starter_home, tmp_path_factory):
    """`bgrec serve` on the starter catalogue, with no members. The tests of one module share it."""
    home = shutil.copytree(starter_home, tmp_path_factory.mktemp("home"), dirs_exist_ok=True)
    with services.Site(home, "--processes", "1") as site:
        yield site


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
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(f"{page.url}: {said.text}"))
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert not faults, "\n".join(map(str, faults))


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def assert_accessible():
    """Checks a page with axe, light and dark, and that it does not scroll sideways."""

    def assert_accessible(page):
        page.wait_for_load_state()
        page.wait_for_selector("body:not([data-admin-utc-offset]), body[data-named]", state="attached")
        if not page.evaluate("'axe' in window"):
            page.evaluate(Axe().axe_script)
        for scheme, options in [("dark", COLOURS), ("light", {"resultTypes": ["violations"]})]:
            page.emulate_media(color_scheme=scheme)
            page.evaluate(SETTLED)
            violations = page.evaluate(VIOLATIONS, options)
            assert not violations, f"{page.url}, {scheme}: {violations}"
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url

    return assert_accessible
