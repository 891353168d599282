"""How the site is doing, for monitors and for staff."""

from dataclasses import dataclass

from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone

from bgrec.celery import BEAT, absent
from recommendations import live
from recommendations.models import Build


@dataclass(frozen=True)
class Health:
    """Each part is "ok", "unused", "unknown" or a sentence on what is wrong. Anyone may read these."""

    database: str
    redis: str
    workers: str
    build: str
    build_age_seconds: int | None

    @property
    def troubles(self) -> list[str]:
        parts = [self.database, self.redis, self.workers, self.build]
        return [part for part in parts if part not in ("ok", "unused", "unknown")]

    @property
    def status(self) -> str:
        return "down" if self.database != "ok" else "degraded" if self.troubles else "ok"


def examine() -> Health:
    redis, workers = _redis_and_workers()
    try:
        return Health("ok", redis, workers, *_build())
    except DatabaseError:
        return Health("The database is not answering.", redis, workers, "unknown", None)


def _redis_and_workers() -> tuple[str, str]:
    if not settings.REDIS_URL:
        return "unused", "ok"  # They are threads of the server that is answering.
    if (roles := absent()) is None:
        return "Redis is not answering, so imports and training wait.", "unknown"
    sentences = (
        "Celery beat is not running." if role == BEAT else f"No worker serves the {role} queue." for role in roles
    )
    return "ok", " ".join(sentences) or "ok"


def _build() -> tuple[str, int | None]:
    """Age alone is no trouble: a site where nothing changes does not train."""
    build = Build.published().first()
    age = int((timezone.now() - build.created_at).total_seconds()) if build else None
    finished = Build.objects.filter(state__in=[Build.State.DONE, Build.State.FAILED]).order_by("pk").last()
    if finished and finished.state == Build.State.FAILED and finished != build:
        return "The last build failed. The training dashboard says why.", age
    if not build:
        return "There is no build yet.", age
    if live.is_behind():
        return "This machine cannot copy the live build from storage. Its log says why.", age
    return "ok", age
