import os
import signal

import pytest
from redis import Redis

from recommendations import similar_sets
from recommendations.engine.facts import Entry
from recommendations.engine.model import Model
from recommendations.similar import similar_games
from tests import services
from tests.recommendations.engine.planted import catalogue_of

GAMES = 150
MODEL = Model(
    catalogue_of(
        [
            Entry(n, f"Game {n}", tags=[1 + n % 4], weight=1 + n % 37 / 10, edition_of=[n - 4] * (n % 9 == 0))
            for n in range(1, GAMES)
        ],
        [(tag, "mechanic", f"Tag {tag}") for tag in range(1, 5)],
    ),
    label="first",
)
QUESTIONS = [
    {"count": 10},
    {"count": 100},
    {"count": 10, "all_editions": True},
    {"count": 5, "low": 0.4, "high": 0.6},
    {"count": 5, "high": 0.1},
    {"count": 5, "allowed": MODEL.catalogue.mask(range(1, GAMES, 15))},
]


def answers():
    return [similar_games(MODEL, game, **question) for game in (1, 9, 77) for question in QUESTIONS]


@pytest.fixture
def computed(settings):
    settings.REDIS_URL = ""
    return answers()


@pytest.fixture
def redis(computed, settings, redis_url):
    settings.REDIS_URL = redis_url
    similar_sets.write(MODEL)
    with Redis.from_url(redis_url) as redis:
        yield redis


def test_answers_from_redis_are_those_computed(redis, computed):
    assert redis.zcard("bgrec:similar:first:1") == similar_sets.MEMBERS
    assert answers() == computed


def test_answers_do_come_from_redis(redis):
    redis.zadd("bgrec:similar:first:1", {"2": 0.999})
    assert similar_games(MODEL, 1, 3)[0].game_id == 2


def test_emptied_sets_change_nothing_and_come_back(redis, computed):
    redis.flushall()
    assert answers() == computed
    similar_sets.write(MODEL)
    assert redis.exists("bgrec:similar:first:77")


def test_games_beyond_the_limit_get_no_set_and_the_same_answers(redis, computed, monkeypatch):
    monkeypatch.setattr(similar_sets, "MOST_SETS", 20)
    redis.flushall()
    similar_sets.write(MODEL)
    assert len(redis.keys("*first:[0-9]*")) == 20
    assert answers() == computed


def test_a_hung_redis_changes_nothing(redis, computed):
    process = redis.info()["process_id"]
    os.kill(process, signal.SIGSTOP)
    try:
        assert answers() == computed
    finally:
        os.kill(process, signal.SIGCONT)


def test_a_stopped_redis_changes_nothing(computed, settings):
    with services.redis() as url:
        settings.REDIS_URL = url
    assert answers() == computed


def test_the_sets_of_other_builds_are_dropped(redis):
    similar_sets.write(Model(MODEL.catalogue, label="second"))
    assert not redis.keys("*first*")
    assert len(redis.keys("*second*")) == GAMES
