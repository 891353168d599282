"""The experts' part of a training: their ratings in, and the pairs worth asking next out."""

import numpy as np
from django.db import transaction

from expert_training.familiarity import known_games
from expert_training.models import Expert, PairRating, QueuedPair
from recommendations.engine.arrays import Ints
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.experts.asking import most_telling, possible_pairs
from recommendations.engine.experts.pairs import Pairs
from recommendations.engine.experts.teaching import Teaching, teach
from recommendations.engine.experts.verdicts import Verdicts
from recommendations.engine.model import Model

QUEUE = 100


def read_teaching(catalogue: Catalogue, before: Teaching | None) -> Teaching | None:
    """Ratings of games that `catalogue` does not have yet wait for the next build."""
    ratings = PairRating.counted().filter(enjoyed__lt=len(catalogue), suggested__lt=len(catalogue))
    if not (rows := list(ratings.order_by("pk").values_list("enjoyed", "suggested", "strength"))):
        return None
    enjoyed, suggested, strengths = (np.array(column) for column in zip(*rows, strict=True))
    return teach(catalogue, Verdicts.of(enjoyed, suggested, strengths), before)


def write_queues(model: Model) -> None:
    catalogue, none = model.catalogue, np.empty(0, int)
    verdicts = model.teaching and model.teaching.verdicts
    rated = Pairs.of(catalogue, *((verdicts.enjoyed, verdicts.suggested) if verdicts else (none, none)))
    for expert in Expert.objects.filter(user__is_active=True):
        known = known_games(expert).filter(pk__lt=len(catalogue)).order_by("pk").values_list("pk", flat=True)
        queue = _queue(expert, np.array(known, int), rated) if len(known) > 1 else []
        with transaction.atomic():
            expert.queue.all().delete()
            QueuedPair.objects.bulk_create(queue)


def _queue(expert: Expert, known: Ints, rated: Pairs) -> list[QueuedPair]:
    asked = set(expert.ratings.values_list("enjoyed", "suggested"))
    possible = possible_pairs(rated.catalogue, known, np.random.default_rng([expert.pk, len(asked)]))
    possible = possible[np.array([pair not in asked for pair in _ids(possible)], bool)]
    return [
        QueuedPair(expert=expert, enjoyed_id=enjoyed, suggested_id=suggested)
        for enjoyed, suggested in _ids(possible[most_telling(possible, rated, QUEUE)])
    ]


def _ids(pairs: Pairs) -> list[tuple[int, int]]:
    return list(zip(pairs.enjoyed.tolist(), pairs.suggested.tolist(), strict=True))
