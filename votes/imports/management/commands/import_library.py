import time
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.db import transaction

from bgrec.shared.commands import SiteCommand, naming
from bgrec.shared.errors import Refused
from bgrec.shared.exports import write_table
from games.libraries.keeping import library_named
from votes.imports.models import Import, Outcome
from votes.imports.reviewing import remove_departed
from votes.imports.starting import import_file
from votes.imports.tasks import run_import
from votes.imports.to_library import departed


class Command(SiteCommand):
    help = "Fill a library from a BGG export, a spreadsheet or a list, and write each row's outcome as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="made, for members only, if there is none")
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--public", action="store_true", help="let anyone see the library")
        parser.add_argument("--remove-missing", action="store_true", help="remove copies that the file lacks")

    def handle(self, *args: Any, name: str, file: Path, public: bool, **options: Any) -> None:
        with naming(file), transaction.atomic():  # A refused file leaves no empty library behind.
            job = import_file(library_named(name, make_public=public), file, file.name)
        _finish(job)
        rows = job.rows.values_list("line", "title", "outcome", "game__bgg_id", "game__name", "note", "effect")
        write_table(self.stdout, ["line", "title", "outcome", "game_id", "name", "note", "effect"], rows)
        self._summarise(job, options["remove_missing"])

    def _summarise(self, job: Import, remove_missing: bool) -> None:
        counts = job.counts()
        parts = ", ".join(f"{outcome.label.lower()}: {count:,}" for outcome, count in counts.items())
        lines = [job.notice, f"{sum(counts.values()):,} rows; {parts}."]
        if remove_missing:
            lines.append(f"Copies removed: {remove_departed(job):,}.")
        elif missing := departed(job).count():
            lines.append(f"Copies that the file lacks: {missing:,}. --remove-missing removes them.")
        lines.append(f"{job.holder} holds {len(job.holder.game_ids()):,} games.")
        if Outcome.CHOICE in counts:
            lines.append(f"Keepers and staff can choose among the candidates at {job.get_absolute_url()}")
        self.say("\n".join(filter(None, lines)))


def _finish(job: Import) -> None:
    """Do the job here, or wait for a worker that was quicker to claim it."""
    while True:
        run_import(job.pk)
        job.refresh_from_db()
        if not job.is_busy:
            break
        time.sleep(0.2)
    if job.error:
        raise Refused(job.error)
