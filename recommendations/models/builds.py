import uuid

from django.db import models
from django.db.models import Q

from bgrec.shared.jobs import Job
from recommendations.engine.model import FORMAT


class Build(Job):
    """One run of training and, if it gets that far, its result. The one published last is live."""

    task = "recommendations.tasks.train"

    label = models.UUIDField(default=uuid.uuid4, editable=False)
    inputs = models.CharField(max_length=64, editable=False, help_text="A digest of the site's data as it began.")
    votes_digest = models.CharField(max_length=64, editable=False, help_text="Equal digests learn the same taste.")
    format = models.PositiveSmallIntegerField(null=True, editable=False)
    file = models.FileField(upload_to="builds", editable=False)
    checksum = models.CharField(max_length=64, editable=False)

    games = models.PositiveIntegerField(default=0, editable=False)
    people = models.PositiveIntegerField(default=0, editable=False)
    votes = models.PositiveBigIntegerField(default=0, editable=False)
    quality = models.JSONField(null=True, editable=False, help_text="Null with too few people to hold any out.")
    seconds = models.FloatField(default=0, editable=False)
    published_at = models.DateTimeField(null=True, editable=False, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                models.Value(1), condition=Q(state__in=["waiting", "running"]), name="one_training_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"Build {self.pk}"

    @classmethod
    def unfinished(cls) -> "models.QuerySet[Build]":
        return cls.objects.filter(state__in=[cls.State.WAITING, cls.State.RUNNING])

    @classmethod
    def usable(cls) -> "models.QuerySet[Build]":
        return cls.objects.filter(format=FORMAT).exclude(file="")

    @classmethod
    def published(cls) -> "models.QuerySet[Build]":
        """The live one first."""
        return cls.usable().filter(published_at__isnull=False).order_by("-published_at")
