"""What a person can do about a finished import."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q, QuerySet

from bgrec.shared.errors import Refused
from games.libraries.access import Person, libraries_kept_by
from games.models import Game, Revision
from votes.imports import to_library
from votes.imports.models import Change, Import, Outcome, Row
from votes.imports.settling import find_games, save_rows, settle, unsettle

KEEP, LEAVE_OUT = "keep", "leave"


def imports_of(person: Person) -> QuerySet[Import]:
    """A member's own, and those of the libraries that they keep."""
    return Import.objects.filter(user=person.pk or 0) | Import.objects.filter(library__in=libraries_kept_by(person))


def open_to_choice(job: Import) -> QuerySet[Row]:
    """The rows that went by their title, whatever came of it."""
    return job.rows.filter(bgg_id=None).exclude(outcome__in=[Outcome.REFUSED, Outcome.PENDING])


@transaction.atomic
def choose(job: Import, choices: dict[int, int | str]) -> int:
    """By row id: a game's id, KEEP (as an unlisted game) or LEAVE_OUT. Returns how many rows changed."""
    _lock(job)
    if job.state != job.State.DONE:
        raise Refused("This import has not finished.")
    # A choice that is sent twice, as by a double click, is made once.
    rows = [row for row in open_to_choice(job).filter(pk__in=choices) if row.game_id != choices[row.pk]]
    picked = {choice for choice in choices.values() if choice not in (KEEP, LEAVE_OUT)}
    if Game.objects.filter(pk__in=picked, status=Game.Status.LISTED).count() != len(picked):
        raise Refused("That game is not in the catalogue.")
    former = {row.game_id for row in rows if row.game_id}
    _check_latest(job, job.changes.filter(game__in=former))
    for row in rows:
        row.game_id = choice if isinstance(choice := choices[row.pk], int) else None
        row.outcome, row.chosen, row.note, row.effect = Outcome.LEFT_OUT, True, "", ""
    find_games(job, [row for row in rows if choices[row.pk] == KEEP])
    save_rows(rows)
    # A game's rows count together: one that loses a row is applied afresh from those it has left.
    unsettle(job, former)
    related = job.rows.filter(game__in=former | {row.game_id for row in rows if row.game_id})
    fresh = Q(pk__in=[row.pk for row in rows]) | Q(game__in=former)
    settle(job, list(related.filter(fresh)), related.exclude(fresh))
    return len(rows)


@transaction.atomic
def remove_departed(job: Import, copy_ids: Collection[int] | None = None) -> int:
    """Remove these copies, or all, of those that the import lacks. Returns how many went."""
    _lock(job)
    copies = to_library.departed(job)
    return to_library.remove(job, copies if copy_ids is None else copies.filter(pk__in=copy_ids))


@transaction.atomic
def undo(job: Import) -> None:
    """Take it all back, or cancel it if it has not finished. What was changed by hand since then stays."""
    _lock(job)
    _check_latest(job, job.changes.all())
    unsettle(job)
    job.rows.all().delete()
    job.undone = True
    job.save(update_fields=["undone"])


def _lock(job: Import) -> None:
    Revision.lock()
    job.refresh_from_db()
    if job.undone:
        raise Refused("This import has been undone.")


def _check_latest(job: Import, changes: QuerySet[Change]) -> None:
    """A later import of the same games built on this one."""
    later = Change.objects.filter(job__in=job.siblings().filter(pk__gt=job.pk), game__in=changes.values("game"))
    if change := later.order_by("job").last():
        raise Refused(f"A later import, “{change.job}”, has some of the same games. Undo that one first.")
