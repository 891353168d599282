import pytest
from django.test import Client
from django.views.defaults import server_error

from games.models import Game

pytestmark = pytest.mark.django_db


def test_pages_allow_no_inline_code(client):
    policy = client.get("/votes/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("estimated", [True, False])
def test_bgg_is_credited_once_its_data_is_loaded(client, estimated):
    Game.objects.create(name="Harbour", bgg_id=1, estimated=estimated)
    assert ("Powered by BGG" in client.get("/votes/").text) is not estimated


def test_error_pages_are_the_sites_own(client):
    assert "A piece is missing" in client.get("/no/such/page/").text
    assert "had expired" in Client(enforce_csrf_checks=True).post("/votes/1/").text


def test_the_server_error_page_needs_no_database(rf, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "it has been logged" in server_error(rf.get("/")).text
