"""The default site: SQLite, and no Redis."""

import gzip
import io
import os
import socket
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from bgrec.shared.files import MB
from tests import services
from tests.faults.people import SETTINGS, VOTES, Person, vote_until_killed

QUEUE_AN_UPLOAD = """
from django.core.files.base import ContentFile
from games.models import CatalogueUpload

file = ContentFile("id,name\\n999999,Harbour Lights\\n", "games.csv")
CatalogueUpload.objects.create(name=file.name, file=file).enqueue()
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = services.Site(tmp_path_factory.mktemp("home"), "--processes=1", **SETTINGS)
    site.command = [services.program("prlimit"), f"--data={1024 * MB}", *site.command]
    with site:
        yield site


def sql(site, query):
    with closing(sqlite3.connect(site.home / "bgrec.sqlite3")) as database:
        return database.execute(query).fetchall()


def cpu_seconds(site):
    """Of the server and its web process. Unlike the clock, this ignores what else the machine does."""
    parent = site.process.pid
    children = Path(f"/proc/{parent}/task/{parent}/children").read_text().split()
    stats = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in [parent, *children])
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def zipped(*names):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in names[:-1]:
            archive.writestr(name, "<a/>")
        with archive.open(names[-1], "w") as member:
            for _ in range(1100):
                member.write(b"a" * MB)
    return file.getvalue()


UPLOADS = {
    "big.csv": (lambda: b"Catan\n" * (6 * MB), "limit"),
    "bomb.zip": (lambda: zipped("games.csv"), "archive bomb"),
    "bomb.xlsx": (lambda: zipped("xl/workbook.xml", "xl/worksheets/sheet1.xml"), "limit"),
    "bomb.gz": (lambda: gzip.compress(b"a" * MB) * 2000, "archive bomb"),
    "deep.xml": (lambda: b"<items><item>" + b"<a>" * MB, "XML"),
}


@pytest.mark.parametrize("name", UPLOADS)
def test_a_hostile_upload_is_refused_within_a_second_and_a_gigabyte(site, name):
    content, cause = UPLOADS[name]
    with closing(Person(site)) as person:
        person.get("/imports/")
        upload, before = {"file": (name, content())}, cpu_seconds(site)
        page = person.submit("/imports/", files=upload)
    assert cpu_seconds(site) - before < 1
    assert cause in page.text.partition("errorlist")[2].partition("</ul>")[0]


def test_an_oversized_body_is_refused_before_it_is_sent(site):
    with socket.create_connection(("127.0.0.1", int(site.url.rpartition(":")[2])), timeout=10) as connection:
        connection.sendall(b"POST /imports/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5000000000\r\n\r\n")
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_after_a_kill_every_acknowledged_vote_is_there_and_waiting_jobs_are_done(site):
    acknowledged = vote_until_killed(site)
    assert not services.bgrec(site.home, "shell", "-c", QUEUE_AN_UPLOAD).returncode
    site.start()
    assert acknowledged <= set(sql(site, VOTES))
    services.eventually(lambda: sql(site, "SELECT 1 FROM games_game WHERE bgg_id = 999999"))
