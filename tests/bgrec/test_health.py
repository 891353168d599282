from pathlib import Path

import pytest

from recommendations import live
from tests.recommendations.sites import plant_games, train

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _no_workers_to_miss(settings):
    settings.REDIS_URL = ""


def test_a_site_is_healthy_once_it_has_a_build(client):
    assert client.get("/healthz?strict").status_code == 503
    train()
    health = client.get("/healthz?strict").json()
    assert (health["status"], health["redis"]) == ("ok", "unused")
    assert 0 <= health["build_age_seconds"] < 60


def test_while_storage_is_away_the_old_build_serves_and_the_new_one_is_tried_again(client, settings, monkeypatch):
    plant_games()
    old = train()
    live.live_model()
    new = train()
    folder = Path(settings.MEDIA_ROOT, "builds")
    away = folder.rename(folder.with_name("unmounted"))
    assert live.live_model().label == str(old.label)
    assert "cannot copy" in client.get("/healthz").json()["build"]
    away.rename(folder)
    assert live.live_model().label == str(old.label)
    monkeypatch.setattr(live, "SECONDS_BETWEEN_COPIES", 0)
    assert live.live_model().label == str(new.label)
    assert client.get("/healthz").json()["status"] == "ok"
