import pytest

from games.models import Game
from games.starter import load_starter
from tests.games.factories import make_game
from tests.games.files import item, load, load_items, statistics, tag, tag_names

pytestmark = pytest.mark.django_db


@pytest.fixture
def starter(tmp_path):
    (path := tmp_path / "starter.csv").write_text(
        "bgg_id,name,year,min_players,max_players,min_minutes,max_minutes,min_age,designers,weight,renown,"
        "types,categories,mechanics,edition_of,also_known_as\n"
        "1,Heron,2020,1,4,30,60,10,Ann Bird,2.5,5,Family,Animals,Dice|Drafting,2,Reiher\n"
        "2,Stork,1990,2,4,30,30,,,1.5,1,,,,,\n"
    )
    return path


def test_the_starter_fills_only_an_empty_catalogue(starter):
    make_game("Crane")
    assert load_starter(starter) == 0


def test_starter_games_are_marked_and_ranked_by_renown(starter):
    assert load_starter(starter) == 2
    heron, stork = Game.objects.filter(estimated=True).order_by("-ratings_count")
    assert (heron.name, heron.edition_of.get()) == ("Heron", stork)
    assert tag_names(heron, "mechanic") == {"Dice", "Drafting"}


def test_a_real_reply_replaces_every_estimate(starter):
    load_starter(starter)
    load_items(item(1, "Heron", tag("mechanic", "Cards"), statistics(count=12, average=6.1, weight=3)))
    heron = Game.objects.get(bgg_id=1)
    assert (heron.estimated, heron.ratings_count, heron.average, heron.weight) == (False, 12, 6.1, 3)
    assert [tag.name for tag in heron.tags.all()] == ["Cards"]
    assert not heron.edition_of.exists()


def test_a_thin_file_replaces_the_estimates_that_it_knows_of(starter):
    load_starter(starter)
    load("id,name,usersrated,average\n1,Heron,0,0\n2,Stork,,\n")
    heron, stork = Game.objects.order_by("bgg_id")
    assert (heron.estimated, heron.average, heron.weight, stork.estimated) == (False, None, 2.5, True)
    assert tag_names(heron, "mechanic") == {"Dice", "Drafting"}
