import pytest
from django.contrib.auth.models import AnonymousUser
from django.http import QueryDict

from games.libraries.models import Copy, Library
from games.models import Game
from recommendations.finder.finding import Search
from recommendations.finder.forms import FinderForm
from recommendations.finder.scoring import live_scoring
from recommendations.live import live_model
from tests.games.factories import make_game


@pytest.fixture
def search(db):
    def search(query="", user=None):
        scoring = live_scoring(live_model().catalogue)
        return Search(FinderForm(QueryDict(query), scoring, user or AnonymousUser()))

    return search


@pytest.fixture
def find(search):
    """A visitor's matches by name, best first."""

    def find(query=""):
        found = search(query)
        assert not found.form.problems
        return {found.catalogue.name(match.game_id): match for match in found.matches(50)}

    return find


@pytest.fixture
def club(db):
    """A public library with a game, its expansion, two editions of another, and an unlisted one."""
    scythe = make_game("Scythe", bgg_id=1, min_players=1, max_players=5, ratings_count=80000, average=8.2)
    poll = {"7": [10, 30, 5]}
    invaders = make_game(
        "Invaders from Afar", bgg_id=2, min_players=1, max_players=7, player_poll=poll, expands=[scythe]
    )
    first = make_game("Harbour", bgg_id=3, min_players=2, max_players=4, ratings_count=2)
    second = make_game("Harbour Deluxe", bgg_id=4, min_players=2, max_players=4, edition_of=[first])
    own = make_game("Our Prototype", status=Game.Status.UNLISTED, min_players=2, max_players=2)
    make_game("Elsewhere", bgg_id=5, min_players=2, max_players=9)
    library = Library.objects.create(name="Café Meeple", slug="cafe", is_public=True)
    Copy.objects.bulk_create(Copy(library=library, game=game) for game in (scythe, invaders, first, second, own))
    return library
