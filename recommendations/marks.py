"""Reading and writing one person's marks: a member's in the database, a visitor's in their session."""

from collections.abc import Mapping

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.sessions.backends.base import SessionBase

from bgrec.shared.errors import Refused
from games.models import Game
from recommendations.models import Mark
from votes.voting import Member, Visitor, Voter

MAX_VISITOR_MARKS = 1000
SESSION_KEY = "marks"


def marks_of(voter: Voter) -> dict[int, str]:
    """Each marked game's Mark.Kind, oldest first."""
    if isinstance(voter, Visitor):
        return dict(voter.session.get(SESSION_KEY, []))
    assert isinstance(voter, Member)
    return dict(Mark.objects.filter(user_id=voter.user_id).order_by("made_at").values_list("game_id", "kind"))


def marked(marks: Mapping[int, str], *kinds: str) -> list[int]:
    return [game_id for game_id, kind in marks.items() if kind in kinds]


def set_mark(voter: Voter, game_id: int, kind: str | None) -> None:
    """Replace the game's mark; None removes it."""
    if kind is not None and kind not in Mark.Kind.values:
        raise Refused(f"A mark is one of: {', '.join(Mark.Kind.values)}.")
    if isinstance(voter, Visitor):
        others = [row for row in voter.session.get(SESSION_KEY, []) if row[0] != game_id]
        if kind and len(others) >= MAX_VISITOR_MARKS:
            raise Refused(
                f"Visitors can mark {MAX_VISITOR_MARKS:,} games. Sign up to keep these and add more."
            )
        voter.session[SESSION_KEY] = [*others, [game_id, kind]] if kind else others
        return
    assert isinstance(voter, Member)
    if kind:
        _store(voter.user_id, {game_id: kind})
    else:
        Mark.objects.filter(user_id=voter.user_id, game_id=game_id).delete()


def keep_visitor_marks(session: SessionBase, user: AbstractBaseUser) -> None:
    if marks := dict(session.get(SESSION_KEY, [])):
        games = Game.objects.filter(pk__in=marks).values_list("pk", "merged_into")
        _store(user.pk, {survivor or game_id: marks[game_id] for game_id, survivor in games})
        del session[SESSION_KEY]


def _store(user_id: int, marks: Mapping[int, str]) -> None:
    Mark.objects.bulk_create(
        [Mark(user_id=user_id, game_id=game_id, kind=kind) for game_id, kind in marks.items()],
        update_conflicts=True,
        unique_fields=["user", "game"],
        update_fields=["kind", "made_at"],
    )
