from django.conf import settings
from django.db import models


class Threshold(models.Model):
    """How many positive votes a game needs to enter a member's feed. Without a row, it is automatic."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    votes = models.PositiveIntegerField(null=True, help_text="Null asks for untested games only.")

    def __str__(self) -> str:
        return f"Threshold of {self.user}"
