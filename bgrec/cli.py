"""The `bgrec` command: `manage.py`, installed."""

import gc
import io
import os
import sys

from django.core.management import execute_from_command_line
from django.db import DatabaseError, connection

from bgrec.shared.errors import Refused


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bgrec.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Titles come in every script, whatever the locale.
    gc.set_threshold(100_000)  # At the usual pace, the collector takes a seventh of a catalogue import.
    try:
        execute_from_command_line(["bgrec", *sys.argv[1:]])
    except Refused as refusal:
        sys.exit(str(refusal))
    except DatabaseError:
        if cause := _diagnose():
            sys.exit(cause)
        raise
    except KeyboardInterrupt:
        sys.exit(130)


def _diagnose() -> str | None:
    try:
        connection.close()
        if needs_migrating() and "migrate" not in sys.argv:
            return "The database is not set up for this version of bgrec. Run `bgrec migrate` first."
    except DatabaseError as error:
        if connection.vendor == "postgresql":
            return "Cannot connect to PostgreSQL. Check DATABASE_URL, and that the server is running."
        file = connection.settings_dict["NAME"]
        return f"Cannot read {file}: {error}. If it is damaged, move it away and run `bgrec restore`."
    return None


def needs_migrating() -> bool:
    from django.db.migrations.executor import MigrationExecutor

    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
