from celery import shared_task

from votes.imports.models import Import
from votes.imports.running import run


@shared_task
def run_import(import_id: int) -> None:
    if job := Import.claim(import_id):
        with job.running():
            run(job)
