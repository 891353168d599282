from celery import shared_task
from django.apps import apps
from django.core.management import call_command

from bgrec.celery import app
from bgrec.shared.jobs import Job


@shared_task
def requeue_unattended_jobs() -> None:
    """Passes over a queue with a backlog, or every sweep would add each waiting job to it once more."""
    kinds = [model for model in apps.get_models() if issubclass(model, Job)]
    for kind in [kind for kind in kinds if not app.has_backlog(kind.task)]:
        for job in kind.unattended().order_by("pk").only("pk"):
            job.enqueue()


@shared_task
def clear_expired_sessions() -> None:
    call_command("clearsessions")
