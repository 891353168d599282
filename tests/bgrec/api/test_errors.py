import io
import json

import pytest
from django.db import OperationalError
from hypothesis import given
from hypothesis import strategies as st
from rest_framework.exceptions import ParseError

from bgrec.api import operations
from bgrec.api.parsing import MAX_JSON, JsonParser
from bgrec.shared.limits import HOUR, Limit
from tests.games.factories import make_game


def message_of(response, status):
    assert (response.status_code, response["Content-Type"]) == (status, "application/json"), response.text
    assert response.json().keys() == {"status", "message", "errors"}
    assert response.json()["status"] == status
    return response.json()["message"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('{"thumb": 1', "not valid JSON"),
        (b"\xff\xfe\xfd", "not valid JSON"),
        ('{"rating": NaN}', "not valid JSON"),
        ('{"thumb": 1' + "0" * 5000 + "}", "not valid JSON"),
        ('{"thumb": 1' + "0" * 30 + "}", "A thumb is 1"),
        ('{"rating": 1e999}', "rating"),
        ('{"rating": "nan"}', "rating"),
        ("[" * 20 + "]" * 20, "nested deeper"),
        ("[" * 100_000, "nested deeper"),
        (" " * (MAX_JSON + 1), "limit of 2 MB"),
        ('{"thumb": "\\u0000"}', "NUL"),
        ('{"\\ud800": 1}', "surrogate"),
        ("[]", "Expected a dictionary"),
        ("null", "No data"),
        ('{"thumbs": 1}', "thumbs: Unknown. Choose from: thumb, rating."),
        ('{"thumb": 1, "rating": 2}', "contradicts"),
        ("", "needs a thumb or a rating"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_bad_body_is_refused_with_its_cause(api, member, body, cause):
    response = api.generic("PUT", f"votes/{make_game('Heron').pk}/", body, "application/json")
    assert cause in message_of(response, 400)
    assert not member.votes.exists()


@pytest.mark.parametrize(
    ("address", "parameter"),
    [
        ("finder/?players=0", "players"),
        ("finder/?player=4", "player"),
        ("finder/?easy=perhaps", "easy"),
        ("finder/?must=Nonsense", "must"),
        ("feed/?minutes=90-30", "minutes"),
        ("feed/?library=%00", "library"),
        ("games/like/", "game"),
        (f"games/?bgg_id={10**30}", "bgg_id"),
        ("votes/?page_size=101", "page_size"),
        ("votes/?page=last", "page"),
    ],
)
def test_a_bad_parameter_is_named_and_never_ignored(api, address, parameter):
    response = api.get(address)
    assert message_of(response, 400).startswith(f"{parameter}: ")
    assert list(response.json()["errors"]) == [parameter]


def test_a_nested_field_is_named_by_its_path(api):
    response = api.post("imports/1/choices/", {"choices": [{"row_id": 1, "action": "keep"}, {"row_id": 0}]})
    assert list(response.json()["errors"]) == ["choices.1.row_id"]


def test_every_other_failure_has_the_same_shape(api, client):
    assert "credentials" in message_of(client.get("/api/v1/games/"), 401)
    assert "for experts" in message_of(api.get("experts/grid/"), 403)
    for address in ("nowhere/", "games/7/", f"games/{10**30}/", "libraries/%00/"):
        message_of(api.get(address), 404)
    message_of(client.get("/api/v2/"), 404)
    message_of(api.delete("feed/"), 405)
    message_of(client.post("/api/v1/schema/"), 405)
    message_of(api.get("feed/", HTTP_ACCEPT="text/csv"), 406)
    message_of(api.generic("POST", "imports/", CONTENT_LENGTH=str(10**9)), 413)
    message_of(api.generic("PUT", "votes/1/", "thumb=1", "text/plain"), 415)


@pytest.mark.parametrize(("error", "status"), [(RuntimeError("secret"), 500), (OperationalError("secret"), 503)])
def test_a_crash_has_that_shape_and_tells_nothing(api, monkeypatch, error, status):
    def crash():
        raise error

    monkeypatch.setattr("bgrec.api.endpoints.feed.live_model", crash)
    api.raise_request_exception = False
    assert "secret" not in message_of(api.get("feed/"), status)


def test_too_many_requests_are_told_when_to_come_back(api, monkeypatch):
    monkeypatch.setattr(operations, "REQUESTS", Limit("API requests", 2, 0, 1000 * HOUR))
    *allowed, refused = (api.get("me/") for _ in range(3))
    assert [response.status_code for response in allowed] == [200, 200]
    assert "too many API requests" in message_of(refused, 429)
    assert int(refused["Retry-After"]) > 0


def test_a_missing_slash_keeps_the_method(api):
    response = api.post("nights", {})
    assert (response.status_code, response["Location"]) == (308, "/api/v1/nights/")


@given(st.binary() | st.recursive(st.text(st.characters()) | st.floats(), st.lists).map(json.dumps).map(str.encode))
def test_what_the_parser_lets_through_can_be_stored(content):
    try:
        data = JsonParser().parse(io.BytesIO(content))
    except ParseError:
        return
    assert b"\\u0000" not in json.dumps(data, ensure_ascii=False).encode()
