"""The next pair to put to an expert."""

import random

from django.db.models import Count, Exists, OuterRef, QuerySet

from expert_training.familiarity import known_games
from expert_training.models import Expert, PairRating, QueuedPair
from expert_training.ratings import Pair
from games.libraries.models import Library
from games.models import Game, Tag

# Out of every eight questions, one repeats a colleague's, and two pass the queue by, which cannot yet hold
# the games that were ticked a minute ago.
CYCLE, SECOND_OPINION, IMPROVISED = 8, 7, (1, 4)


def next_pair(expert: Expert, library: Library | None = None) -> Pair | None:
    """Two games that the expert knows and was never asked about in this order; None if there are no more.

    It stays the same until something is answered, so that reloading the page keeps the question.
    """
    turn, known = expert.ratings.count(), known_games(expert, library).values_list("pk", flat=True)
    pair = None
    if turn % CYCLE == SECOND_OPINION:
        pair = _first_unasked(expert, PairRating.counted().exclude(expert=expert).order_by("-pk"), known)
    if not pair and turn % CYCLE not in IMPROVISED:
        pair = _first_unasked(expert, expert.queue.order_by("pk"), known)
    return pair or _improvised(expert, known, random.Random(f"{expert.pk} {turn}"))


def _first_unasked(
    expert: Expert, pairs: QuerySet[PairRating] | QuerySet[QueuedPair], known: QuerySet[Game, int]
) -> Pair | None:
    asked = expert.ratings.filter(enjoyed=OuterRef("enjoyed"), suggested=OuterRef("suggested"))
    games = set(known)
    # Sifted here: given both games as subqueries, SQLite looks up every pair of known games.
    unasked = pairs.filter(~Exists(asked), enjoyed__in=known).values_list("enjoyed", "suggested")
    return next((Pair(*pair) for pair in unasked if pair[1] in games), None)


def _improvised(expert: Expert, known: QuerySet[Game, int], dice: random.Random) -> Pair | None:
    """After the game asked about least, either the one that shares the most tags with it or any other."""
    games = sorted(known)
    dice.shuffle(games)
    asked = dict(expert.ratings.values_list("enjoyed").annotate(Count("pk")))
    for enjoyed in sorted(games, key=lambda game: asked.get(game, 0)):
        done = {enjoyed, *expert.ratings.filter(enjoyed=enjoyed).values_list("suggested", flat=True)}
        if left := [game for game in games if game not in done]:
            shared = _shared_tags(enjoyed, known) if dice.random() < 0.5 else {}
            return Pair(enjoyed, max(left, key=lambda game: shared.get(game, 0)))
    return None


def _shared_tags(game: int, others: QuerySet[Game, int]) -> dict[int, int]:
    """Not for its editions, which share the most and are never suggested after it."""
    tags = Tag.objects.filter(games=game, kind__in=[Tag.Kind.MECHANIC, Tag.Kind.CATEGORY, Tag.Kind.DESIGNER])
    editions = Game.objects.filter(editions=game).values("pk").union(Game.objects.filter(edition_of=game).values("pk"))
    links = Game.tags.through.objects.filter(game__in=others, tag__in=tags).exclude(game__in=editions)
    return dict(links.values_list("game").annotate(Count("pk")))
