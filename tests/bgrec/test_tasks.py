from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone
from redis import Redis

from bgrec.celery import Site
from bgrec.shared.jobs import MAX_INTERRUPTIONS
from bgrec.tasks import requeue_unattended_jobs
from games.models import CatalogueUpload
from recommendations.models import Build

pytestmark = pytest.mark.django_db


@pytest.fixture
def queues(redis_url, settings, monkeypatch):
    settings.REDIS_URL = settings.CELERY_BROKER_URL = redis_url
    settings.CELERY_BROKER_TRANSPORT_OPTIONS = {}
    app = Site(set_as_current=False)
    app.config_from_object(settings, namespace="CELERY")
    monkeypatch.setattr("bgrec.tasks.app", app)
    monkeypatch.setattr("bgrec.shared.jobs.current_app", app)
    with Redis.from_url(redis_url) as redis:
        yield lambda: [redis.llen(queue) for queue in ["imports", "training"]]


def test_sweeps_send_each_job_to_its_own_queue_and_only_once(queues, django_capture_on_commit_callbacks):
    CatalogueUpload.objects.bulk_create([CatalogueUpload(), CatalogueUpload()])
    Build.objects.create()
    for _ in range(3):
        with django_capture_on_commit_callbacks(execute=True):
            requeue_unattended_jobs()
        assert queues() == [2, 1]


def test_a_job_that_keeps_killing_its_worker_ends_as_failed():
    build = Build.objects.create()
    for _ in range(MAX_INTERRUPTIONS):
        assert Build.claim(build.pk)
        Build.presume_dead(build.pk)
    assert not Build.claim(build.pk)
    build.refresh_from_db()
    assert (build.state, "cut off 3 times" in build.error) == ("failed", True)


def test_after_ctrl_c_the_next_training_starts_at_once():
    build = Build.claim(Build.objects.create().pk)
    with pytest.raises(KeyboardInterrupt), build.running():
        raise KeyboardInterrupt
    assert Build.claim(build.pk).interruptions == 0


def test_a_job_that_lost_its_database_is_run_again():
    build = Build.claim(Build.objects.create().pk)
    with pytest.raises(OperationalError), build.running():
        raise OperationalError
    Build.objects.update(heard_at=timezone.now() - timedelta(minutes=2))
    assert Build.claim(build.pk)
