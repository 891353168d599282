from django.conf import settings
from django.db import models

from games.models import Game


class Pardon(models.Model):
    """A member's "show it anyway": no ban hides this game from them."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="pardons", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_pardon_per_game")]

    def __str__(self) -> str:
        return f"{self.game} for {self.user}"
