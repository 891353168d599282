import os

import hypothesis
import pytest
from django.core.cache import caches
from redis import Redis

from tests import services

hypothesis.settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=50, suppress_health_check=[hypothesis.HealthCheck.too_slow]
)
hypothesis.settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The pass on PostgreSQL and Redis repeats only the tests that touch the database."""
    if "TEST_DATABASE_URL" in os.environ:
        items[:] = [
            item
            for item in items
            if item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames)
        ]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(call):
    """A missing program is a skip, and in CI a skip is a failure."""
    if call.excinfo and call.excinfo.errisinstance(services.NotInstalled):
        reason = str(call.excinfo.value)
        call.excinfo = pytest.CallInfo.from_call(lambda: pytest.skip(reason), call.when).excinfo
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI. {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True)
def _nothing_left_from_other_tests(settings, tmp_path_factory):
    settings.MEDIA_ROOT = tmp_path_factory.mktemp("media")
    caches["local"].clear()
    if settings.REDIS_URL:
        with Redis.from_url(settings.REDIS_URL) as redis:
            redis.flushdb()


@pytest.fixture
def redis_url():
    """An empty Redis server of the test's own."""
    with services.redis() as url:
        yield url


@pytest.fixture
def member(django_user_model):
    return django_user_model.objects.create_user("ada", password="meeples all the way")
