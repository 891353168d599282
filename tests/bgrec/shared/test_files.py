import bz2
import gzip
import io
import lzma
import random
import zipfile

import pytest

from bgrec.shared.errors import Refused
from bgrec.shared.files import MB, open_bytes, open_text


def zipped(content, names=("a.csv",)):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, content)
    return file.getvalue()


def read(content, opener=open_bytes, **options):
    with opener(io.BytesIO(content), **options) as stream:
        return stream.read()


packers = pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, zipped])


@packers
def test_compression_is_recognised_by_content(pack):
    assert read(pack(b"id\n13\n")) == b"id\n13\n"


@packers
def test_a_bomb_is_refused_before_its_first_byte_is_handed_over(pack):
    with pytest.raises(Refused, match="bomb"), open_bytes(io.BytesIO(pack(bytes(9 * MB)))) as stream:
        stream.read(1)


@packers
def test_a_cut_download_is_refused(pack):
    with pytest.raises(Refused, match=r"cut short|cannot be opened"):
        read(pack(random.Random(0).randbytes(5000))[:2000])


def test_a_large_file_that_shrinks_like_real_data_passes():
    content = random.Random(0).randbytes(5 * MB).hex().encode()
    assert read(gzip.compress(content, 1)) == content


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_limit_counts_unpacked_bytes(pack):
    with pytest.raises(Refused, match="limit of 1 MB"):
        read(pack(bytes(MB + 1)), limit=MB)


def test_a_zip_must_hold_one_visible_file():
    assert read(zipped(b"x", ["a.csv", "__MACOSX/._a.csv"])) == b"x"
    with pytest.raises(Refused, match="2 files"):
        read(zipped(b"x", ["a.csv", "b.csv"]))


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(Refused, match="No such file"), open_bytes(tmp_path / "absent.csv"):
        pass


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("plain_lines", [0, 40_000])
@pytest.mark.parametrize("title", ["Flügelschlag", "É", "¡Olé! – “½” €"])
def test_text_reads_the_same_in_every_encoding(encoding, plain_lines, title):
    text = "name\n" + "Go\n" * plain_lines + f"{title}\n"
    assert read(text.encode(encoding), open_text) == text


def test_mixed_encodings_are_refused():
    with pytest.raises(Refused, match="mixes"):
        read("é\n".encode() * 50_000 + "é\n".encode("cp1252"), open_text)
