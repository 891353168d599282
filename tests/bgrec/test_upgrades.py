"""What an earlier release stored opens in this one."""

from dataclasses import fields

import pytest
from django.contrib.sessions.backends.db import SessionStore as EarlierStore
from django.contrib.sessions.models import Session as EarlierSession
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from bgrec.accounts.models import Session
from games.curation import stamp
from games.models import Game
from recommendations.engine import archive
from recommendations.live import live_model
from tests.games.factories import make_game
from tests.recommendations.sites import plant_games, train


def run_migration(app, name):
    loader = MigrationLoader(connection)
    for operation in loader.get_migration(app, name).operations:
        operation.code(loader.project_state((app, name)).apps, None)


@pytest.mark.django_db
def test_members_stay_signed_in_and_visitors_keep_their_votes(client, member, settings):
    signed_in, visitor = EarlierStore(), EarlierStore()
    signed_in.update(
        {
            "_auth_user_id": str(member.pk),
            "_auth_user_backend": settings.AUTHENTICATION_BACKENDS[0],
            "_auth_user_hash": member.get_session_auth_hash(),
        }
    )
    visitor["votes"] = [[make_game("Heron").pk, 1, None, 1_700_000_000]]
    signed_in.save()
    visitor.save()

    run_migration("accounts", "0004_move_sessions")

    assert not EarlierSession.objects.exists()
    assert Session.objects.get(user=member).pk == signed_in.session_key
    for session, page, words in [(signed_in, "/accounts/", member.username), (visitor, "/votes/", "Heron")]:
        client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
        assert words in client.get(page).text


@pytest.mark.django_db
def test_a_build_with_no_vocabulary_serves_and_follows_the_catalogue(monkeypatch):
    def earlier_fields(value):
        return [part for part in fields(value) if part.name != "vocabulary"]

    plant_games()
    monkeypatch.setattr(archive, "fields", earlier_fields)
    train()
    assert live_model().label
    assert live_model().catalogue.traits.vocabulary is None
    heron = make_game("Heron")
    stamp(Game.objects.filter(pk=heron.pk))
    assert live_model().catalogue.name(heron.pk) == "Heron"
