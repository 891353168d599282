import gzip
import io

import pytest
from django.core.management import call_command

from bgrec.shared.errors import Refused
from games.importing.sources import read_path
from games.models import Game
from tests.games.files import item, read, reply, tar_of, zip_of

MEMBERS = {
    "things/1.xml": reply(item(1, "Heron")),
    "things/._1.xml": b"\0\5",
    "things/2.xml": b"<items><item",
    "things/3.xml": reply(item(3, "Stork"), item(4, "Crane")),
}


def outline(results):
    return [getattr(result, "name", result.place) for result in results]


@pytest.mark.parametrize("pack", [tar_of, lambda m: tar_of(m, "gz"), lambda m: tar_of(m, ""), zip_of])
def test_a_broken_file_in_an_archive_spares_the_others(pack):
    assert outline(read(pack(MEMBERS))) == ["Heron", "things/2.xml", "Stork", "Crane"]


def test_a_folder_is_read_like_an_archive(tmp_path):
    (tmp_path / "things").mkdir()
    for name, content in MEMBERS.items():
        (tmp_path / name).write_bytes(content)
    assert outline(read_path(tmp_path)) == ["Heron", "things/2.xml", "Stork", "Crane"]


@pytest.mark.parametrize("pack", [gzip.compress, lambda content: zip_of({"games": content})])
@pytest.mark.parametrize("content", [b"id,name\n1,Heron\n", reply(item(1, "Heron"))])
def test_a_single_file_may_be_compressed(pack, content):
    assert outline(read(pack(content))) == ["Heron"]


@pytest.mark.parametrize("pack", [lambda members: tar_of(members, "gz"), zip_of])
def test_an_archive_bomb_is_refused(pack):
    with pytest.raises(Refused, match="bomb"):
        read(pack({f"{n}.xml": b" " * 2**20 for n in range(20)}))


@pytest.mark.parametrize("pack", [tar_of, zip_of])
def test_an_archive_that_is_cut_short_is_refused(pack):
    with pytest.raises(Refused, match="cut short"):
        read(pack(MEMBERS)[:-40])


@pytest.mark.django_db
def test_the_command_accounts_for_every_row(tmp_path):
    (path := tmp_path / "games.csv").write_text("id,name,year\n1,Heron,2000\n1,Heron,2000\n2,Stork,soon\n")
    call_command("import_games", path, stderr=(said := io.StringIO()))
    assert said.getvalue().splitlines() == [
        "games.csv, line 3: Heron came before, at games.csv, line 2.",
        "games.csv, line 4: year: 'soon' is not a whole number in plain digits.",
        "3 read: 1 added, 0 updated, 0 unchanged, 2 skipped.",
    ]


@pytest.mark.django_db
def test_the_command_fails_for_refused_files_but_keeps_what_it_could_read(tmp_path):
    (empty := tmp_path / "empty.xml").write_bytes(reply())
    (cut := tmp_path / "cut.xml").write_bytes(reply(item(1, "Heron"), item(2, "Stork"))[:-20])
    with pytest.raises(Refused, match=r"absent: .*cannot be read.*\n.*No game.*\n.*broken"):
        call_command("import_games", tmp_path / "absent", empty, cut, stderr=io.StringIO())
    assert Game.objects.get().name == "Heron"
