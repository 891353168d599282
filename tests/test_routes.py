"""Every route, walked by every kind of person, against the rules in tests/routes.py."""

from dataclasses import replace

import pytest
from django.urls import NoReverseMatch

from tests.routes import OWNER, PLAYERS, READERS, ROLES, STAFF, Walker, methods, routes, rules, unnamed_routes
from tests.world import PRIVATE, make_world

# Staff read unlisted games in the admin. Whoever holds an invitation is told what it is to.
MAY_READ = {PRIVATE["owner"]: OWNER, PRIVATE["library"]: READERS, PRIVATE["night"]: PLAYERS}
INVITATIONS = {"library_invitation", "night_invitation", "api:Memberships", "api:Seats"}


@pytest.fixture
def world(db, settings):
    settings.RATE_LIMIT_FACTOR = 100
    return make_world()


def is_turned_away(response):
    to_sign_in = response.status_code == 302 and "/login/" in response["Location"]
    return to_sign_in or response.status_code in (401, 403, 404)


def faults_of(name, rule, method, role, response):
    allowed, status = role in rule.allowed(method), response.status_code
    if status >= 500:
        yield f"crashed: {response.exc_info and response.exc_info[1]!r}"
    elif status == 405:
        pass
    elif is_turned_away(response):
        if allowed and not rule.at_most and not response.unserved:
            yield f"was turned away ({status})"
    elif not allowed:
        yield f"was let in ({status})"
    elif status >= 400 and name.startswith("api:"):
        yield f"was refused: {response.text}"
    if not allowed and response.writes:
        yield f"changed {response.writes}"
    if name not in INVITATIONS and not (name.startswith("admin:") and role in STAFF):
        yield from (f"read {word}" for word, who in MAY_READ.items() if role not in who and word in response.text)


def test_every_route_lets_in_those_whom_its_rule_names_and_nobody_else(world):
    views, declared = routes(), rules(world)
    assert set(views) == set(declared) | unnamed_routes(), "Declare each route's rule in tests/routes.py."
    walkers, faults = {role: Walker(world, role) for role in ROLES}, []
    for name, each in declared.items():
        for rule in each:
            for method in methods(name, views[name]):
                url = rule.url(name)
                replies = {role: walker.ask(method, url, rule.data) for role, walker in walkers.items()}
                # Whether a method is served may be told before or after the question of who asks.
                unserved = any(response.status_code == 405 for response in replies.values())
                for role, response in replies.items():
                    response.unserved = unserved
                    faults += [f"{method} {url}: {role} {x}" for x in faults_of(name, rule, method, role, response)]
    assert not faults, "\n".join(faults)


def test_no_route_crashes_on_an_absurd_address(world):
    views, walkers, faults = routes(), {role: Walker(world, role) for role in ROLES}, []
    for name, (rule, *_) in rules(world).items():
        walker = walkers[min(rule.who - {"visitor"}, default="staff")]
        for place, value in enumerate(rule.args):
            args = (*rule.args[:place], 10**30 if isinstance(value, int) else "a\0b", *rule.args[place + 1 :])
            try:
                url = replace(rule, args=args).url(name)
            except NoReverseMatch:
                continue
            for method in methods(name, views[name]):
                if (response := walker.ask(method, url, rule.data)).status_code >= 500:
                    faults.append(f"{method} {url}: {response.exc_info[1]!r}")
    assert not faults, "\n".join(faults)
