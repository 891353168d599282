from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from bgrec.shared.commands import SiteCommand
from bgrec.shared.errors import Refused
from expert_training.files import import_pairs


class Command(SiteCommand):
    help = "Add experts' pair ratings from a table of expert, enjoyed_id, suggested_id and strength (0 to 1)."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="CSV or .xlsx")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        report = import_pairs(file)
        if report.problems and not (report.added or report.changed or report.unchanged):
            raise Refused(str(report))
        self.say(report)
