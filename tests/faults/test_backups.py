import json
import stat
import zipfile
from types import SimpleNamespace

import pytest

from tests import services


def run(home, *arguments, **variables):
    result = services.bgrec(home, *arguments, **variables)
    assert not result.returncode, result.stderr
    return result.stdout


def within(home, *calls, **variables):
    """The results of calls to the functions of `club`."""
    script = f"from tests.faults.club import *; print(json.dumps([{', '.join(calls)}]))"
    return json.loads(run(home, "shell", "-v0", "-c", script, **variables))


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """A site on SQLite, and a backup that was made while people were joining it."""
    home = tmp_path_factory.mktemp("club")
    backup = home / "backup.zip"
    calls = ["found()", "feeds()", "content()", f"back_up_while_people_join({str(backup)!r})"]
    _, feeds, content, joined = within(home, *calls)
    assert joined > 5
    assert all(feeds)
    assert feeds[0] != feeds[1]
    return SimpleNamespace(home=home, backup=backup, feeds=feeds, content=content)


@pytest.fixture(scope="module")
def postgresql():
    with services.postgresql() as server:
        yield {"DATABASE_URL": server.url}


def altered(club, path, change):
    """A copy of the backup, in which `change` has edited the dict of its members."""
    with zipfile.ZipFile(club.backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def damaged_copies(club, folder):
    def replace(name, old, new):
        return lambda members: members.update({name: members[name].replace(old, new, 1)})

    votes = "tables/votes.vote.jsonl"
    changes = {
        "short": lambda members: members.update({votes: members[votes].partition(b"\n")[2]}),
        "dangling": replace("tables/accounts.user.jsonl", b"[2,", b"[777,"),
        "later": replace("manifest.json", b"0001_initial", b"0999_future"),
    }
    for name, change in changes.items():
        altered(club, folder / name, change)
    whole = club.backup.read_bytes()
    inside = whole.index(b"tables/games.game.jsonl") + 1000
    (folder / "cut").write_bytes(whole[:-500])
    (folder / "flipped").write_bytes(whole[:inside] + bytes([whole[inside] ^ 1]) + whole[inside + 1 :])
    return [f"refusal({str(folder / name)!r})" for name in [*changes, "cut", "flipped", "absent"]]


def test_a_site_moves_to_postgresql_and_back_with_the_same_rows_and_feeds(club, postgresql, tmp_path):
    assert stat.S_IMODE(club.backup.stat().st_mode) == 0o600
    run(tmp_path / "server", "restore", club.backup, **postgresql)
    second = tmp_path / "second.zip"
    calls = [*damaged_copies(club, tmp_path), "content()", f"back_up_while_people_join({str(second)!r})"]
    *refusals, content, joined = within(tmp_path / "server", *calls, **postgresql)
    assert all(refusals)
    assert content == club.content
    assert joined > 5  # so the sequences were reset

    run(tmp_path / "laptop", "migrate")
    run(tmp_path / "laptop", "restore", second)
    assert within(tmp_path / "laptop", "content()", "feeds()") == [club.content, club.feeds]


def test_a_site_is_replaced_only_when_asked_and_never_by_a_damaged_backup(club, tmp_path):
    assert "--replace" in services.bgrec(club.home, "restore", club.backup).stderr
    files = set(club.home.glob("files/*/*"))
    before, *refusals, after = within(club.home, "content()", *damaged_copies(club, tmp_path), "content()")
    assert club.content != before == after
    assert set(club.home.glob("files/*/*")) == files
    assert [("Nothing was changed" in each, "later release" in each) for each in refusals] == [
        (True, False), (True, False), (False, True), (True, False), (True, False), (True, False),
    ]  # fmt: skip

    run(club.home, "restore", "--replace", club.backup)
    [content] = within(club.home, "content()")
    assert [name for name in content if content[name] != club.content[name]] == ["games.Revision"]
    assert [file.parent.name for file in club.home.glob("files/*/*")] == ["rating-sets"]


def test_a_backup_of_an_earlier_release_is_restored_and_migrated(postgresql, tmp_path):
    early = "call_command('migrate', 'accounts', '0001', verbosity=0)"
    within(tmp_path / "old", early, "User.objects.create_user('ada').pk")
    run(tmp_path / "old", "backup", tmp_path)
    [backup] = tmp_path.glob("bgrec-*.zip")
    run(tmp_path / "new", "restore", "--replace", backup, **postgresql)
    calls = ["User.objects.get().username", "Invitation.objects.count()", "Game.objects.count()"]
    assert within(tmp_path / "new", *calls, **postgresql) == ["ada", 0, 0]
