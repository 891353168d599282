"""Redis for code that can do without it, and so must never wait for it."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from django.conf import settings
from kombu.exceptions import OperationalError
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

T = TypeVar("T")

TIMEOUT, SECONDS_OFF_AFTER_FAILURE = 0.2, 3

_retry_at: dict[str, float] = {}


def try_redis(call: Callable[[Redis], T]) -> T | None:
    """None if the site has no Redis, or it fails now, or it failed a moment ago."""
    url = settings.REDIS_URL
    if not url or time.monotonic() < _retry_at.get(url, 0):
        return None
    try:
        result = call(client(url, TIMEOUT))
    except (RedisError, OperationalError) as error:
        if url not in _retry_at:
            logger.warning("Carrying on without Redis: %s", error)
        _retry_at[url] = time.monotonic() + SECONDS_OFF_AFTER_FAILURE
        return None
    if _retry_at.pop(url, None):
        logger.warning("Redis is back.")
    return result


@cache
def client(url: str, timeout: float) -> Redis:
    return Redis.from_url(url, socket_timeout=timeout, socket_connect_timeout=timeout, retry=Retry(NoBackoff(), 0))
