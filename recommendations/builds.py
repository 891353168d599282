"""Keeping builds: storing, publishing, opening and pruning them."""

import hashlib
import logging
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.files import File
from django.db import DatabaseError
from django.utils import timezone

from bgrec.shared.errors import Refused
from recommendations.engine import archive
from recommendations.engine.model import FORMAT, Model
from recommendations.models import Build

logger = logging.getLogger(__name__)

FILES_KEPT, ROWS_KEPT = 3, 200


def needs_first_build() -> bool:
    return not Build.published().exists()


def store(build: Build, model: Model) -> None:
    with tempfile.TemporaryFile() as file:
        archive.save(model, file)
        file.seek(0)
        build.checksum, build.format = hashlib.file_digest(file, "sha256").hexdigest(), FORMAT
        name = build.file.field.generate_filename(build, f"{build.label}.bin")
        try:
            build.file.name = build.file.storage.save(name, File(file))
        except OSError:
            build.file.storage.delete(name)  # Half a build would keep a full disk full.
            raise
    build.save(update_fields=["file", "checksum", "format"])


def publish(build: Build) -> None:
    """Make `build` the live one. Publishing an older build rolls back."""
    if not Build.usable().filter(pk=build.pk).update(published_at=timezone.now()):
        raise Refused(f"{build} has no file that this version can read.")


def open_build(build: Build) -> Model | None:
    """The build, mapped from a copy on this machine. None if its file is damaged, which withdraws it."""
    path = Path(settings.BGREC_HOME, "cache", f"{build.checksum}.bin")
    if not (path.exists() and _checksum(path) == build.checksum) and not _fetch(build, path):
        logger.error("The file of %s is missing or damaged.", build)
        build.file.delete(save=False)
        Build.objects.filter(pk=build.pk).update(
            file="", state=Build.State.FAILED, error="Its file went missing or was damaged, so it was withdrawn."
        )
        return None
    return archive.load(Model, path)


def open_live() -> tuple[Build, Model] | None:
    """The live build or, if that cannot be had, the one that was live before."""
    for build in Build.published():
        try:
            if model := open_build(build):
                return build, model
        except DatabaseError:
            raise
        except Exception as error:  # Each kind of storage has errors of its own.
            logger.error("Cannot copy %s to this machine: %s", build, error)
    return None


def prune() -> None:
    """Keep the builds that were live last, and the newest in case staff want it although it was held back."""
    kept = {*Build.published()[:FILES_KEPT], *Build.usable().order_by("-pk")[:1]}
    for build in set(Build.objects.exclude(file="")) - kept:
        Build.objects.filter(pk=build.pk).update(file="")
        build.file.delete(save=False)
    Build.objects.filter(
        pk__in=list(Build.objects.filter(file="").order_by("-pk").values_list("pk", flat=True)[ROWS_KEPT:])
    ).delete()


def _fetch(build: Build, path: Path) -> bool:
    path.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        copy = Path(folder, "build")
        try:
            with build.file.open("rb") as source, copy.open("wb") as target:
                shutil.copyfileobj(source, target)
        except FileNotFoundError:
            # Raises if the whole folder is gone, as when a share is not mounted: no fault of the build.
            build.file.storage.listdir(str(build.file.field.upload_to))
            return False
        if _checksum(copy) != build.checksum:
            return False
        copy.replace(path)
    for old in set(path.parent.glob("*.bin")) - {path}:
        with suppress(OSError):  # Windows keeps a file that another process still maps.
            old.unlink()
    return True


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
