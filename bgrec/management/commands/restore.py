from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from tqdm import tqdm

from bgrec.backups.restoring import restore
from bgrec.shared.commands import SiteCommand


class Command(SiteCommand):
    help = "Make this site a copy of a backup, from either kind of database. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path)
        parser.add_argument("--replace", action="store_true", help="delete whatever the database holds now")

    def handle(self, *args: Any, path: Path, replace: bool, **options: Any) -> None:
        with tqdm(unit=" rows", unit_scale=True, disable=None, leave=False) as bar:
            manifest = restore(path, replace=replace, progress=bar.update)
        self.say(
            f"Restored the site as it was at {manifest.made_at} ({manifest}). "
            "`bgrec serve` or `bgrec train` makes its first build."
        )
