from celery import shared_task

from games.bgg.refreshing import run_refresh
from games.importing.uploads import run_upload
from games.models import CatalogueRefresh, CatalogueUpload


@shared_task
def import_upload(upload_id: int) -> None:
    if upload := CatalogueUpload.claim(upload_id):
        with upload.running():
            run_upload(upload)


@shared_task
def refresh_catalogue(refresh_id: int) -> None:
    if refresh := CatalogueRefresh.claim(refresh_id):
        with refresh.running():
            run_refresh(refresh)
