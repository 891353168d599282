from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from games.models import Game


class Expert(models.Model):
    """Someone whose pair ratings teach the site. One who is only named in a file has no account."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="expert",
        help_text="To shut someone out and keep their ratings, clear this and give a name.",
    )
    name = models.CharField(
        max_length=150, blank=True, help_text="Their name in files of pair ratings; the username if empty."
    )
    in_training = models.BooleanField(default=True, help_text="Untick to leave their ratings out of training.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["name"], condition=~Q(name=""), name="one_expert_per_name"),
            models.CheckConstraint(
                condition=Q(user__isnull=False) | ~Q(name=""),
                name="expert_has_account_or_name",
                violation_error_message="Choose an account, or give a name.",
            ),
        ]

    def __str__(self) -> str:
        return self.name or str(self.user)


class Familiarity(models.Model):
    """Whether an expert knows a game well enough to rate it."""

    expert = models.ForeignKey(Expert, models.CASCADE, related_name="familiarities", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    known = models.BooleanField()
    said_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "familiarities"
        constraints = [models.UniqueConstraint(fields=["expert", "game"], name="one_familiarity_per_game")]

    def __str__(self) -> str:
        return f"{self.expert} {'knows' if self.known else 'does not know'} {self.game}"


class PairRating(models.Model):
    """An expert's answer to "Someone enjoyed this game. Would you recommend that one?"."""

    expert = models.ForeignKey(Expert, models.CASCADE, related_name="ratings", db_index=False)
    enjoyed = models.ForeignKey(Game, models.CASCADE, related_name="+")
    suggested = models.ForeignKey(Game, models.CASCADE, related_name="+")
    strength = models.FloatField(
        null=True, help_text="From 0 (never) to 1 (highly). None if the expert skipped the pair."
    )
    rated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["expert", "-rated_at"], name="pair_ratings_by_time")]
        constraints = [
            models.UniqueConstraint(fields=["expert", "enjoyed", "suggested"], name="one_rating_per_pair"),
            models.CheckConstraint(condition=~Q(enjoyed=F("suggested")), name="pair_has_two_games"),
            models.CheckConstraint(condition=Q(strength__range=(0, 1)), name="strength_from_0_to_1"),
        ]

    def __str__(self) -> str:
        return f"{self.suggested} after {self.enjoyed}"

    @classmethod
    def answered(cls) -> "models.QuerySet[PairRating]":
        return cls.objects.filter(strength__isnull=False)

    @classmethod
    def counted(cls) -> "models.QuerySet[PairRating]":
        """Those that training reads. Deactivating an account takes its ratings out, as it does its votes."""
        return cls.answered().filter(expert__in_training=True).exclude(expert__user__is_active=False)


class QueuedPair(models.Model):
    """A pair that training found worth asking this expert. The lowest id is worth the most."""

    expert = models.ForeignKey(Expert, models.CASCADE, related_name="queue")
    enjoyed = models.ForeignKey(Game, models.CASCADE, related_name="+")
    suggested = models.ForeignKey(Game, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.suggested} after {self.enjoyed}, for {self.expert}"
