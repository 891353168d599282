from django.db import models
from django.db.models.functions import Now

from bgrec.shared.jobs import Job
from games.bgg.waiting import PatientJob


class CatalogueUpload(Job):
    """A catalogue file that staff sent. The file is deleted once it has been read."""

    task = "games.tasks.import_upload"

    file = models.FileField(
        upload_to="catalogue-uploads/",
        max_length=300,
        help_text="BGG's XML replies, alone or in an archive, or a catalogue as CSV or .xlsx.",
    )
    name = models.CharField(max_length=255, editable=False)
    outcome = models.TextField("report", blank=True, editable=False)

    def __str__(self) -> str:
        return self.name


class CatalogueRefresh(PatientJob):
    """Games to fetch from BGG."""

    task = "games.tasks.refresh_catalogue"

    bgg_ids = models.JSONField()
    asked = models.PositiveIntegerField("fetched so far", default=0)
    problems = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "catalogue refreshes"

    def __str__(self) -> str:
        return f"Refresh of {len(self.bgg_ids):,} from BGG"


class BggPace(models.Model):
    """One row that says when BGG may next be called."""

    next_call_at = models.DateTimeField(db_default=Now())
    setbacks = models.PositiveSmallIntegerField(default=0, help_text="Calls in a row that failed.")

    def __str__(self) -> str:
        return f"Next call at {self.next_call_at}"
