"""How far experts agree with each other."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from django.db.models import Max, Min, OuterRef, QuerySet, Subquery

from expert_training.models import PairRating

# Answers this far apart make a pair disputed.
DISPUTE = 0.4


@dataclass(frozen=True)
class Agreement:
    pairs: int  # that a colleague in training has rated too
    distance: float  # from 0 to 1: the mean gap between this expert's answer and those colleagues' mean


def agreements() -> dict[int, Agreement]:
    """By expert id. One who is left out of training is still measured, but is not a measure for others."""
    counted = set(PairRating.counted().values_list("expert", flat=True).distinct())
    answers: dict[tuple[int, int], dict[int, float]] = defaultdict(dict)
    for enjoyed, suggested, expert, strength in PairRating.answered().values_list(
        "enjoyed", "suggested", "expert", "strength"
    ):
        answers[enjoyed, suggested][expert] = strength or 0
    gaps = defaultdict(list)
    for given in answers.values():
        for expert, own in given.items():
            if others := [value for other, value in given.items() if other != expert and other in counted]:
                gaps[expert].append(abs(own - fmean(others)))
    return {expert: Agreement(len(each), fmean(each)) for expert, each in gaps.items()}


def disputed(ratings: QuerySet[PairRating]) -> QuerySet[PairRating]:
    """Those of `ratings` whose pair has answers far apart."""
    same_pair = PairRating.answered().filter(enjoyed=OuterRef("enjoyed"), suggested=OuterRef("suggested"))
    spread = same_pair.values("enjoyed").annotate(spread=Max("strength") - Min("strength")).values("spread")
    # 0.7 − 0.3 is a hair under 0.4 in floating point.
    return ratings.alias(spread=Subquery(spread)).filter(strength__isnull=False, spread__gt=DISPUTE - 1e-9)
