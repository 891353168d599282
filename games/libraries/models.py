from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone

from bgrec.shared.tokens import new_token
from games.models import Game


class Library(models.Model):
    """The games at hand in one place, such as a club."""

    name = models.CharField(max_length=100)
    slug = models.SlugField(max_length=100, unique=True, allow_unicode=True)
    is_public = models.BooleanField(
        "public", default=False, help_text="Anyone can see its games. Otherwise only its members can."
    )
    keepers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="kept_libraries", blank=True)
    members = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="libraries", blank=True)
    invitation = models.CharField(max_length=32, unique=True, default=new_token, editable=False)

    class Meta:
        ordering = ["name"]
        verbose_name_plural = "libraries"
        constraints = [
            models.UniqueConstraint(
                Lower("name"), name="one_library_per_name", violation_error_message="That name is taken."
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("library", args=[self.slug])

    def game_ids(self, *, at_hand: bool = False) -> set[int]:
        """Every game that it holds, unlisted ones too; `at_hand` leaves out those that are all on loan."""
        copies = self.copies.filter(on_loan=False) if at_hand else self.copies.all()
        return set(copies.values_list("game_id", flat=True))

    def lent_game_ids(self) -> list[int]:
        """The games of which every copy is on loan."""
        here = self.copies.filter(on_loan=False).values("game_id")
        return list(self.copies.filter(on_loan=True).exclude(game__in=here).values_list("game_id", flat=True))


class Copy(models.Model):
    """One box. A library may have several of a game."""

    library = models.ForeignKey(Library, models.CASCADE, related_name="copies", db_index=False)
    game = models.ForeignKey(Game, models.PROTECT, related_name="copies")
    location = models.CharField("shelf location", max_length=100, blank=True)
    language = models.CharField(max_length=100, blank=True)
    on_loan = models.BooleanField(default=False)
    added_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name_plural = "copies"
        indexes = [models.Index(fields=["library", "on_loan", "game"], name="copies_by_library")]

    def __str__(self) -> str:
        return f"{self.game} in {self.library}"


class Holder(models.Model):
    """Whose an unlisted game is. Each holder has a row of their own, so nobody reads another's words."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="holder")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    library = models.ForeignKey(Library, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(user=None) ^ Q(library=None), name="held_by_a_member_or_a_library")
        ]

    def __str__(self) -> str:
        return f"{self.game} of {self.library or self.user}"
