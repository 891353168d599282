"""A person's pardons and threshold: a member's in the database, a visitor's in their session."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.sessions.backends.base import SessionBase

from bgrec.shared.errors import Refused
from bgrec.shared.prepared import Prepared
from games.models import Game
from recommendations.models import Pardon, Threshold
from votes.voting import Member, Visitor, Voter

# The positive votes that a game needs. None is automatic.
VotesNeeded: TypeAlias = int | Literal["untested"] | None

MAX_VISITOR_PARDONS = 1000
MAX_THRESHOLD = 1_000_000
PARDONS_KEY, THRESHOLD_KEY = "pardons", "threshold"

_PARDONS = Prepared(lambda user_id: Pardon.objects.filter(user=user_id).values_list("game_id"))
_THRESHOLDS = Prepared(lambda user_id: Threshold.objects.filter(pk=user_id).values_list("votes"))


def pardons_of(voter: Voter) -> list[int]:
    """The ids of the games to show despite any ban."""
    if isinstance(voter, Visitor):
        return voter.session.get(PARDONS_KEY, [])
    return [game_id for (game_id,) in _PARDONS.rows(_user_id(voter))]


def set_pardon(voter: Voter, game_id: int, pardoned: bool) -> None:
    if isinstance(voter, Visitor):
        others = [other for other in pardons_of(voter) if other != game_id]
        if pardoned and len(others) >= MAX_VISITOR_PARDONS:
            raise Refused(f"Visitors can bring back {MAX_VISITOR_PARDONS:,} games. Sign up to add more.")
        voter.session[PARDONS_KEY] = [*others, game_id] if pardoned else others
    elif pardoned:
        _store_pardons(_user_id(voter), [game_id])
    else:
        Pardon.objects.filter(user_id=_user_id(voter), game_id=game_id).delete()


def threshold_of(voter: Voter) -> VotesNeeded:
    if isinstance(voter, Visitor):
        return voter.session.get(THRESHOLD_KEY)
    for (votes,) in _THRESHOLDS.rows(_user_id(voter)):
        return "untested" if votes is None else votes
    return None


def set_threshold(voter: Voter, needed: VotesNeeded) -> None:
    if isinstance(needed, int) and not 0 <= needed <= MAX_THRESHOLD:
        raise Refused(f"A threshold is a number of votes from 0 to {MAX_THRESHOLD:,}.")
    if isinstance(voter, Visitor):
        voter.session[THRESHOLD_KEY] = needed
    elif needed is None:
        Threshold.objects.filter(pk=_user_id(voter)).delete()
    else:
        votes = needed if isinstance(needed, int) else None
        Threshold.objects.update_or_create(pk=_user_id(voter), defaults={"votes": votes})


def keep_visitor_choices(session: SessionBase, user: AbstractBaseUser) -> None:
    """Move a session's pardons and threshold to an account."""
    games = Game.objects.filter(pk__in=session.pop(PARDONS_KEY, [])).values_list("pk", "merged_into")
    _store_pardons(user.pk, (survivor or game_id for game_id, survivor in games))
    if (needed := session.pop(THRESHOLD_KEY, None)) is not None:
        set_threshold(Member(user), needed)


def _store_pardons(user_id: int, game_ids: Iterable[int]) -> None:
    pardons = [Pardon(user_id=user_id, game_id=game_id) for game_id in game_ids]
    Pardon.objects.bulk_create(pardons, ignore_conflicts=True)


def _user_id(voter: Voter) -> int:
    assert isinstance(voter, Member)
    return voter.user_id
