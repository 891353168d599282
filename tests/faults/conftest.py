import secrets
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import psycopg
import pytest

from tests import services
from tests.faults.people import SETTINGS, Person


class Cluster:
    """Two web servers, two workers and beat. They share PostgreSQL, Redis and storage, but no home."""

    def __init__(self, folder, stack):
        self.folder, self.storage = folder, folder / "storage"
        self.storage.mkdir()
        self.postgresql = stack.enter_context(services.postgresql())
        self.redis = stack.enter_context(services.redis_server())
        self.variables = SETTINGS | {
            "DATABASE_URL": self.postgresql.url,
            "REDIS_URL": self.redis.url,
            "STORAGE_URL": str(self.storage),
            "SECRET_KEY": secrets.token_urlsafe(50),
        }
        self.webs = [services.Site(folder / name, "--processes=1", **self.variables) for name in "ab"]
        self.importer = self._celery("importer", "worker", "-c1", "-Qimports,upkeep")
        self.trainer = self._celery("trainer", "worker", "-c1", "-Qtraining")
        beat = self._celery("beat", "beat")
        with ThreadPoolExecutor() as pool:
            list(pool.map(stack.enter_context, self.webs))  # together, on an empty database
            list(pool.map(stack.enter_context, [self.importer, self.trainer, beat]))
        stack.callback(lambda: [each.kill() for each in [*self.webs, self.importer, self.trainer, beat]])

    def _celery(self, name, command, *arguments):
        line = [sys.executable, "-m", "celery", "-A", "bgrec", command, "-linfo", *arguments]
        if command == "worker":
            line += ["--without-mingle", f"--hostname={name}"]
        env = services.environment(self.folder / name, **self.variables)
        return services.Server(line, ready=" ready." if command == "worker" else "beat: Starting", env=env)

    def connect(self, **options):
        return psycopg.connect(self.postgresql.url, **options)

    def sql(self, statement, *values):
        with self.connect(autocommit=True) as connection:
            cursor = connection.execute(statement, values)
            return cursor.fetchall() if cursor.description else None

    def health(self, web=0):
        return httpx.get(f"{self.webs[web].url}/healthz", timeout=30, verify=False, trust_env=False).json()

    def recovers(self):
        return services.eventually(lambda: self.health(0)["status"] == self.health(1)["status"] == "ok")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


@pytest.fixture
def staff(cluster):
    person = Person(cluster.webs[0])
    cluster.sql("UPDATE accounts_user SET is_staff = true, is_superuser = true WHERE username = %s", person.name)
    yield person
    person.close()
