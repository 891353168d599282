"""Hostile text from files and members stays text on every page, and every response has the strict policy."""

import re

import pytest
from django.test import Client
from lxml import html

from games.models import Game
from tests.routes import ROLES, Walker, routes, rules
from tests.world import HOSTILE, make_world

POLICY = {
    "default-src 'self'",
    "img-src 'self' https:",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
    "object-src 'none'",
}
ADDRESSES = {"href", "src", "action", "formaction", "hx-get", "hx-post"}


def has_policy(response):
    return set(response.get("Content-Security-Policy", "").split("; ")) == POLICY


def live_parts(page):
    """Whatever in the markup could run, whether the policy would stop it or not."""
    for element in html.fromstring(f"<div>{page}</div>").iter("*"):
        is_code = element.tag == "script" and (element.text or "").strip() and element.get("type") != "application/json"
        if element.tag == "plant" or is_code:
            yield f"<{element.tag}>"
        for name, value in element.items():
            if name.startswith(("on", "hx-on")):
                yield f"<{element.tag} {name}>"
            elif name in ADDRESSES and re.match(r"\s*(javascript|data):", value, re.IGNORECASE):
                yield f"<{element.tag} {name}={value}>"


@pytest.mark.parametrize(
    "page", [f"<p>{HOSTILE}</p>", '<a title="" onplant=1">', '<img src=" data:x">', "<script>plant()</script>"]
)
def test_the_check_finds_text_that_was_not_escaped(page):
    assert list(live_parts(page))


def test_hostile_text_is_inert_on_every_page(db, settings):
    settings.RATE_LIMIT_FACTOR = 100
    world = make_world()
    walkers, faults, showing = {role: Walker(world, role) for role in ROLES}, [], set()

    def look(name, role, method, url, data, **options):
        response = walkers[role].ask(method, url, data, follow=True, **options)
        if not has_policy(response):
            faults.append(f"{method} {url} lacks the policy")
        if response.get("Content-Type", "").startswith("text/html"):
            faults.extend(f"{method} {url} as {role}: {part}" for part in live_parts(response.text))
            showing.update([name] * ("&lt;plant" in response.text))

    declared = rules(world)
    for name, each in declared.items():
        for rule in each:
            # Whoever has the most to see there.
            role = next((role for role in ("owner", "keeper", "expert") if role in rule.who), "staff")
            for method in ("GET", "POST"):
                look(name, role, method, rule.url(name), rule.data)
                if not name.startswith(("admin:", "api:")):
                    look(name, role, method, rule.url(name), rule.data, headers={"HX-Request": "true"})
    for name in (name for name in routes() if name.endswith("_changelist")):
        url = declared[name][0].url(name)
        page = html.fromstring(walkers["staff"].ask("GET", url, None).text)
        chosen = page.xpath("//input[@name='_selected_action']/@value")[:2]
        for action in filter(None, page.xpath("//select[@name='action']/option/@value")):
            look(action, "staff", "POST", url, {"action": action, "_selected_action": chosen})
    assert not faults, "\n".join(faults)
    assert showing >= {"finder", "feed", "game", "night", "friends", "import", "tokens", "admin:games_game_change"}
    assert {url[:8] for url in Game.objects.values_list("image_url", flat=True)} == {"", "https://"}


def test_errors_redirects_and_static_files_have_the_policy_too(db, settings):
    client = Client(enforce_csrf_checks=True)
    responses = [
        client.get("/static/covers.svg"),
        client.get("/feed"),
        client.get("/", headers={"Host": "elsewhere.example"}),
        client.post("/feed/threshold/"),
        client.get("/nowhere/"),
        client.generic("POST", "/imports/", CONTENT_LENGTH=str(10**9)),
    ]
    assert [response.status_code for response in responses] == [200, 301, 400, 403, 404, 413]
    assert all(map(has_policy, responses))
    responses[0].close()
