"""The `bgrec` command: `manage.py`, installed."""

import os
import sys

from django.core.management import execute_from_command_line
from django.db import DatabaseError, connection

from bgrec.shared.errors import Refused


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bgrec.settings")
    try:
        execute_from_command_line(["bgrec", *sys.argv[1:]])
    except Refused as refusal:
        sys.exit(str(refusal))
    except DatabaseError:
        if "migrate" not in sys.argv and needs_migrating():
            sys.exit("The database is not set up for this version of bgrec. Run `bgrec migrate` first.")
        raise
    except KeyboardInterrupt:
        sys.exit(130)


def needs_migrating() -> bool:
    from django.db.migrations.executor import MigrationExecutor

    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
