"""Which games an expert knows."""

import random
from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import QuerySet

from expert_training.models import Expert, Familiarity
from games.libraries.models import Library
from games.models import Game

GRID = 16
BEST_KNOWN = 300
# A game of their own counts as if this many had rated it on BGG, and one that a colleague knows as this many.
OWN_FAME, COLLEAGUE_FAME = 500_000, 30_000


def rateable(library: Library | None = None) -> QuerySet[Game]:
    games = Game.objects.filter(status=Game.Status.LISTED, is_expansion=False)
    return games.filter(pk__in=library.copies.values("game")) if library else games


def known_games(expert: Expert, library: Library | None = None) -> QuerySet[Game]:
    return rateable(library).filter(pk__in=expert.familiarities.filter(known=True).values("game"))


def grid(expert: Expert, library: Library | None = None, own: Collection[int] = ()) -> list[int]:
    """Games not yet asked about, at random but leaning to the famous and to the expert's `own`."""
    fresh = rateable(library).exclude(pk__in=expert.familiarities.values("game"))
    colleagues = Familiarity.objects.filter(known=True).values("game")
    fame: dict[int, int] = {}
    for games, bonus in (
        (fresh, 1),
        (fresh.filter(pk__in=colleagues), COLLEAGUE_FAME),
        (fresh.filter(pk__in=own), OWN_FAME),
    ):
        fame |= {pk: count + bonus for pk, count in _best_known(games).items()}
    # A race of exponential clocks draws by weight, without replacement.
    return sorted(fame, key=lambda game: random.expovariate(fame[game]))[:GRID]


def mark(expert: Expert, known_by_game: Mapping[int, bool]) -> None:
    Familiarity.objects.bulk_create(
        [Familiarity(expert=expert, game_id=game, known=known) for game, known in sorted(known_by_game.items())],
        update_conflicts=True,
        unique_fields=["expert", "game"],
        update_fields=["known", "said_at"],
    )


def _best_known(games: QuerySet[Game]) -> dict[int, int]:
    """With their counts of ratings. Unknown ones are fetched apart, so that the index gives the order."""
    counted = games.filter(ratings_count__isnull=False).order_by("-ratings_count")
    best: dict[int, Any] = dict(counted.values_list("pk", "ratings_count")[:BEST_KNOWN])
    uncounted = games.filter(ratings_count=None).values_list("pk", flat=True)[: BEST_KNOWN - len(best)]
    return best | dict.fromkeys(uncounted, 0)
