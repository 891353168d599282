"""A backup is a zip archive. Every later release must read this layout.

manifest.json        the fields of Manifest
tables/LABEL.jsonl   a JSON array for each row, in the order of the manifest's columns
files/NAME           the file that storage keeps as NAME

The manifest names the migrations that made its tables, so a released migration is never squashed or removed.
"""

import base64
from dataclasses import dataclass
from datetime import date, time, timedelta

from django.utils.duration import duration_iso_string

FORMAT = 1
MANIFEST, TABLE, FILE = "manifest.json", "tables/{}.jsonl", "files/{}"
BATCH = 2000


@dataclass(frozen=True)
class Manifest:
    format: int
    made_at: str
    migrations: list[list[str]]  # app and name
    columns: dict[str, list[str]]  # by label
    rows: dict[str, int]  # by label
    files: list[str]

    def __str__(self) -> str:
        return f"rows: {sum(self.rows.values()):,}; files: {len(self.files):,}"


def as_text(value: object) -> str:
    """What JSON has no type for, as a model field reads it back. Django's encoder would cut microseconds."""
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value)
