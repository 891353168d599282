import time

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.cache import caches
from django.http import HttpResponse

from bgrec.shared.limits import HOUR, Limit, TooOften, limited

pytestmark = pytest.mark.django_db
LIMIT = Limit("moves", per_member=2, per_address=4, seconds=HOUR)
NOON = 1_800_014_400


@pytest.fixture(autouse=True)
def _noon(monkeypatch):
    monkeypatch.setattr(time, "time", lambda: NOON)


@pytest.fixture
def post(rf):
    def post(address="192.0.2.1", user=None):
        request = rf.post("/", REMOTE_ADDR=address)
        request.user = user or AnonymousUser()
        return request

    return post


def allowed(request, tries=6):
    view = limited(LIMIT)(lambda request: HttpResponse())
    return [view(request).status_code for _ in range(tries)].count(200)


def test_members_at_one_address_have_an_allowance_each(post, member, admin_user):
    assert [allowed(post()), allowed(post(user=member)), allowed(post(user=admin_user))] == [4, 2, 2]


def test_visitors_are_counted_by_address_and_with_ipv6_by_network(post):
    addresses = ["192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2", "2001:db8::1", "2001:db8::2", "2001:db8:1::1"]
    assert [allowed(post(address)) for address in addresses] == [4, 0, 4, 4, 0, 4]


def test_a_refusal_says_when_to_come_back_and_is_right(post, monkeypatch):
    allowed(post())
    with pytest.raises(TooOften, match=r"too many moves.*60 minutes") as refusal:
        LIMIT.spend(post())
    monkeypatch.setattr(time, "time", lambda: NOON + refusal.value.seconds)
    assert allowed(post()) == 4


def test_the_operator_can_raise_every_limit(post, settings):
    settings.RATE_LIMIT_FACTOR = 2
    assert allowed(post(), 10) == 8


def test_with_redis_another_process_sees_the_same_count(post, settings, redis_url):
    settings.REDIS_URL = redis_url
    assert allowed(post(), 3) == 3
    caches["local"].clear()
    assert allowed(post()) == 1
