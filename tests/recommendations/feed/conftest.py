from types import SimpleNamespace

import pytest

from tests.recommendations.engine.planted import FAMILY, PARTY, WAR, two_camps
from tests.recommendations.sites import plant_games, plant_ratings, train


@pytest.fixture
def club(db):
    """A trained site of wargamers and party players."""
    games = plant_games()
    plant_ratings(two_camps(60))
    train()
    kinds = {"war": WAR, "party": PARTY, "family": FAMILY}
    return SimpleNamespace(**{name: [games[number] for number in kind] for name, kind in kinds.items()})


@pytest.fixture(params=["member", "visitor"])
def anyone(request, client, member):
    if request.param == "member":
        client.force_login(member)
    return client


@pytest.fixture
def signed_in(client, member):
    client.force_login(member)
    return client
