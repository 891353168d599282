"""Background work kept as rows, because a queue can forget and a worker can die."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any, ClassVar, Self

from celery import current_app
from django.conf import settings
from django.db import DatabaseError, OperationalError, connection, models, transaction
from django.db.models import Case, F, Q, When
from django.utils import timezone

from bgrec.shared.errors import Refused

logger = logging.getLogger(__name__)

HEARTBEATS_MISSED = 12  # by the time that a worker is presumed dead
MAX_INTERRUPTIONS = 3


class Job(models.Model):
    """A subclass names its Celery task, which takes the row's id and works inside `claim` and `running`."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    task: ClassVar[str]

    state = models.CharField(max_length=10, choices=State, default=State.WAITING, editable=False)
    step = models.CharField(max_length=200, blank=True, editable=False)
    progress = models.FloatField(default=0, editable=False, help_text="From 0 to 1.")
    error = models.TextField(blank=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    heard_at = models.DateTimeField(null=True, editable=False, help_text="The worker's last sign of life.")
    interruptions = models.PositiveSmallIntegerField(
        default=0, editable=False, help_text="How often a worker has died on it."
    )

    class Meta:
        abstract = True

    def enqueue(self) -> None:
        transaction.on_commit(lambda: current_app.send_task(self.task, [self.pk]), robust=True)

    @classmethod
    def unattended(cls) -> models.QuerySet[Self]:
        """Jobs that no worker has started, or whose worker has died."""
        abandoned = Q(state=cls.State.RUNNING, heard_at__lte=_long_ago())
        return cls._default_manager.filter(Q(state=cls.State.WAITING) | abandoned)

    @classmethod
    def claim(cls, pk: int) -> Self | None:
        """The job, for one caller only; None if it is finished or someone else is on it."""
        interruptions = F("interruptions") + Case(When(state=cls.State.RUNNING, then=1), default=0)
        unattended = cls.unattended().filter(pk=pk)
        if not unattended.update(state=cls.State.RUNNING, heard_at=timezone.now(), interruptions=interruptions):
            return None
        job = cls._default_manager.get(pk=pk)
        if job.interruptions < MAX_INTERRUPTIONS:
            return job
        logger.error("Gave up on %s %s, which keeps being cut off.", cls._meta.label, pk)
        error = f"The work was cut off {job.interruptions} times, perhaps for lack of memory or disk space."
        job._set(state=cls.State.FAILED, error=error)
        return None

    @classmethod
    def presume_dead(cls, pk: int) -> None:
        """For whoever saw the job's process die: the next claim need not wait."""
        cls._default_manager.filter(pk=pk, state=cls.State.RUNNING).update(heard_at=_long_ago())

    @contextmanager
    def running(self) -> Iterator[None]:
        """Keep the claim alive, and record how the work ends."""
        stop = threading.Event()
        heart = threading.Thread(target=self._beat, args=[stop], daemon=True)
        heart.start()
        try:
            yield
        except Refused as refusal:
            self._set(state=self.State.FAILED, error=str(refusal))
        except KeyboardInterrupt:
            self._set(state=self.State.WAITING, progress=0, step="")
            raise
        except OperationalError:
            raise  # The database's fault, not the job's: the claim lapses, and the job is run again.
        except Exception as crash:
            self._set(state=self.State.FAILED, error=f"{type(crash).__name__}: {crash}")
            raise
        else:
            self._set(state=self.State.DONE, progress=1, step="")
        finally:
            stop.set()
            heart.join()

    def report(self, step: str, progress: float) -> None:
        self._set(step=step, progress=progress)

    def _set(self, **fields: Any) -> None:
        vars(self).update(fields)
        type(self)._default_manager.filter(pk=self.pk).update(**fields)

    def _beat(self, stop: threading.Event) -> None:
        while not stop.wait(settings.JOB_PRESUMED_DEAD_SECONDS / HEARTBEATS_MISSED):
            try:
                self._set(heard_at=timezone.now())
            except DatabaseError:
                logger.warning("Missed a heartbeat of %r", self, exc_info=True)
            finally:
                connection.close()


def _long_ago() -> datetime:
    return timezone.now() - timedelta(seconds=settings.JOB_PRESUMED_DEAD_SECONDS)
