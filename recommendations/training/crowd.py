"""Everyone's votes as one matrix: the rating sets, then the members."""

from datetime import datetime, timedelta
from itertools import chain

import numpy as np
from django.contrib.auth import get_user_model
from django.db.models import QuerySet
from django.utils import timezone

from games.lookup import game_ids_by_bgg_id
from recommendations.engine.arrays import Floats, Ints, Rows
from recommendations.engine.history import as_rating
from recommendations.engine.learning import Crowd
from recommendations.engine.trust import trusted
from votes.models import Vote
from votes.rating_sets.sets import read_ratings

NEW_ACCOUNT = timedelta(days=30)


def counted_votes() -> QuerySet[Vote]:
    """Deactivating an account takes its votes out of training."""
    return Vote.objects.filter(user__is_active=True)


def new_since() -> datetime:
    return timezone.now() - NEW_ACCOUNT


def read_crowd(width: int) -> Crowd:
    """Votes on games with ids from `width` up wait for the next build."""
    person, bgg_id, rating = read_ratings()
    outsiders = int(person.max(initial=-1)) + 1
    users, voted, said = _members_votes()
    members, member = np.unique(users, return_inverse=True)
    people = np.concatenate([person, member + outsiders], dtype=np.int32, casting="same_kind")
    games = np.concatenate([_game_ids(bgg_id), voted], dtype=np.int32, casting="same_kind")
    votes = _matrix(people, games, np.concatenate([rating, said]), (outsiders + len(members), width))
    new = get_user_model().objects.filter(date_joined__gt=new_since()).values_list("pk", flat=True)
    return Crowd(trusted(votes, np.r_[np.zeros(outsiders, bool), np.isin(members, list(new))]), len(members))


def _members_votes() -> tuple[Ints, Ints, Floats]:
    rows = counted_votes().values_list("user_id", "game_id", "thumb", "rating").iterator(20_000)
    said = ((user, game, as_rating(thumb, rating)) for user, game, thumb, rating in rows)
    users, games, ratings = np.fromiter(chain.from_iterable(said), float).reshape(-1, 3).T
    return users.astype(int), games.astype(int), ratings.astype(np.float32)


def _game_ids(bgg_ids: Ints) -> Ints:
    """0, which no game has, where the catalogue lacks the game."""
    known, ids = np.array([(0, 0), *sorted(game_ids_by_bgg_id().items())], np.int32).T
    places = np.searchsorted(known, bgg_ids, side="right") - 1
    return np.where(known[places] == bgg_ids, ids[places], 0)


def _matrix(people: Ints, games: Ints, ratings: Floats, shape: tuple[int, int]) -> Rows:
    known = (games > 0) & (games < shape[1])
    cells = people[known], games[known]
    # Two BGG ids that staff have merged can give one person two ratings of a game: take their mean.
    votes = Rows((ratings[known], cells), shape)
    if votes.nnz < len(cells[0]):
        votes.data /= Rows((np.ones(len(cells[0]), np.float32), cells), shape).data
    return votes
