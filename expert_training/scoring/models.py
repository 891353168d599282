import uuid

from django.conf import settings
from django.db import models

from games.models import Game, Tag


class AttributeRow(models.Model):
    key = models.CharField(max_length=20, unique=True, help_text="One of attributes.ATTRIBUTES.")
    points = models.PositiveSmallIntegerField()
    curve = models.JSONField(help_text="The percentage of the points at each of the attribute's steps.")
    offered = models.BooleanField()

    def __str__(self) -> str:
        return self.key


class TagRow(models.Model):
    tag = models.OneToOneField(Tag, models.CASCADE, related_name="+")
    offered = models.BooleanField(null=True, help_text="None: if it is among the most played of its kind.")
    points = models.PositiveSmallIntegerField(null=True, help_text="None: those of its kind.")
    meaning = models.CharField(max_length=160, blank=True)

    def __str__(self) -> str:
        return str(self.tag)


class Gateway(models.Model):
    """A game to hand to someone who has played none."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.game)


class Change(models.Model):
    """One edit of the tables. The latest one's label tells a process whether its copy of them is stale."""

    label = models.UUIDField(default=uuid.uuid4)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)
    summary = models.TextField()
    before = models.JSONField(help_text="All the tables, as they were.")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.summary
