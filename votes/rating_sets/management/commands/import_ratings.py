from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from tqdm import tqdm

from bgrec.shared.commands import SiteCommand, naming
from votes.rating_sets.sets import import_ratings


class Command(SiteCommand):
    help = "Add a file of ratings (user, game_id, rating) as a pseudonymous rating set."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a table or JSON lines, perhaps compressed")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with naming(file), tqdm(desc=file.name, unit=" lines", unit_scale=True, leave=False, disable=None) as bar:
            report = import_ratings(file, file.name, lambda lines: bar.update(lines - bar.n))
        self.say(report)
