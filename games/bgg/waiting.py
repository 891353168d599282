"""Waiting for BGG without holding a worker, which a small site has only one of."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Self, TypeVar

from celery import current_app
from django.db import models
from django.utils import timezone

from bgrec.shared.jobs import Job

T = TypeVar("T")


class NotYet(BaseException):
    """Ask again later. Like a cancellation it is no error, and passes through the handlers of errors."""

    def __init__(self, why: str, seconds: float) -> None:
        super().__init__(why)
        self.seconds = seconds


class PatientJob(Job):
    """Goes back to the queue at NotYet, so its work must be safe to start again."""

    not_before = models.DateTimeField(null=True, editable=False)

    class Meta:
        abstract = True

    @classmethod
    def unattended(cls) -> models.QuerySet[Self]:
        return super().unattended().exclude(not_before__gt=timezone.now())

    @contextmanager
    def running(self) -> Iterator[None]:
        try:
            with super().running():
                yield
        except NotYet as pause:
            due = timezone.now() + timedelta(seconds=pause.seconds)
            self._set(state=self.State.WAITING, step=str(pause), not_before=due)
            current_app.send_task(self.task, [self.pk], countdown=pause.seconds)


def patiently(call: Callable[[], T]) -> T:
    """For a command, which has nothing better to do than sleep."""
    while True:
        try:
            return call()
        except NotYet as pause:
            time.sleep(pause.seconds)
