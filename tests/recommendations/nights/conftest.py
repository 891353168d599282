import pytest
from django.test import Client

from games.libraries.models import Library
from recommendations.nights import hosting
from tests.games.factories import make_game


@pytest.fixture
def games(db):
    box = {"min_players": 1, "max_players": 4, "max_minutes": 60}
    return {name: make_game(name, **box) for name in ("Harbour", "Orchard", "Summit")}


@pytest.fixture
def library(games, member):
    """For members only, of whom `member` is one. It lacks Summit."""
    library = Library.objects.create(name="The Attic", slug="attic")
    library.members.add(member)
    library.copies.create(game=games["Harbour"], location="Shelf B3")
    library.copies.create(game=games["Orchard"])
    return library


@pytest.fixture
def night(member, library):
    return hosting.open_night(member, source="library", library=library)


@pytest.fixture
def host(member):
    client = Client()
    client.force_login(member)
    return client


@pytest.fixture
def guest(night):
    client = Client()
    client.post(f"/join/{night.invitation}/", {"name": "Gus"})
    return client
