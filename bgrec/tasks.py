from celery import shared_task
from django.apps import apps
from django.core.management import call_command

from bgrec.shared.jobs import Job


@shared_task
def requeue_unattended_jobs() -> None:
    for model in apps.get_models():
        if issubclass(model, Job):
            for job in model.unattended():
                job.enqueue()


@shared_task
def clear_expired_sessions() -> None:
    call_command("clearsessions")
