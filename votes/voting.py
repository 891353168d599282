"""Reading and writing one person's votes, whether they are a member or a visitor."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from bgrec.shared.errors import Refused
from bgrec.shared.prepared import Prepared
from bgrec.shared.scale import DISLIKED, LIKED
from games.models import Game
from votes.models import Vote

UP, DOWN = Vote.Thumb.UP.value, Vote.Thumb.DOWN.value
MAX_VISITOR_VOTES = 1000
SESSION_KEY = "votes"


@dataclass(frozen=True, slots=True)
class Opinion:
    """A thumb (1 or -1), a rating from 1 to 10, or both."""

    thumb: int | None = None
    rating: float | None = None

    @property
    def leaning(self) -> int:
        """1 for up, -1 for down and 0 for neutral, whichever way it was said."""
        if self.rating is None:
            return self.thumb or 0
        return UP if self.rating >= LIKED else DOWN if self.rating <= DISLIKED else 0


class Voter(ABC):
    """Where one person's votes are kept. Vote through `cast`, which holds the rules."""

    @abstractmethod
    def opinions(self) -> dict[int, Opinion]:
        """By game id, oldest first. Read once for each voter, so pass the voter around; do not mutate."""

    @abstractmethod
    def opinion(self, game_id: int) -> Opinion | None: ...

    @abstractmethod
    def store(self, game_id: int, opinion: Opinion) -> None: ...

    @abstractmethod
    def retract(self, game_id: int) -> None: ...


@Prepared
def _opinions_of(user_id: int) -> QuerySet[Vote, Any]:
    return Vote.objects.filter(user=user_id).order_by("cast_at", "pk").values_list("game_id", "thumb", "rating")


_OPINION = Prepared(lambda user, game: Vote.objects.filter(user=user, game=game).values_list("thumb", "rating"))


class Member(Voter):
    def __init__(self, user: AbstractBaseUser) -> None:
        self.user_id: int = user.pk
        self._opinions: dict[int, Opinion] | None = None

    def opinions(self) -> dict[int, Opinion]:
        if self._opinions is None:
            rows = _opinions_of.rows(self.user_id)
            # Thousands of votes hold only a few distinct opinions, and making one costs more than its row.
            distinct = {said: Opinion(*said) for said in {row[1:] for row in rows}}
            self._opinions = {row[0]: distinct[row[1:]] for row in rows}
        return self._opinions

    def opinion(self, game_id: int) -> Opinion | None:
        return next((Opinion(*said) for said in _OPINION.rows(self.user_id, game_id)), None)

    def store(self, game_id: int, opinion: Opinion, cast_at: datetime | None = None) -> None:
        vote = Vote(user_id=self.user_id, game_id=game_id, thumb=opinion.thumb, rating=opinion.rating)
        vote.cast_at = cast_at or vote.cast_at
        Vote.objects.bulk_create(
            [vote], update_conflicts=True, unique_fields=["user", "game"], update_fields=["thumb", "rating", "cast_at"]
        )
        self._opinions = None

    def retract(self, game_id: int) -> None:
        Vote.objects.filter(user=self.user_id, game=game_id).delete()
        self._opinions = None


class Visitor(Voter):
    """Votes in the session, as rows of [game id, thumb, rating, timestamp], oldest first."""

    def __init__(self, session: SessionBase) -> None:
        self.session = session

    def opinions(self) -> dict[int, Opinion]:
        return {row[0]: Opinion(row[1], row[2]) for row in self.session.get(SESSION_KEY, [])}

    def opinion(self, game_id: int) -> Opinion | None:
        return self.opinions().get(game_id)

    def store(self, game_id: int, opinion: Opinion) -> None:
        others = self._without(game_id)
        if len(others) >= MAX_VISITOR_VOTES:
            raise Refused(f"Visitors can keep {MAX_VISITOR_VOTES:,} votes. Sign up to keep these and add more.")
        row = [game_id, opinion.thumb, opinion.rating, timezone.now().timestamp()]
        self.session[SESSION_KEY] = [*others, row]

    def retract(self, game_id: int) -> None:
        self.session[SESSION_KEY] = self._without(game_id)

    def _without(self, game_id: int) -> list[list[float | None]]:
        return [row for row in self.session.get(SESSION_KEY, []) if row[0] != game_id]


def voter_of(request: HttpRequest) -> Voter:
    return Member(request.user) if request.user.is_authenticated else Visitor(request.session)


def cast(voter: Voter, game_id: int, *, thumb: int | None = None, rating: float | None = None) -> Opinion:
    """Record a vote; saying the same thing twice is the same as saying it once.

    A rating sets the thumb to match. A thumb keeps an earlier rating only if the two agree.
    """
    if thumb not in (UP, DOWN, None):
        raise Refused("A thumb is 1 (up) or -1 (down).")
    if rating is not None:
        if not 1 <= rating <= 10:
            raise Refused("A rating is a number from 1 to 10.")
        opinion = Opinion(Opinion(rating=rating).leaning or None, rating)
        if thumb not in (opinion.thumb, None):
            raise Refused(f"That thumb contradicts the rating: {LIKED} and up is up, {DISLIKED} and under down.")
    elif thumb is not None:
        earlier = voter.opinion(game_id)
        opinion = Opinion(thumb, earlier.rating if earlier and earlier.leaning == thumb else None)
    else:
        raise Refused("A vote needs a thumb or a rating.")
    voter.store(game_id, opinion)
    return opinion


def keep_visitor_votes(session: SessionBase, user: AbstractBaseUser) -> None:
    """Move a session's votes to an account, except where the account has a newer one."""
    rows = session.get(SESSION_KEY)
    if not rows:
        return
    member = Member(user)
    survivors = dict(Game.objects.filter(pk__in=[row[0] for row in rows]).values_list("pk", "merged_into"))
    with transaction.atomic():
        latest = dict(Vote.objects.filter(user_id=user.pk).values_list("game_id", "cast_at"))
        for voted_id, thumb, rating, timestamp in rows:
            game_id = survivors.get(voted_id) or voted_id
            cast_at = datetime.fromtimestamp(timestamp, UTC)
            if voted_id in survivors and latest.get(game_id, cast_at) <= cast_at:
                member.store(game_id, Opinion(thumb, rating), cast_at)
    del session[SESSION_KEY]
