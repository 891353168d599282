from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from bgrec.shared.tokens import new_token


class FriendLink(models.Model):
    """The only way to ask for a member's friendship, so that nobody can look members up by name."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)

    def __str__(self) -> str:
        return f"The friend link of {self.user}"


class FriendRequest(models.Model):
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    recipient = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sender", "recipient"], name="one_friend_request_per_pair"),
            models.CheckConstraint(condition=~Q(sender=F("recipient")), name="no_request_to_oneself"),
        ]

    def __str__(self) -> str:
        return f"{self.sender} asks {self.recipient}"


class Friendship(models.Model):
    """One side of a friendship. The two rows are made and deleted together."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="friendships", db_index=False)
    friend = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    shares_votes = models.BooleanField(default=False, help_text="The friend may see the user's votes.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "friend"], name="one_friendship_per_pair"),
            models.CheckConstraint(condition=~Q(user=F("friend")), name="no_friendship_with_oneself"),
        ]

    def __str__(self) -> str:
        return f"{self.user} with {self.friend}"
