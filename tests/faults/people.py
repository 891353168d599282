"""People who use a running site over HTTP."""

import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx

from tests.services import eventually

SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.faults.settings"}
PASSWORD = "a quiet evening in"
CLIENTS, GAMES = 32, range(1, 200)


class Person(httpx.Client):
    def __init__(self, site):
        # No proxy, and no certificates to load: the site is plain HTTP on this machine.
        super().__init__(base_url=site.url, timeout=30, transport=httpx.HTTPTransport(verify=False))
        self.name = uuid.uuid4().hex[:12]
        self.get("/accounts/signup/")
        form = {"username": self.name, "password1": PASSWORD, "password2": PASSWORD}
        assert self.submit("/accounts/signup/", form).status_code == 302

    def submit(self, path, form=None, headers=(), **options):
        headers = {"X-CSRFToken": self.cookies["csrftoken"], **dict(headers)}
        return self.post(path, data=form, headers=headers, **options)

    def vote(self, game):
        """Whether the site acknowledged it."""
        response = self.submit(f"/votes/{game}/", {"thumb": 1}, {"HX-Request": "true"})
        return "voted" in response.headers.get("HX-Trigger", "")


def vote_until_killed(site):
    """The (name, game) of each vote that the site acknowledged before it was killed."""
    people, acknowledged = [Person(site) for _ in range(CLIENTS)], []

    def keep_voting(person):
        with closing(person), suppress(httpx.TransportError):
            for game in GAMES:
                assert person.vote(game)
                acknowledged.append((person.name, game))

    with ThreadPoolExecutor(CLIENTS) as pool:
        voting = [pool.submit(keep_voting, person) for person in people]
        eventually(lambda: len(acknowledged) > 5 * CLIENTS or any(each.done() for each in voting))
        site.kill()
    for each in voting:
        each.result()
    assert len(acknowledged) < CLIENTS * len(GAMES)
    return set(acknowledged)


VOTES = "SELECT username, game_id FROM votes_vote JOIN accounts_user ON accounts_user.id = user_id"
