"""A stand-in for BGG on loopback. It keeps the API's rules, and misbehaves when told to."""

import threading
import time
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest

from games.bgg import pace
from tests.games.files import reply

TOKEN = "token-for-tests"
HANG_UP = (None, b"", {})


class Bgg(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.things = {}  # <item> by id
        self.collections = {}  # by user name: (items of base games, items of expansions)
        self.mishaps = []  # (status, body, headers) to send before any proper answer
        self.calls = []  # (time, path)

    def answer(self, path, authorization):
        self.calls.append((time.monotonic(), path))
        if authorization != f"Bearer {TOKEN}":
            return 401, b"Unauthorized", {}
        if self.mishaps and (mishap := self.mishaps.pop(0)):
            return mishap
        url = urlsplit(path)
        query = {key: unquote(value) for key, value in (part.split("=") for part in url.query.split("&"))}
        if url.path.endswith("/thing"):
            ids = [int(each) for each in query["id"].split(",")]
            if len(ids) > 20:
                return 400, b"Too many", {}
            return 200, reply(*(self.things[each] for each in ids if each in self.things)), {}
        if query["username"] not in self.collections:
            return 200, b"<errors>\n<error><message>No such user</message></error></errors>", {}
        games, expansions = self.collections[query["username"]]
        if query.get("subtype") == "boardgameexpansion":
            return 200, reply(*expansions), {}
        mislabelled = [each.replace("boardgameexpansion", "boardgame") for each in expansions]
        return 200, reply(*games, *([] if "excludesubtype" in query else mislabelled)), {}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, body, headers = self.server.answer(self.path, self.headers["Authorization"])
        if status:
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture
def bgg(settings, monkeypatch, db):
    monkeypatch.setattr(pace, "GAP", timedelta(milliseconds=10))
    with Bgg() as server:
        settings.BGG_TOKEN = TOKEN
        settings.BGG_API_URL = f"http://127.0.0.1:{server.server_port}/xmlapi2/"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def finish(job, task):
    """Run a job's task as the queue would, until it has no more waiting to do."""
    for _ in range(500):
        task(job.pk)
        job.refresh_from_db()
        if job.state != job.State.WAITING:
            return job
        time.sleep(0.005)
    raise AssertionError(f"Still waiting: {job.step}")
