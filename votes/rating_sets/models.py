import secrets

from django.db import models


class RatingSet(models.Model):
    """Ratings imported in bulk from outside. They live in one columnar file, never as rows."""

    name = models.CharField(max_length=255)
    file = models.FileField(upload_to="rating-sets")
    digest = models.CharField(max_length=64, unique=True, help_text="Of the ratings, however they were saved.")
    ratings = models.PositiveIntegerField()
    people = models.PositiveIntegerField()
    games = models.PositiveIntegerField()
    apart = models.BooleanField(default=False, help_text="Its people are not those of the same names in other sets.")
    imported_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class PseudonymKey(models.Model):
    """One row. It is kept with the data, so that pseudonyms outlive a move or a new SECRET_KEY."""

    secret = models.CharField(max_length=64, editable=False)

    def __str__(self) -> str:
        return "The key for pseudonyms"

    @classmethod
    def current(cls) -> bytes:
        return bytes.fromhex(cls.objects.get_or_create(pk=1, defaults={"secret": secrets.token_hex(32)})[0].secret)
