"""Run in a site's shell: fills it, and prints an address for each route with the session of someone who may open it."""

import json

from django.conf import settings
from django.template.loader import render_to_string

from tests.routes import ROLES, Walker, rules
from tests.world import make_world

# No address brings these about on a healthy site that is open to all.
UNROUTED = [
    *(f"{status}.html" for status in (400, 403, "403_csrf", 404, 413, 429, 500, 503)),
    *("account/signup_closed.html", "accounts/invitation_spent.html", "accounts/first_staff.html", "nights/gone.html"),
]


def main():
    settings.ALLOWED_HOSTS.append("testserver")
    world = make_world()
    walkers, pages = {role: Walker(world, role) for role in ROLES}, {}
    for name, (rule, *_) in rules(world).items():
        walker = walkers[next((role for role in ROLES if role in rule.who), "visitor")]
        response = walker.ask("GET", rule.url(name), None, follow=True)
        if response.content.lstrip().lower().startswith(b"<!doctype html") and response.status_code != 403:
            cookie = walker.client.cookies.get(settings.SESSION_COOKIE_NAME)
            pages[rule.url(name)] = cookie.value if cookie else ""
    print(json.dumps({"routed": pages, "unrouted": {name: render_to_string(name) for name in UNROUTED}}))
