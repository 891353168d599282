from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models import Game


class ShelfEntry(models.Model):
    """What one game is to one member, apart from their vote. A row that says nothing is deleted."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="shelf", db_index=False)
    game = models.ForeignKey(Game, models.PROTECT, related_name="+")
    owned = models.BooleanField(default=False)
    wishlist = models.BooleanField(default=False)
    plays = models.PositiveIntegerField(default=0)
    known = models.BooleanField("already know it", default=False)
    not_interested = models.BooleanField(default=False)
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "shelf entries"
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_shelf_entry_per_game")]

    def __str__(self) -> str:
        return f"{self.game} on the shelf of {self.user}"
