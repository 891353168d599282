import re

import pytest
from django.core import serializers
from django.test import Client

from bgrec.api.models import Token
from bgrec.api.tokens import MAX_TOKENS, issue
from bgrec.shared.errors import Refused
from tests.games.factories import make_game


def status_with(secret):
    return Client().get("/api/v1/me/", headers={"Authorization": f"Bearer {secret}"}).status_code


def test_a_token_is_shown_once_stored_hashed_and_works_until_it_is_revoked(client, member):
    client.force_login(member)
    made = client.post("/accounts/tokens/", {"name": "Kiosk"})
    secret = re.search(r"bgrec_[\w-]{43}", made.text).group()
    assert "no-store" in made["Cache-Control"]
    assert secret not in client.get("/accounts/tokens/").text + serializers.serialize("json", Token.objects.all())
    assert (status_with(secret), status_with(secret[:-1]), status_with(Token.objects.get().digest)) == (200, 401, 401)
    assert "last used" in client.get("/accounts/tokens/").text
    client.post(f"/accounts/tokens/{Token.objects.get().pk}/revoke/")
    assert status_with(secret) == 401


def test_a_new_password_revokes_every_token(client, member):
    secret = issue(member, "Kiosk")
    client.force_login(member)
    new = dict.fromkeys(["password1", "password2"], "dice are for rolling")
    client.post("/accounts/password/change/", {"oldpassword": "meeples all the way", **new})
    assert status_with(secret) == 401


def test_so_does_one_that_staff_set(admin_client, member):
    secret = issue(member, "Kiosk")
    new = dict.fromkeys(["password1", "password2"], "dice are for rolling")
    assert admin_client.post(f"/admin/accounts/user/{member.pk}/password/", new).status_code == 302
    assert status_with(secret) == 401


def test_a_deactivated_member_has_no_way_in(member):
    secret = issue(member, "Kiosk")
    member.is_active = False
    member.save()
    assert status_with(secret) == 401


def test_a_token_opens_no_page(member):
    headers = {"Authorization": f"Bearer {issue(member, 'Kiosk')}"}
    assert Client().post("/accounts/tokens/", {"name": "More"}, headers=headers).status_code == 302
    assert Token.objects.count() == 1


def test_tokens_are_limited_in_number(member):
    for _ in range(MAX_TOKENS):
        issue(member, "Kiosk")
    with pytest.raises(Refused, match="Revoke one"):
        issue(member, "Kiosk")


def test_a_session_writes_only_with_its_csrf_token(member):
    browser, url = Client(enforce_csrf_checks=True), f"/api/v1/votes/{make_game('Heron').pk}/"
    browser.force_login(member)
    assert browser.put(url, {"thumb": 1}, "application/json").status_code == 403
    assert not member.votes.exists()
    token = re.search(r'data-csrf="(\w+)"', browser.get("/api/v1/docs/").text)[1]
    assert browser.put(url, {"thumb": 1}, "application/json", headers={"X-CSRFToken": token}).status_code == 200
