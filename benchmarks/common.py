"""What the benchmarks share."""

import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import django


def set_up() -> None:
    """Call before importing anything that has models. The site is the one in BGREC_HOME."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bgrec.settings")
    django.setup()


def generated(folder: Path, scale: float) -> list[Path]:
    """A catalogue and its ratings. Made in another process, whose memory no later command inherits."""
    command = [sys.executable, "-m", "benchmarks.generate", str(folder), "--scale", str(scale)]
    return [Path(line) for line in subprocess.check_output(command, text=True).splitlines()]


def print_row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def print_header(cells: Iterable[str]) -> None:
    print()
    print_row(*(cells := list(cells)))
    print_row(*["---"] * len(cells))
