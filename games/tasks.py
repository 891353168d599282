from celery import shared_task

from games.importing.uploads import run_upload
from games.models import CatalogueUpload


@shared_task
def import_upload(upload_id: int) -> None:
    if upload := CatalogueUpload.claim(upload_id):
        with upload.running():
            run_upload(upload)
