from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from bgrec.shared.scale import DISLIKED, LIKED
from games.models import Game


class Vote(models.Model):
    """One person's opinion of one game: a thumb, a rating, or both."""

    class Thumb(models.IntegerChoices):
        UP = 1
        DOWN = -1

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="votes", db_index=False)
    game = models.ForeignKey(Game, models.PROTECT, related_name="votes")
    thumb = models.SmallIntegerField(choices=Thumb, null=True, blank=True)
    rating = models.FloatField(null=True, blank=True)
    cast_at = models.DateTimeField(default=timezone.now)

    class Meta:
        # Holds all that a feed reads of a person's votes, in the order that it reads them.
        indexes = [models.Index(fields=["user", "cast_at", "id", "game", "thumb", "rating"], name="votes_in_order")]
        constraints = [
            models.UniqueConstraint(fields=["user", "game"], name="one_vote_per_game"),
            models.CheckConstraint(
                condition=Q(thumb__isnull=False) | Q(rating__isnull=False), name="vote_says_something"
            ),
            models.CheckConstraint(condition=Q(rating__range=(1, 10)), name="rating_from_1_to_10"),
            models.CheckConstraint(condition=Q(thumb__in=[1, -1]), name="thumb_up_or_down"),
            models.CheckConstraint(
                condition=~Q(thumb=1, rating__lt=LIKED) & ~Q(thumb=-1, rating__gt=DISLIKED),
                name="thumb_agrees_with_rating",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user} on {self.game}"
