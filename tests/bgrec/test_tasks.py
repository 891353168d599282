import sqlite3
import sys
import time
from contextlib import closing

from tests import services

QUEUE_AN_UPLOAD = """
from django.core.files.base import ContentFile
from games.models import CatalogueUpload

file = ContentFile("id,name\\n999999,Harbour Lights\\n", "games.csv")
CatalogueUpload.objects.create(name=file.name, file=file).enqueue()
"""


def queue_an_upload(home, **variables):
    for command in [["migrate"], ["shell", "-c", QUEUE_AN_UPLOAD]]:
        result = services.bgrec(home, *command, **variables)
        assert (result.returncode, result.stderr) == (0, "")


def assert_it_is_imported(home):
    deadline = time.monotonic() + 30
    with closing(sqlite3.connect(home / "bgrec.sqlite3")) as database:
        while not database.execute("SELECT 1 FROM games_game WHERE bgg_id = 999999").fetchall():
            assert time.monotonic() < deadline
            time.sleep(0.1)


def test_a_job_queued_with_no_worker_is_done_at_the_next_start(tmp_path):
    queue_an_upload(tmp_path)
    with services.site(tmp_path):
        assert_it_is_imported(tmp_path)


def test_with_redis_a_celery_worker_does_the_job(tmp_path, redis_url):
    queue_an_upload(tmp_path, REDIS_URL=redis_url)
    worker = [sys.executable, "-m", "celery", "-A", "bgrec", "worker", "--pool=solo", "--loglevel=info"]
    with services.running(worker, ready="ready.", env=services.environment(tmp_path, REDIS_URL=redis_url)):
        assert_it_is_imported(tmp_path)
