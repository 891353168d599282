from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models import Game


class Mark(models.Model):
    """What a member wants their feed to do with one game. Unlike a vote, it says nothing of their taste."""

    class Kind(models.TextChoices):
        KNOWN = "known", "Already know it"
        UNWANTED = "unwanted", "Not interested"
        PARDONED = "pardoned", "Show it anyway"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="marks", db_index=False)
    game = models.ForeignKey(Game, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_mark_per_game")]

    def __str__(self) -> str:
        return f"{self.user} on {self.game}"
