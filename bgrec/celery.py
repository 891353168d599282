"""The Celery app, as `celery -A bgrec` finds it."""

import os
from functools import partial
from typing import Any

from celery import Celery, beat, signals
from django.conf import settings

from bgrec.shared.redis import TIMEOUT, try_redis

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bgrec.settings")

BEAT = "beat"


class Site(Celery):
    def send_task(self, name: str, *args: Any, **options: Any) -> Any:
        """Drops the message sooner than wait for Redis. Jobs are rows, and the schedule sends them again."""
        send = partial(super().send_task, name, *args, **options)
        if not settings.REDIS_URL:
            return send()
        impatient = {"socket_timeout": TIMEOUT, "socket_connect_timeout": TIMEOUT, "max_retries": 0}
        with self.connection_for_write(transport_options=impatient) as connection:
            return try_redis(lambda _: send(connection=connection, retry=False))

    def has_backlog(self, task: str) -> bool:
        """Whether any message waits in that task's queue."""
        queue = self.amqp.router.route({}, task)["queue"].name
        with self.connection_for_read() as connection:
            return bool(connection.default_channel.queue_declare(queue).message_count)


class Scheduler(beat.Scheduler):
    """Keeps no file and no connection, and shows that it is alive."""

    producer = None

    def tick(self, *args: Any, **kwargs: Any) -> float:
        _announce(BEAT)
        return super().tick(*args, **kwargs)


app = Site("bgrec")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


def absent() -> list[str] | None:
    """The queues that no worker has served of late, and BEAT likewise. None if Redis cannot say."""
    roles = [*settings.CELERY_TASK_QUEUES, BEAT]
    seen: Any = try_redis(lambda redis: redis.mget(map(_key, roles)))
    return seen and [role for role, alive in zip(roles, seen, strict=True) if not alive]


@signals.heartbeat_sent.connect
def _announce_queues(**kwargs: Any) -> None:
    for queue in app.amqp.queues.consume_from:
        _announce(queue)


def _announce(role: str) -> None:
    try_redis(lambda redis: redis.set(_key(role), 1, ex=settings.JOB_PRESUMED_DEAD_SECONDS))


def _key(role: str) -> str:
    return f"bgrec:alive:{role}"
