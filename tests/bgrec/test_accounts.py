import re

import pytest
from django.test import Client

from bgrec.accounts.links import first_staff_path, password_reset_path
from games.models import Game

pytestmark = pytest.mark.django_db
PASSWORD = {"password1": "a quiet evening in", "password2": "a quiet evening in"}


def choose_password(link):
    client = Client()
    form = client.get(link, follow=True).request["PATH_INFO"]
    client.post(form, PASSWORD)


def test_signing_up_needs_no_mail_and_keeps_a_visitors_votes(client, django_user_model, mailoutbox):
    game = Game.objects.create(name="Harbour")
    client.post(f"/votes/{game.pk}/", {"thumb": 1})
    client.post("/accounts/signup/", {"username": "bo", **PASSWORD})
    assert django_user_model.objects.get(username="bo").votes.get().game == game
    assert "Signed in as <b>bo</b>" in client.get("/accounts/").text
    assert not mailoutbox


def test_the_first_staff_link_works_once(client, member, django_user_model):
    link = first_staff_path()
    client.force_login(member)
    client.post(link)
    client.force_login(django_user_model.objects.create_user("bo"))
    assert client.post(link).status_code == 404
    assert django_user_model.objects.get(is_staff=True, is_superuser=True) == member
    assert first_staff_path() is None


def test_a_mistyped_first_staff_link_makes_nobody_staff(client, member):
    client.force_login(member)
    assert client.post(first_staff_path()[:-3] + "/").status_code == 404
    assert first_staff_path()


def test_without_mail_staff_hand_out_reset_links(client, admin_client, member):
    assert "Ask whoever runs it" in client.get("/accounts/password/reset/").text
    chosen = {"action": "make_reset_links", "_selected_action": member.pk}
    choose_password(admin_client.post("/admin/accounts/user/", chosen).context["links"]["ada"])
    assert client.login(username="ada", password=PASSWORD["password1"])


def test_a_reset_link_works_once(client, member):
    link = password_reset_path(member)
    choose_password(link)
    assert client.get(link, follow=True).context["token_fail"]


def test_with_mail_a_reset_link_is_sent(client, member, settings, mailoutbox):
    settings.SENDS_MAIL = True
    member.email = "ada@example.org"
    member.save()
    client.post("/accounts/password/reset/", {"email": member.email})
    choose_password(re.search(r"http://testserver/accounts/\S+", mailoutbox[0].body).group())
    assert client.login(username="ada", password=PASSWORD["password1"])


def test_admin_signs_in_through_the_rate_limited_page(client):
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/accounts/login/"


def test_deactivating_an_account_signs_it_out(client, member):
    client.force_login(member)
    assert client.get("/accounts/").status_code == 200
    member.is_active = False
    member.save()
    assert client.get("/accounts/").status_code == 302
