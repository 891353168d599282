"""Catalogue files of every kind, told apart by their content."""

import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from bgrec.shared.errors import Refused
from bgrec.shared.files import MB, WORKBOOK_PART, check_size, open_bytes
from games.importing.records import GameRecord, Problem
from games.importing.tables import read_games_table
from games.importing.things import read_things

MAX_UNPACKED = 4096 * MB  # BGG's replies for every game that it knows come to about 1 GB.

Results = Iterator[GameRecord | Problem]


def read_path(path: Path) -> Results:
    """A file, or every file under a folder. There, one that is refused spares the others."""
    if not path.is_dir():
        yield from _read_named(path, path.name)
        return
    for child in sorted(path.rglob("*")):
        name = child.relative_to(path).as_posix()
        if child.is_file() and not _is_hidden(name):
            yield from _sparing(name, _read_named(child, name))


def _read_named(path: Path, name: str) -> Results:
    try:
        with path.open("rb") as file:
            yield from read_file(file, name)
    except OSError as error:
        raise Refused(f"The file cannot be read: {error.strerror}.") from error


def read_file(file: IO[bytes], name: str) -> Results:
    """XML, a table, or a tar or zip archive of XML files; perhaps compressed. `file` must be seekable."""
    try:
        if archive := _zip_of_files(file):
            yield from _read_zip(archive)
            return
        with open_bytes(file, limit=MAX_UNPACKED) as stream:
            start = stream.peek()[:512]
            if start[257:262] == b"ustar":
                yield from _read_tar(stream)
            elif start.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
                yield from read_things(stream, name)
            else:
                yield from read_games_table(file, name)
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise Refused(f"The archive is damaged or cut short: {error}.") from error


def _zip_of_files(file: IO[bytes]) -> zipfile.ZipFile | None:
    """None for a workbook or a zip of one file, which `open_bytes` deals with."""
    if not (file.seekable() and file.seek(0) == 0 and file.read(4) == b"PK\x03\x04"):
        return None
    archive = zipfile.ZipFile(file)
    return archive if WORKBOOK_PART not in archive.namelist() and len(_zip_members(archive)) > 1 else None


def _zip_members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    return [member for member in archive.infolist() if not (member.is_dir() or _is_hidden(member.filename))]


def _read_zip(archive: zipfile.ZipFile) -> Results:
    members = _zip_members(archive)
    # zipfile never gives more than a member's declared size, so a bomb shows before anything is unpacked.
    # Members can overlap or overstate their packed size, so the last one's place is the honest measure.
    check_size(sum(member.file_size for member in members), archive.start_dir, MAX_UNPACKED)
    for member in members:
        if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refused("The zip archive has a password or unusual compression. Unpack it first.")
        with archive.open(member) as stream:
            yield from _read_member(stream, member.filename)


def _read_tar(content: IO[bytes]) -> Results:
    with tarfile.open(fileobj=content, mode="r|", bufsize=2**15) as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # It would keep every header.
            if member.isfile() and not _is_hidden(member.name) and (stream := archive.extractfile(member)):
                yield from _read_member(stream, member.name.removeprefix("./"))


def _read_member(stream: IO[bytes], name: str) -> Results:
    if PurePosixPath(name).suffix.lower() in (".xml", ""):
        return _sparing(name, read_things(stream, name))
    return iter([Problem(name, "Only XML files are read from an archive of several. Give this one by itself.")])


def _sparing(name: str, results: Results) -> Results:
    try:
        yield from results
    except Refused as refusal:
        yield Problem(name, str(refusal))


def _is_hidden(name: str) -> bool:
    return any(part.startswith(".") and part != ".." for part in PurePosixPath(name).parts)
