from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from tqdm import tqdm

from bgrec.shared.commands import SiteCommand
from bgrec.shared.errors import Refused
from games.importing.report import Report
from games.importing.sources import read_path
from games.importing.store import import_records


class Command(SiteCommand):
    help = "Add and update games from BGG's XML replies (a file, a folder or an archive) or a catalogue table."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        refusals = []
        for path in files:
            report = Report()
            # A log gets a line now and then; a terminal, a live counter.
            pause = 0.2 if self.stderr.isatty() else 5
            try:
                with tqdm(read_path(path), path.name, unit=" rows", leave=False, mininterval=pause, delay=1) as rows:
                    import_records(rows, report)
            except Refused as refusal:
                refusals.append(f"{path}: {refusal}")
            if report.rows:
                self.say(report)
        if refusals:
            raise Refused("\n".join(refusals))
