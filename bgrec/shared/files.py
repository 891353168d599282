"""Reading files that may be compressed, within limits that real files stay far below."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

import chardet

from bgrec.shared.errors import Refused

# A path, or a seekable binary file such as an upload, which is read from its start and left open.
Source = Path | str | IO[bytes]

MB = 2**20
MAX_BYTES = 8192 * MB  # unpacked; the largest public file of ratings has 2 GB
MAX_RATIO = 100  # real tables and XML shrink 4 to 20 times
ANY_RATIO_BELOW = 8 * MB
# Reading this far ahead finds a bomb before the caller has spent time on parsing it, and tells the encoding.
READ_AHEAD = 2 * ANY_RATIO_BELOW
# Bytes from the first accent on. Judged on more, one stray byte would make a whole UTF-8 file pass for Windows-1252.
SAMPLE = 2**16
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]
WORKBOOK_PART = "xl/workbook.xml"

_ASCII = bytes(range(128))
_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)


def check_size(unpacked: int, packed: int, limit: int) -> None:
    if unpacked > limit:
        raise Refused(f"The file holds more than the limit of {limit / MB:,.0f} MB. Split it.")
    if unpacked > max(ANY_RATIO_BELOW, MAX_RATIO * packed):
        raise Refused(
            f"The file unpacks to over {MAX_RATIO} times its size, like an archive bomb. "
            "If it is real data, unpack it first."
        )


@contextmanager
def open_bytes(source: Source, *, limit: int = MAX_BYTES) -> Iterator[io.BufferedReader]:
    """The file's content, unpacked if it is gzip, bzip2, xz or a zip of one file, whatever its name.

    Reading raises Refused at damage, past `limit` bytes, and at a bomb. An .xlsx workbook stays as it is.
    """
    with ExitStack() as stack:
        try:
            file = stack.enter_context(Path(source).open("rb")) if isinstance(source, Path | str) else source
            if not file.seekable():
                raise Refused("A pipe cannot be read twice. Save its content as a file first.")
            check_size(size := file.seek(0, io.SEEK_END), size, limit)
            content = _unpack(file, stack)
        except (*_DAMAGE, RuntimeError) as error:  # zipfile raises RuntimeError for a password
            raise Refused(f"The file cannot be opened: {error}.") from error
        yield io.BufferedReader(_Metered(content, file, limit), READ_AHEAD)


@contextmanager
def open_text(source: Source, *, limit: int = MAX_BYTES) -> Iterator[IO[str]]:
    """Like `open_bytes`, decoded from UTF-8, UTF-16 or Windows-1252, with every line ending as "\\n"."""
    with open_bytes(source, limit=limit) as stream:
        ahead = stream.peek()
        plain = len(ahead) - len(ahead.lstrip(_ASCII))
        found = chardet.detect(ahead, max_bytes=plain + SAMPLE, include_encodings=ENCODINGS)["encoding"]
        try:
            yield io.TextIOWrapper(stream, "utf-8" if found in (None, "ascii") else found)
        except UnicodeError as error:
            raise Refused(
                "The file mixes text encodings, is cut short, or is not text in UTF-8, UTF-16 or Windows-1252. "
                "Save it as CSV in UTF-8."
            ) from error


def _unpack(file: IO[bytes], stack: ExitStack) -> Any:
    file.seek(0)
    magic = file.read(10)
    file.seek(0)
    if magic.startswith(b"\x1f\x8b"):
        return stack.enter_context(gzip.GzipFile(fileobj=file, mode="rb"))
    if magic.startswith(b"BZh") and magic.endswith(b"1AY&SY"):
        return stack.enter_context(bz2.BZ2File(file))
    if magic.startswith(b"\xfd7zXZ"):
        return stack.enter_context(lzma.LZMAFile(file))
    if magic.startswith(b"PK\x03\x04"):
        archive = stack.enter_context(zipfile.ZipFile(file))
        if WORKBOOK_PART not in archive.namelist():
            return stack.enter_context(archive.open(_only_member(archive)))
        file.seek(0)
    return file


def _only_member(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    # macOS adds a hidden twin of every file that it zips.
    members = [m for m in archive.infolist() if not (m.is_dir() or PurePosixPath(m.filename).name[:1] == ".")]
    if len(members) != 1:
        raise Refused(f"The zip archive holds {len(members)} files. Unpack it and give the one you mean.")
    if members[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # zipfile unpacks the other methods in steps of unbounded size.
        raise Refused("The zip archive uses an unusual compression method. Unpack it first.")
    return members[0]


class _Metered(io.RawIOBase):
    """Compares what has come out of `content` with what has been taken from the `file` under it."""

    def __init__(self, content: IO[bytes], file: IO[bytes], limit: int) -> None:
        self.content, self.file, self.limit = content, file, limit
        self.start = file.tell()
        self.unpacked = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self.content.read(min(len(buffer), READ_AHEAD))
        except _DAMAGE as error:
            raise Refused(f"The file is damaged or cut short: {error}.") from error
        self.unpacked += len(data)
        check_size(self.unpacked, self.file.tell() - self.start, self.limit)
        buffer[: len(data)] = data
        return len(data)
