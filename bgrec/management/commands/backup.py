from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils import timezone
from tqdm import tqdm

from bgrec.backups.saving import back_up
from bgrec.shared.commands import SiteCommand
from bgrec.shared.errors import Refused


class Command(SiteCommand):
    help = "Write everything that cannot be rebuilt to one file. The site can stay in use."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="a new file, or a folder to put a dated one in")

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        if path.is_dir():
            path /= f"bgrec-{timezone.now():%Y-%m-%d-%H%M%S}.zip"
        with tqdm(unit=" rows", unit_scale=True, disable=None, leave=False) as bar:
            manifest, missing = back_up(path, bar.update)
        self.say(f"Wrote {path} ({manifest}).")
        if missing:
            raise Refused(f"The backup lacks files that storage has lost: {', '.join(missing)}")
