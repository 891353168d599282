from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from bgrec.shared.errors import Refused
from votes.rating_sets.sets import import_ratings


class Command(BaseCommand):
    help = "Add a file of ratings (user, game_id, rating) as a pseudonymous rating set."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a table or JSON lines, perhaps compressed")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with tqdm(desc=file.name, unit=" lines", unit_scale=True, leave=False, disable=None) as bar:
                report = import_ratings(file, file.name, lambda lines: bar.update(lines - bar.n))
        except Refused as refusal:
            raise CommandError(f"{file}: {refusal}") from refusal
        self.stderr.write(str(report), style_func=str)
