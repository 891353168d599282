from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from bgrec.accounts.links import first_staff_path
from bgrec.accounts.models import Invitation, User

pytestmark = pytest.mark.django_db
PASSWORD = "a quiet evening in"


def signs_up(name, link=None, client=None):
    client = client or Client()
    if link:
        client.get(link)
    client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, "password2": PASSWORD})
    return User.objects.filter(username=name).exists()


def invite(**fields):
    return f"/accounts/invitation/{Invitation.objects.create(note='Tuesday', **fields).token}/"


def is_locked_out(name, **headers):
    response = Client().post("/accounts/login/", {"login": name, "password": "wrong"}, headers=headers)
    return "Too many failed" in response.text


def test_an_invitation_admits_as_many_as_it_has_places(settings, admin_client):
    settings.SIGN_UP = "invitation"
    link, slow = invite(places=2), Client()
    assert f"http://testserver{link}" in admin_client.get("/admin/accounts/invitation/").text
    slow.get(link)
    assert [signs_up("a"), signs_up("b", link), signs_up("c", link)] == [False, True, True]
    assert not signs_up("d", client=slow)
    assert "no longer works" in Client().get(link).text


def test_an_expired_invitation_admits_nobody(settings):
    settings.SIGN_UP = "invitation"
    assert not signs_up("a", invite(expires_at=timezone.now() - timedelta(seconds=1)))


def test_a_closed_site_admits_only_its_first_staff(settings, client):
    settings.SIGN_UP = "closed"
    assert "Sign-up is closed" in client.get("/accounts/signup/").text
    assert "/accounts/signup/" not in client.get("/accounts/login/").text
    assert [signs_up("a"), signs_up("b", invite()), signs_up("c", first_staff_path())] == [False, False, True]


def test_a_club_behind_one_address_signs_up_and_mistypes_together(client):
    for n in range(40):
        assert signs_up(f"member{n}")
        assert not is_locked_out(f"member{n}")


def test_guessing_one_members_password_is_stopped(member):
    assert [is_locked_out("ada") for _ in range(6)] == [False] * 5 + [True]


@pytest.mark.parametrize(("proxies", "added"), [(0, ""), (1, ", 192.0.2.1"), (2, ", 192.0.2.1, 10.0.0.1")])
def test_a_forged_forwarding_header_evades_nothing(settings, proxies, added):
    settings.TRUSTED_PROXIES, settings.ACCOUNT_RATE_LIMITS = proxies, {"login_failed": "2/m/ip"}
    tries = [is_locked_out(f"n{n}", x_forwarded_for=f"198.51.100.{n}{added}") for n in range(3)]
    assert tries == [False, False, True]


def test_behind_a_proxy_other_addresses_are_not_locked_out(settings):
    settings.TRUSTED_PROXIES, settings.ACCOUNT_RATE_LIMITS = 1, {"login_failed": "1/m/ip"}
    addresses = ["192.0.2.1", "192.0.2.1", "192.0.2.2", "not an address"]
    assert [is_locked_out("ada", x_forwarded_for=each) for each in addresses] == [False, True, False, False]


def test_admin_has_one_section_for_accounts(admin_client):
    assert [app["name"] for app in admin_client.get("/admin/").context["app_list"]].count("Accounts") == 1
