from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Count, Q
from django.urls import reverse

from bgrec.shared.text import normalise
from games.bgg.waiting import PatientJob
from games.libraries.models import Library
from games.models import Game


class Outcome(models.TextChoices):
    CHOICE = "choice", "Needs a choice"
    REFUSED = "refused"
    MATCHED = "matched"
    ADDED = "added"  # as an unlisted game
    DUPLICATE = "duplicate"
    LEFT_OUT = "left out", "Left out"
    PENDING = "pending", "Not done"


class Import(PatientJob):
    """A collection on its way to a member's shelf or into a library. The file itself is never stored."""

    class Unmarked(models.TextChoices):
        OWNED = "owned", "Games I own"
        WISHLIST = "wishlist", "My wishlist"
        KNOWN = "known", "Games I know"

    task = "votes.imports.tasks.run_import"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="imports")
    library = models.ForeignKey(Library, models.CASCADE, null=True, related_name="imports")
    name = models.CharField(max_length=255)
    unmarked = models.CharField(
        max_length=10, choices=Unmarked, default=Unmarked.OWNED, help_text="What a row means by itself."
    )
    bgg_username = models.CharField(max_length=100, blank=True)
    replies = models.PositiveSmallIntegerField(default=0, help_text="How many of BGG's have been stored.")
    notice = models.TextField(blank=True)
    undone = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(user=None) ^ Q(library=None), name="import_for_a_member_or_a_library")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.pk])

    @property
    def holder(self) -> Any:
        return self.library or self.user

    @property
    def is_busy(self) -> bool:
        return self.state in (self.State.WAITING, self.State.RUNNING) and not self.undone

    def siblings(self) -> "models.QuerySet[Import]":
        """Every import to the same shelf or library, this one included."""
        return Import.objects.filter(user=self.user_id, library=self.library_id)

    def counts(self) -> dict[Outcome, int]:
        found = dict(self.rows.order_by().values_list("outcome").annotate(Count("pk")))
        return {outcome: found[outcome] for outcome in Outcome if outcome in found}


class Row(models.Model):
    """What one row of the collection said, and what became of it."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="rows")
    line = models.PositiveIntegerField()
    title = models.CharField(max_length=500, blank=True)
    bgg_id = models.PositiveIntegerField(null=True)
    says = models.JSONField(default=dict)
    facts = models.JSONField(default=dict)

    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.PENDING)
    game = models.ForeignKey(Game, models.PROTECT, null=True, related_name="+")
    candidates = models.JSONField(default=list, help_text="Game ids, the likeliest first.")
    chosen = models.BooleanField(default=False, help_text="By a person, so the next import need not ask.")
    note = models.TextField(blank=True, help_text="About the match, or why the row was refused.")
    effect = models.TextField(blank=True, help_text="What it changed.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Line {self.line}: {self.title}"

    @property
    def renames_game(self) -> bool:
        """Whether the row called its game something else, which a reader may want to check."""
        return bool(self.title and self.game and normalise(self.title) != normalise(self.game.name))


class Change(models.Model):
    """What an import did about one game: enough to undo it, and to tell what is new in the next file."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="changes", db_index=False)
    game = models.ForeignKey(Game, models.PROTECT, related_name="+")
    said = models.JSONField(default=dict)
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)

    class Meta:
        indexes = [models.Index(fields=["job", "game"], name="changes_by_import")]

    def __str__(self) -> str:
        return f"{self.game} in {self.job}"
