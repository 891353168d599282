"""What the benchmarks that run inside Django share."""

import os
from collections.abc import Iterable

import django


def set_up() -> None:
    """Call before importing anything that has models. The site is the one in BGREC_HOME."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bgrec.settings")
    django.setup()


def print_row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def print_header(cells: Iterable[str]) -> None:
    print()
    print_row(*(cells := list(cells)))
    print_row(*["---"] * len(cells))
