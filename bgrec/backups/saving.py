"""Writing a backup of one moment, while the site carries on."""

import json
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.utils import timezone

from bgrec.backups import schema
from bgrec.backups.layout import BATCH, FILE, FORMAT, MANIFEST, TABLE, Manifest, as_text
from bgrec.shared.errors import Refused

Progress = Callable[[int], object]  # takes the number of rows since the last call


def back_up(path: Path, progress: Progress = lambda rows: None) -> tuple[Manifest, list[str]]:
    """Also returns the files that rows name and storage lacks. `path` appears whole or not at all."""
    if path.exists():
        raise Refused(f"{path} exists already. Choose another name, or give a folder.")
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".unfinished-") as folder:
            draft = Path(folder, "backup")
            draft.touch(0o600)
            manifest, missing = _write(draft, progress)
            if missing:  # Perhaps deleted with its row, just after the snapshot began.
                manifest, missing = _write(draft, progress)
            draft.replace(path)
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror or error}.") from error
    return manifest, missing


def _write(path: Path, progress: Progress) -> tuple[Manifest, list[str]]:
    with path.open("wb") as file:
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive, _snapshot():
            made_at, migrations = timezone.now().isoformat(), schema.applied()
            if not migrations:
                raise Refused("There is no site here to back up. Check BGREC_HOME and DATABASE_URL.")
            schema.require_known(migrations, "The database")
            tables = schema.carried(migrations)
            copied = {name: _copy(name, archive) for name in sorted(set(schema.file_names(tables.values())))}
            columns = {label: [f.attname for f in schema.columns(table)] for label, table in tables.items()}
            rows = {}
            for label, table in tables.items():
                with archive.open(TABLE.format(label), "w", force_zip64=True) as target:
                    rows[label] = _write_rows(table, columns[label], target, progress)
            files = [name for name in copied if copied[name]]
            manifest = Manifest(FORMAT, made_at, list(map(list, migrations)), columns, rows, files)
            archive.writestr(MANIFEST, json.dumps(asdict(manifest)))
        file.flush()
        os.fsync(file)
    return manifest, [name for name in copied if not copied[name]]


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every query inside sees the same moment, and no writer waits for it."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    sqlite: Any = connection
    sqlite.ensure_connection()
    usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
    try:
        with transaction.atomic():
            yield
    finally:
        sqlite.transaction_mode = usual


def _copy(name: str, archive: ZipFile) -> bool:
    try:
        source = default_storage.open(name)
    except FileNotFoundError:
        return False
    with source, archive.open(FILE.format(name), "w", force_zip64=True) as target:
        shutil.copyfileobj(source, target)
    return True


def _write_rows(table: schema.Table, columns: list[str], target: IO[bytes], progress: Progress) -> int:
    encode = json.JSONEncoder(default=as_text, separators=(",", ":"), check_circular=False).encode
    rows, count = table._base_manager.order_by("pk").values_list(*columns).iterator(BATCH), 0
    while batch := list(islice(rows, BATCH)):
        target.write("\n".join([*map(encode, batch), ""]).encode())
        count += len(batch)
        progress(len(batch))
    return count
