"""A file is read at once, so that it need not be stored and its faults are told on the spot."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction

from bgrec.shared.errors import Refused
from bgrec.shared.files import Source
from games.bgg import client
from games.importing import values
from games.libraries.models import Library
from votes.imports.models import Import, Outcome, Row
from votes.imports.reading import Entry, read_collection
from votes.imports.reading.entries import MAX_ROWS

_OF_THE_BOX = {"location", "language", "copies"}


def import_file(
    holder: Any, source: Source, name: str, *, unmarked: str = Import.Unmarked.OWNED, ratings: str = ""
) -> Import:
    """Queue an import for a member or a library. See `read_collection` for `ratings`."""
    collection = read_collection(source, "none" if isinstance(holder, Library) else ratings)
    if isinstance(holder, Library) and sum(e.says.get("copies", 1) for e in collection.entries) > MAX_ROWS:
        raise Refused(f"It has more than the limit of {MAX_ROWS:,} copies. Import it in parts.")
    with transaction.atomic():
        job = holder.imports.create(name=values.line(name)[:255], unmarked=unmarked, notice=collection.notice)
        add_rows(job, collection.entries)
        job.enqueue()
    return job


def import_from_bgg(holder: Any, username: str) -> Import:
    client.require_token()
    job = holder.imports.create(name=f"{username} on BoardGameGeek", bgg_username=username)
    job.enqueue()
    return job


def add_rows(job: Import, entries: Iterable[Entry]) -> None:
    Row.objects.bulk_create(_row(job, entry) for entry in entries)


def _row(job: Import, entry: Entry) -> Row:
    """A library keeps only what is said of the box; a member, only the rest."""
    for_library = job.library_id is not None
    row = Row(job=job, line=entry.line, title=entry.title, bgg_id=entry.bgg_id, note=entry.note)
    row.says = {name: value for name, value in entry.says.items() if (name in _OF_THE_BOX) == for_library}
    row.facts = entry.facts
    if entry.refused:
        row.outcome = Outcome.REFUSED
    elif for_library and not entry.says.get("owned", not entry.says.get("wishlist")):
        row.outcome, row.note = Outcome.LEFT_OUT, "It is not marked as owned."
    return row
