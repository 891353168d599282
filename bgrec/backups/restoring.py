"""Replacing the site with a backup, in one transaction.

The tables are made as they were on the backup's day and filled, and then migrated like any older site's.
"""

import hashlib
import io
import json
import uuid
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.core.exceptions import SuspiciousFileOperation, ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, connections, models, transaction

from bgrec.backups import schema
from bgrec.backups.layout import BATCH, FILE, FORMAT, MANIFEST, TABLE, Manifest
from bgrec.backups.saving import Progress
from bgrec.shared.errors import Refused
from bgrec.shared.files import MB
from games.models import Revision

MAX_LINE = 64 * MB
# Apps whose tables have rows before anyone has used the site.
SEEDED = {"auth", "contenttypes", "scoring"}

_DAMAGE = (BadZipFile, zlib.error, EOFError, LookupError, ValueError, TypeError, RuntimeError)
_BAD_CONTENT = (ValidationError, SuspiciousFileOperation, IntegrityError, DataError, OverflowError)
_PLAIN = (models.IntegerField, models.FloatField, models.BooleanField, models.CharField, models.TextField)


def restore(path: Path, *, replace: bool = False, progress: Progress = lambda rows: None) -> Manifest:
    applied = schema.applied()
    present = set(connection.introspection.table_names())
    old = [table for table in schema.tables_at(schema.known(applied)).values() if table._meta.db_table in present]
    occupied = _holds_anything(old) if applied else bool(present)
    if occupied and not replace:
        raise Refused("This database is not empty. To delete all that it holds, run this again with --replace.")
    old_files = set(schema.file_names(old))
    try:
        with ZipFile(path) as archive:
            manifest = _manifest(archive)
            with _files_stored(archive, manifest.files) as names:
                _replace_tables(archive, manifest, names, progress)
    except OSError as error:
        raise Refused(f"Cannot restore {path}: {error}. Nothing was changed.") from error
    except (*_DAMAGE, *_BAD_CONTENT) as error:
        cause = str(error).partition("\n")[0]
        raise Refused(f"{path} is damaged, or is not a bgrec backup ({cause}). Nothing was changed.") from error
    call_command("migrate", verbosity=0)
    if occupied:  # Running processes must forget the catalogue that they knew.
        Revision.objects.update(series=uuid.uuid4())
    for name in old_files - set(names.values()):
        default_storage.delete(name)
    return manifest


def _holds_anything(tables: list[schema.Table]) -> bool:
    return any(table._base_manager.exists() for table in tables if table._meta.app_label not in SEEDED)


def _manifest(archive: ZipFile) -> Manifest:
    with archive.open(MANIFEST) as file:
        fields = json.loads(file.read(MAX_LINE))
    if fields["format"] > FORMAT:
        raise Refused("The backup is from a later release. Upgrade bgrec first.")
    return Manifest(**fields)


@contextmanager
def _files_stored(archive: ZipFile, names: list[str]) -> Iterator[dict[str, str]]:
    """The name that each file now has. None is overwritten, and a failure removes those that were added."""
    stored = {}
    with ExitStack() as undo:
        for name in names:
            stored[name] = name
            if not _is_stored(archive, name):
                stored[name] = default_storage.get_available_name(name)
                undo.callback(default_storage.delete, stored[name])
                with archive.open(FILE.format(name)) as content:
                    default_storage.save(stored[name], File(content))
        yield stored
        undo.pop_all()


def _is_stored(archive: ZipFile, name: str) -> bool:
    if not default_storage.exists(name):
        return False
    with archive.open(FILE.format(name)) as ours, default_storage.open(name) as theirs:
        files: list[Any] = [ours, theirs]
        return len({hashlib.file_digest(file, "sha256").digest() for file in files}) == 1


def _replace_tables(archive: ZipFile, manifest: Manifest, names: dict[str, str], progress: Progress) -> None:
    migrations = [(app, name) for app, name in manifest.migrations]
    schema.require_known(migrations, "The backup")
    tables = schema.tables_at(migrations)
    # SQLite can stop checking foreign keys only between transactions.
    with connection.constraint_checks_disabled(), transaction.atomic():
        schema.empty(migrations)
        for label, columns in manifest.columns.items():
            by_name = {field.attname: field for field in schema.columns(tables[label])}
            fields = [by_name[column] for column in columns]
            try:
                count = _insert(tables[label], fields, _batches(archive, label, fields, names), progress)
            except DataError as error:
                raise Refused(f"PostgreSQL cannot hold a value in {label}: {error}\nNothing was changed.") from error
            if count != manifest.rows[label]:
                raise ValueError(f"rows of {label} are missing")
        connection.check_constraints()
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                cursor.execute(statement)
            if connection.vendor == "postgresql":
                cursor.execute("ANALYZE")


def _batches(archive: ZipFile, label: str, fields: list[Any], names: dict[str, str]) -> Iterator[list[list[Any]]]:
    readers = [(index, read) for index, field in enumerate(fields) if (read := _reader(field, names))]
    with archive.open(TABLE.format(label)) as member:
        file = io.BufferedReader(member)  # type: ignore[type-var]
        lines = iter(lambda: file.readline(MAX_LINE), b"")
        while batch := [json.loads(line.decode()) for line in islice(lines, BATCH)]:
            for index, read in readers:
                for row in batch:
                    row[index] = read(row[index])
            yield batch


def _reader(field: Any, names: dict[str, str]) -> Callable[[Any], Any] | None:
    """From a value in JSON to one for the database. None where the two are the same."""
    field = field.target_field if field.is_relation else field
    if isinstance(field, _PLAIN):
        return None
    if isinstance(field, models.FileField):
        return lambda name: names.get(name, name)
    database = connections["default"]  # Going through the proxy for each value would double the cost.
    return lambda value: field.get_db_prep_save(field.to_python(value), database)


def _insert(table: schema.Table, fields: list[Any], batches: Iterator[list[list[Any]]], progress: Progress) -> int:
    quote, count = connection.ops.quote_name, 0
    target = f"{quote(table._meta.db_table)} ({', '.join(quote(field.column) for field in fields)})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        for batch in batches:
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for row in batch:
                        copy.write_row(row)
            else:
                cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(fields))})", batch)
            count += len(batch)
            progress(len(batch))
    return count
