"""Giving, changing and taking back pair ratings."""

from collections.abc import Iterable
from typing import NamedTuple

from celery import current_app
from django.core.cache import caches
from django.db import transaction
from django.db.models import Count, F, Max, Sum
from django.db.models.functions import Round

from bgrec.shared.errors import Refused
from expert_training.familiarity import mark
from expert_training.models import Expert, PairRating

# About a round, so that its answers are trained on together.
SECONDS_TO_RETRAIN = 60


class Pair(NamedTuple):
    enjoyed_id: int
    suggested_id: int


def check(pair: Pair, strength: float | None) -> None:
    if pair.enjoyed_id == pair.suggested_id:
        raise Refused("A pair needs two different games.")
    if strength is not None and not 0 <= strength <= 1:
        raise Refused(f"A strength runs from 0 to 1, so it cannot be {strength:g}.")


def answer(expert: Expert, pair: Pair, strength: float | None) -> bool:
    """Answer a question, or skip it with None. False if it has been answered before: that answer stands."""
    check(pair, strength)
    _, created = expert.ratings.get_or_create(**pair._asdict(), defaults={"strength": strength})
    if created:
        retrain_soon()
    return created


@transaction.atomic
def revise(expert: Expert, pair: Pair, strength: float) -> None:
    """Rate a pair of the expert's own choosing, in place of any earlier answer."""
    check(pair, strength)
    mark(expert, dict.fromkeys(pair, True))
    store([PairRating(expert=expert, **pair._asdict(), strength=strength)])


def store(ratings: Iterable[PairRating]) -> None:
    PairRating.objects.bulk_create(
        ratings,
        batch_size=2000,
        update_conflicts=True,
        unique_fields=["expert", "enjoyed", "suggested"],
        update_fields=["strength", "rated_at"],
    )
    retrain_soon()


def undo(expert: Expert, pair: Pair) -> None:
    expert.ratings.filter(**pair._asdict()).delete()
    retrain_soon()


def retrain_soon() -> None:
    def queue() -> None:
        if caches["local"].add("experts-retraining", True, SECONDS_TO_RETRAIN):
            current_app.send_task("recommendations.tasks.retrain_if_changed", countdown=SECONDS_TO_RETRAIN)

    transaction.on_commit(queue, robust=True)


def fingerprint() -> str:
    """Changes whenever the ratings that training reads do."""
    totals = PairRating.counted().aggregate(
        Count("pk"),
        Max("rated_at"),
        Sum("pk"),
        strengths=Round(Sum("strength"), 4),
        games=Sum(F("enjoyed_id") + 2 * F("suggested_id")),
    )
    return repr(totals)
