"""What the commands of every app share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import BaseCommand

from bgrec.shared.errors import Refused


class SiteCommand(BaseCommand):
    def say(self, message: object) -> None:
        """Standard output is for results. Django would colour everything on standard error as a fault."""
        self.stderr.write(str(message), style_func=str)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """A refusal says which file it is about."""
    try:
        yield
    except Refused as refusal:
        raise Refused(f"{path}: {refusal}") from None
