from datetime import datetime, timedelta

from django.contrib.auth.models import AbstractUser
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models
from django.utils import timezone

from bgrec.shared.tokens import new_token


class User(AbstractUser):
    """A member of the site."""


class Session(AbstractBaseSession):
    """A member's go with their account."""

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")


def in_two_weeks() -> datetime:
    return timezone.now() + timedelta(weeks=2)


class Invitation(models.Model):
    """A link that lets people sign up while SIGN_UP is "invitation"."""

    note = models.CharField("for", max_length=200, help_text="Only staff see this.")
    places = models.PositiveIntegerField("places left", default=1, help_text="Each sign-up takes one.")
    expires_at = models.DateTimeField(default=in_two_weeks)
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)

    def __str__(self) -> str:
        return self.note

    @classmethod
    def usable(cls, token: str) -> "models.QuerySet[Invitation]":
        return cls.objects.filter(token=token, places__gt=0, expires_at__gt=timezone.now())
