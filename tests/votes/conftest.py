import pytest
from django.contrib.sessions.backends.db import SessionStore

from games.models import Game
from votes.voting import Member, Visitor


@pytest.fixture
def games(db):
    return Game.objects.bulk_create(Game(name=f"Game {number}") for number in range(30))


@pytest.fixture
def game(games):
    return games[0]


@pytest.fixture(params=["member", "visitor"])
def voter(request, member):
    return Member(member) if request.param == "member" else Visitor(SessionStore())
