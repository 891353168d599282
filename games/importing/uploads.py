from django.db import OperationalError

from bgrec.shared.errors import Refused
from games.importing.report import Report
from games.importing.sources import Results, read_file
from games.importing.store import BATCH_GAMES, import_records
from games.models import CatalogueUpload


def run_upload(upload: CatalogueUpload) -> None:
    """Import the file, and leave the report in its place."""
    report, will_run_again = Report(), False
    try:
        import_records(_read_with_progress(upload), report)
    except (OperationalError, KeyboardInterrupt):
        will_run_again = True
        raise
    finally:
        if not will_run_again:
            upload.outcome = str(report)
            upload.file.delete(save=False)
            upload.save(update_fields=["outcome", "file"])


def _read_with_progress(upload: CatalogueUpload) -> Results:
    if not (upload.file and upload.file.storage.exists(upload.file.name or "")):
        raise Refused("The file is no longer in storage. Upload it again.")
    with upload.file.open("rb") as file:
        size = file.size
        for count, result in enumerate(read_file(file, upload.name), 1):
            yield result
            if count % BATCH_GAMES == 0:
                # Readers run ahead of their rows, so the file's end is not the job's.
                upload.report(f"{count:,} rows read", 0.9 * file.tell() / size)
