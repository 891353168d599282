from datetime import datetime, timedelta

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from bgrec.shared.tokens import new_token
from games.libraries.models import Library
from games.models import Game

LIFETIME = timedelta(weeks=2)
MAX_PLAYERS = 30
MAX_MINUTES = 24 * 60


def end_of_lifetime() -> datetime:
    return timezone.now() + LIFETIME


class Night(models.Model):
    """One table of people who are choosing a game."""

    class Source(models.TextChoices):
        LIBRARY = "library", "A library"
        SHELVES = "shelves", "The players’ shelves"
        EVERYTHING = "everything", "Every game there is"

    class Mood(models.TextChoices):
        ANY = "any", "Anything"
        KNOWN = "known", "Something we know"
        NEW = "new", "Learn something new"
        SURPRISE = "surprise", "Surprise us"

    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    title = models.CharField(max_length=60, blank=True)
    invitation = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    minutes = models.PositiveSmallIntegerField(
        default=120, validators=[MinValueValidator(5), MaxValueValidator(MAX_MINUTES)]
    )
    source = models.CharField(max_length=10, choices=Source, default=Source.EVERYTHING)
    library = models.ForeignKey(Library, models.SET_NULL, null=True, blank=True, related_name="+")
    mood = models.CharField(max_length=10, choices=Mood, default=Mood.ANY)
    phoneless = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(MAX_PLAYERS)])
    chosen = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True, related_name="+")
    # Seeds "surprise us", so that every phone shows the same surprise.
    draw = models.PositiveIntegerField(default=0, editable=False)
    # Rises with every change, so that open pages can ask cheaply whether they are behind.
    revision = models.PositiveIntegerField(default=0, editable=False)
    expires_at = models.DateTimeField(default=end_of_lifetime, db_index=True, editable=False)

    def __str__(self) -> str:
        return self.title or f"{self.host}’s game night"

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.pk])


class Player(models.Model):
    """A member, or a guest who is known by a secret key."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="players", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    guest_name = models.CharField(max_length=30, blank=True)
    key = models.CharField(max_length=32, unique=True, default=new_token, editable=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["night", "user"], name="one_seat_per_member"),
            models.CheckConstraint(condition=Q(user=None) ^ Q(guest_name=""), name="a_member_or_a_guest"),
        ]

    def __str__(self) -> str:
        return self.guest_name or str(self.user)

    @property
    def is_host(self) -> bool:
        return self.user_id == self.night.host_id


class GuestVote(models.Model):
    """It counts for one night only, never in training, and is deleted with the guest's seat."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="votes", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    thumb = models.SmallIntegerField(null=True)
    rating = models.FloatField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "game"], name="one_guest_vote_per_game")]

    def __str__(self) -> str:
        return f"{self.player} on {self.game}"
