"""The job: fetch, match titles, apply. Each step commits whole, so a new worker can go on from any."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from bgrec.shared.errors import Refused
from games.bgg import client
from games.libraries.unlisted import held_by
from games.models import Revision
from votes.imports.matching import match_titles, title_key
from votes.imports.models import Import, Outcome, Row
from votes.imports.reading.entries import check_rows
from votes.imports.reading.replies import read_reply
from votes.imports.settling import find_games, save_rows, settle
from votes.imports.starting import add_rows
from votes.shelves.shelving import shelf_of

BATCH = 200
PATIENCE = timedelta(hours=2)


def run(job: Import) -> None:
    if job.bgg_username:
        _fetch(job)
    _match_titles(job)
    job.report("Saving", 0.9)
    with _locked(job):
        rows = list(job.rows.filter(outcome=Outcome.PENDING))
        find_games(job, [row for row in rows if not row.game_id])
        settle(job, rows)


@contextmanager
def _locked(job: Import) -> Iterator[None]:
    """A worker that was taken for dead may still be at it, so each step looks afresh at what is left."""
    with transaction.atomic():
        Revision.lock()
        job.refresh_from_db(fields=["undone", "replies"])
        _check_wanted(job)
        yield


def _check_wanted(job: Import) -> None:
    if job.undone:
        raise Refused("It was cancelled.")


def _fetch(job: Import) -> None:
    while (replies := job.replies) < 2:
        _check_wanted(job)
        if timezone.now() > job.created_at + PATIENCE:
            raise Refused("BoardGameGeek kept us waiting for two hours. Try again, or upload its CSV export.")
        entries = read_reply(client.collection(job.bgg_username, expansions=replies == 1))
        with _locked(job):
            if job.replies == replies:
                stored = job.rows.count()
                check_rows(stored + len(entries))
                for entry in entries:
                    entry.line += stored
                add_rows(job, entries)
                job.replies += 1
                job.save(update_fields=["replies"])
    if not job.rows.exists():
        raise Refused(f"The collection of “{job.bgg_username}” is empty.")


def _match_titles(job: Import) -> None:
    waiting = job.rows.filter(outcome=Outcome.PENDING, bgg_id=None, game=None)
    waiting = waiting.exclude(says__has_key="unlisted")  # A namesake in the catalogue is another game.
    if not (total := waiting.count()):
        return
    choices, own = _earlier_choices(job), _own_games(job)
    while rows := list(waiting[:BATCH]):
        job.report("Matching titles", 0.9 * (1 - waiting.count() / total))
        matches = match_titles([(row.title, row.facts.get("year")) for row in rows])
        for row, match in zip(rows, matches, strict=True):
            key = _key(row)
            if key in choices:
                row.game_id, note = choices[key], "As chosen in an earlier import."
            elif key[0] in own:
                row.game_id, note = own[key[0]], "You have an unlisted game with this title."
            else:
                row.game_id, note = match.game_id, match.note
            if not row.game_id:
                row.outcome = Outcome.LEFT_OUT if key in choices else Outcome.CHOICE
            row.candidates, row.note = match.candidates, f"{row.note} {note}".strip()
        with _locked(job):
            unclaimed = set(waiting.filter(pk__in=[row.pk for row in rows]).values_list("pk", flat=True))
            save_rows([row for row in rows if row.pk in unclaimed])


def _key(row: Row) -> tuple[str, int | None]:
    return title_key(row.title), row.facts.get("year")


def _earlier_choices(job: Import) -> dict[tuple[str, int | None], int | None]:
    return {_key(row): row.game_id for row in Row.objects.filter(job__in=job.siblings(), chosen=True)}


def _own_games(job: Import) -> dict[str, int]:
    """The unlisted games that the holder has now, by title."""
    had = job.library.game_ids() if job.library else shelf_of(job.holder).marks
    return {title_key(name): pk for pk, name in held_by(job.holder).values_list("pk", "name") if pk in had}
