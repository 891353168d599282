import pytest

from tests.games.bgg.server import bgg
from tests.games.factories import make_game
from tests.games.libraries.conftest import keeper, library

__all__ = ["bgg", "keeper", "library"]


@pytest.fixture
def heron(db):
    return make_game("Heron", bgg_id=1, year=2019, ratings_count=900, titles=["Fischreiher"])


@pytest.fixture
def otter(db):
    return make_game("Otter", bgg_id=2, year=2010, ratings_count=500)
