"""When to train."""

import hashlib
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import Count, F, Max, Q, Sum
from django.utils import timezone

from expert_training import ratings
from games.models import Revision
from recommendations.engine.model import FORMAT
from recommendations.models import Build
from recommendations.training.crowd import counted_votes, new_since
from votes.rating_sets.sets import fingerprint

# A busy site always has new votes. Resting this many times a training's length leaves the cores to pages.
REST = 5
RETRY_AFTER = timedelta(minutes=10)


def site_inputs() -> str:
    """A digest that changes whenever training would read something else."""
    votes = counted_votes().aggregate(
        Count("pk"),
        Max("cast_at"),
        Sum("rating"),
        Sum("thumb"),
        games=Sum(F("game_id")),
        new=Count("pk", filter=Q(user__date_joined__gt=new_since())),
    )
    inputs = [FORMAT, Revision.current(), fingerprint(), votes, ratings.fingerprint()]
    return hashlib.sha256(repr(inputs).encode()).hexdigest()


def request_training() -> Build:
    """The build that is waiting or running; a new one if there is none."""
    while True:
        if build := Build.unfinished().first():
            return build
        try:
            with transaction.atomic():
                return Build.objects.create()
        except IntegrityError:
            continue


def training_is_due() -> bool:
    last = Build.objects.order_by("-pk").first()
    if not last:
        return True
    if last.state in (Build.State.WAITING, Build.State.RUNNING):
        return False
    rested = timezone.now() - (last.heard_at or last.created_at)
    if not last.file:  # It crashed, or its file was damaged.
        return rested > RETRY_AFTER or bool(last.published_at) or last.inputs != site_inputs()
    return rested > timedelta(seconds=REST * last.seconds) and last.inputs != site_inputs()
