"""Timing a running site through HTTP, with another person and question on each request."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import product
from random import Random
from urllib.parse import urlencode

import numpy as np
from django.urls import NoReverseMatch, URLResolver, get_resolver, reverse

from benchmarks.population import Population

REQUESTS, WARM_UP = 300, 30
CLIENTS, SECONDS = 32, 8
CSRF = "0" * 32


class Failed(Exception):
    pass


class Traffic:
    """Each method makes one visit, and returns the milliseconds of the request that it is named for."""

    def __init__(self, address: str, population: Population, seed: int = 0) -> None:
        self.address, self.people, self.random = address, population, Random(seed)
        self._connection = HTTPConnection(address, timeout=60)

    def request(self, session: str, path: str, method: str = "GET", body: str | None = None) -> float:
        kind = "json" if path.startswith("/api/") else "x-www-form-urlencoded"
        headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF}"}
        if body:
            headers |= {"X-CSRFToken": CSRF, "HX-Request": "true", "Content-Type": f"application/{kind}"}
        started = time.perf_counter()
        self._connection.request(method, path, body, headers)
        reply = self._connection.getresponse()
        reply.read()
        if reply.status not in (200, 201):
            raise Failed(f"{method} {path} gave {reply.status}")
        return 1000 * (time.perf_counter() - started)

    def member(self) -> str:
        return self.random.choice(self.people.members)

    def game(self) -> tuple[int, str]:
        """The well-known more often."""
        return self.people.games[int(len(self.people.games) * self.random.random() ** 3)]

    def vote(self, session: str = "", api: bool = False) -> float:
        session, game, thumb = session or self.member(), self.game()[0], self.random.choice([1, 1, 1, -1])
        if api:
            return self.request(session, f"/api/v1/votes/{game}/", "PUT", f'{{"thumb": {thumb}}}')
        return self.request(session, f"/votes/{game}/", "POST", f"thumb={thumb}")

    def feed(self, session: str = "", api: bool = False) -> float:
        self.vote(session := session or self.member())
        return self.request(session, "/api/v1/feed/" if api else "/feed/")

    def finder(self, api: bool = False) -> float:
        choices = {
            "players": self.random.randint(1, 6),
            "minutes": self.random.choice(["0-30", "31-60", "61-120"]),
            "weight": self.random.randint(1, 5),
            "like": self.random.choice(self.people.tags),
            "never": self.random.choice(self.people.tags),
        }
        query = urlencode(self.random.sample(list(choices.items()), self.random.randint(1, 4)))
        return self.request(self.member(), f"{'/api/v1/finder/' if api else '/'}?{query}")

    def game_page(self, api: bool = False) -> float:
        game = self.game()[0]
        return self.request(self.member(), f"/api/v1/games/{game}/similar/" if api else f"/games/{game}/")

    def suggestions(self, api: bool = False) -> float:
        typed = self.game()[1][: self.random.randint(2, 14)]
        if len(typed) > 5 and self.random.random() < 0.3:
            typed = typed[:3] + typed[4:]
        return self.request(
            self.member(), f"{'/api/v1/games/' if api else '/search/suggest/'}?{urlencode({'q': typed})}"
        )

    def night(self, api: bool = False) -> float:
        host, night = self.random.choice(self.people.nights)
        return self.request(host, f"/api/v1/nights/{night}/picks/" if api else f"/nights/{night}/")

    def feeds_a_second(self) -> float:
        def client(seed: int) -> int:
            traffic, served = Traffic(self.address, self.people, seed), 0
            while time.perf_counter() < started + SECONDS:
                traffic.request(traffic.member(), "/feed/")
                served += 1
            return served

        started = time.perf_counter()
        with ThreadPoolExecutor(CLIENTS) as pool:
            return sum(pool.map(client, range(CLIENTS))) / (time.perf_counter() - started)

    def everything(self) -> dict[str, float]:
        """The median of three visits by staff to each route that answers a GET with the ids at hand."""
        timings = {}
        for name, parameters in _routes(get_resolver()):
            for values in product([self.people.games[0][0], 1, self.people.library], repeat=len(parameters)):
                try:
                    path = reverse(name, kwargs=dict(zip(parameters, values, strict=True)))
                    timings[path] = float(np.median([self.request(self.people.staff, path) for _ in range(3)]))
                    break
                except (NoReverseMatch, Failed) as failure:
                    if str(failure).endswith("gave 500"):
                        raise
        return timings


def p95(visit: Callable[[], float]) -> float:
    return float(np.percentile([visit() for _ in range(WARM_UP + REQUESTS)][WARM_UP:], 95))


def _routes(
    resolver: URLResolver, prefix: str = "", outer: tuple[str, ...] = ()
) -> Iterator[tuple[str, tuple[str, ...]]]:
    for entry in resolver.url_patterns:
        parameters = (*outer, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            yield from _routes(entry, f"{prefix}{entry.namespace}:" if entry.namespace else prefix, parameters)
        elif entry.name:
            yield prefix + entry.name, parameters
