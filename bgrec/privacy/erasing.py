"""Deleting an account. Most of what is a member's goes by cascade; this is the rest."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import F, Model, Q

from bgrec.accounts.models import User
from bgrec.shared.errors import Refused
from games.importing.rows import overwrite_games
from games.libraries.unlisted import held_by
from games.models import Game, Revision
from recommendations.nights.models import Night
from votes.models import Vote

ERASED_NAME = "Deleted game"
LAST_STAFF = "Nobody else runs this site. Give another account the same staff rights under Admin first."


def is_last_staff(member: User) -> bool:
    peers = User.objects.filter(is_active=True, is_staff=True).exclude(pk=member.pk)
    if member.is_superuser:
        peers = peers.filter(is_superuser=True)
    return member.is_active and member.is_staff and not peers.exists()


def erase(member: User) -> None:
    """Their votes leave the next build, which their going makes due."""
    with transaction.atomic():
        # This holds off their running imports, and the other of two last staff who leave at once.
        Revision.lock()
        if is_last_staff(member):
            raise Refused(LAST_STAFF)
        unlisted = list(held_by(member).values_list("pk", flat=True))
        Night.objects.filter(players__user=member).update(revision=F("revision") + 1)
        for row in filter(None, [member, getattr(member, "expert", None)]):
            _forget_in_admin(row)
        member.delete()
        _empty(unlisted)


def _forget_in_admin(row: Model) -> None:
    LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(row), object_id=row.pk).delete()


def _empty(game_ids: list[int]) -> None:
    """Not deleted, since every process's copy of the catalogue follows only the rows that change."""
    in_use = Q(pk__in=Vote.objects.values("game")) | Q(pk__in=Night.objects.exclude(chosen=None).values("chosen"))
    if unused := list(Game.objects.filter(pk__in=game_ids).exclude(in_use).values_list("pk", flat=True)):
        revision = Revision.advance()
        overwrite_games(
            [Game(pk=pk, name=ERASED_NAME, status=Game.Status.UNLISTED, revision=revision) for pk in unused]
        )
