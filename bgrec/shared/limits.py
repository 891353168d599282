"""Rate limits. They are counted in Redis; without it, each process counts for itself."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from http import HTTPStatus
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from redis import Redis

from bgrec.shared.errors import Refused
from bgrec.shared.pages import View
from bgrec.shared.redis import try_redis

MINUTE, HOUR = 60, 3600


class TooOften(Refused):
    def __init__(self, what: str, seconds: int) -> None:
        minutes = math.ceil(seconds / MINUTE)
        super().__init__(f"That is too many {what} for now. Try again in {minutes} minute{pluralize(minutes)}.")
        self.seconds = seconds


@dataclass(frozen=True)
class Limit:
    """A member has an allowance of their own. Visitors share their address's, so it must suit a full hall."""

    what: str
    per_member: int
    per_address: int
    seconds: int

    def spend(self, request: HttpRequest) -> None:
        """Count one use, and raise TooOften if it is one too many."""
        if request.user.is_authenticated:
            who, allowed = f"member:{request.user.pk}", self.per_member
        else:
            who, allowed = _network(request.META["REMOTE_ADDR"]), self.per_address
        window, elapsed = divmod(int(time.time()), self.seconds)
        key = f"bgrec:limit:{self.what.replace(' ', '-')}:{who}:{window}"
        if _count(key, self.seconds) > allowed * settings.RATE_LIMIT_FACTOR:
            raise TooOften(self.what, self.seconds - elapsed)


VOTES = Limit("votes", per_member=600, per_address=6000, seconds=MINUTE)
IMPORTS = Limit("imports", per_member=30, per_address=300, seconds=HOUR)
JOINS = Limit("attempts to join", per_member=60, per_address=600, seconds=10 * MINUTE)


def limited(limit: Limit) -> Callable[[View], View]:
    """Count a view's POSTs, and answer 429 past the limit."""

    def decorate(view: View) -> View:
        @wraps(view)
        def limited_view(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            try:
                if request.method == "POST":
                    limit.spend(request)
            except TooOften as refusal:
                response = render(request, "429.html", {"why": refusal}, status=HTTPStatus.TOO_MANY_REQUESTS)
                response["Retry-After"] = refusal.seconds
                return response
            return view(request, *args, **kwargs)

        return limited_view

    return decorate


def _network(address: str) -> str:
    """With IPv6, one household can choose among all the addresses of a /64."""
    if ":" in address and isinstance(parsed := ip_address(address), IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address


def _count(key: str, seconds: int) -> int:
    def shared(redis: Redis) -> int:
        with redis.pipeline() as pipeline:
            pipeline.incr(key)
            pipeline.expire(key, seconds)
            return pipeline.execute()[0]

    if count := try_redis(shared):
        return count
    local = caches["local"]
    local.add(key, 0, 2 * seconds)
    return local.incr(key)
