"""Each game's similar games as a Redis sorted set, keyed by build and game and scored by similarity."""

from typing import Any

import numpy as np
from django.conf import settings

from bgrec.shared.redis import client, try_redis
from recommendations.engine.arrays import top
from recommendations.engine.model import Model
from recommendations.engine.selection import select
from recommendations.engine.similar import Similar, comparable, similarity

PREFIX = "bgrec:similar"
MEMBERS = 60
# Each set costs a pass over the catalogue. Games less known than this are seldom asked for, and are computed then.
MOST_SETS = 30_000
BATCH = 200
WRITE_TIMEOUT = 10
LOCK_SECONDS = 60


def read(model: Model, game: int, low: float = 0, high: float = 1) -> dict[int, float]:
    """The most similar games within that range, with their similarity. Empty whenever Redis cannot say."""
    if not model.label:
        return {}
    key = _key(model, game)
    members: Any = try_redis(lambda redis: redis.zrevrangebyscore(key, high, low, withscores=True))
    return {int(member): score for member, score in members or []}


def write(model: Model) -> None:
    """Write the sets, best-known games first, unless they are all there; then drop those of other builds."""
    if not model.label:
        return
    redis, catalogue = client(settings.REDIS_URL, WRITE_TIMEOUT), model.catalogue
    listed = np.flatnonzero(catalogue.facts.listed)
    games = listed[top(catalogue.scales["renown"][listed], MOST_SETS)].tolist()
    # The count is kept beside the sets, so that emptying Redis at any moment leaves it short.
    count, lock = _key(model, "written"), _key(model, "writing")
    if int(redis.get(count) or 0) == len(games) or not redis.set(lock, 1, nx=True, ex=LOCK_SECONDS):
        return
    redis.delete(count)
    for start in range(0, len(games), BATCH):
        batch = games[start : start + BATCH]
        with redis.pipeline() as pipeline:
            for game in batch:
                if members := _nearest(model, game):
                    pipeline.zadd(_key(model, game), members)
            pipeline.incrby(count, len(batch))
            pipeline.expire(lock, LOCK_SECONDS)
            pipeline.execute()
    redis.delete(lock)
    stale = [key for key in redis.scan_iter(f"{PREFIX}:*", 1000) if model.label.encode() not in key]
    for start in range(0, len(stale), BATCH):
        redis.unlink(*stale[start : start + BATCH])


def _nearest(model: Model, game: int) -> dict[str, float]:
    allowed = comparable(model.catalogue, [game], all_editions=True)
    matches = select(model.catalogue, [Similar(model, [game])], allowed, MEMBERS, all_editions=True, explain=False)
    scores = similarity(np.array([match.score for match in matches]))
    return {str(match.game_id): score for match, score in zip(matches, scores.tolist(), strict=True)}


def _key(model: Model, name: int | str) -> str:
    return f"{PREFIX}:{model.label}:{name}"
