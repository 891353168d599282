from itertools import permutations

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import AwaitedLink, Game, Revision, Tag
from tests.games.factories import make_game
from tests.games.files import alternate, item, link, load, load_items, reply, statistics, tag, tag_names

pytestmark = pytest.mark.django_db

RICH = reply(
    item(
        1,
        "Heron",
        alternate("Reiher"),
        "<description>Wade.</description>",
        tag("mechanic", "Open Drafting"),
        tag("designer", "Ann Bird"),
        link("expansion", 2),
        statistics(count=500, rankings=["familygames"]),
        minplaytime=40,
        maxplaytime=70,
    )
)
OLD_SUMMARY = "ID;Name;MinPlayers;PlayTime;UsersRated;RatingAverage;Mechanics\n1;HERON;2;70;90;6,5;Card Drafting\n"
NEW_RANKS = "id,name,usersrated,average,rank\n1,Heron,900,8.1,4\n"


@pytest.mark.parametrize("files", list(permutations([RICH, OLD_SUMMARY, NEW_RANKS])), ids=range(6))
def test_files_in_any_order_give_the_best_of_each_and_twice_changes_nothing(files):
    for file in files:
        load(file)
    heron, revision = Game.objects.get(), Revision.current()
    assert (heron.name, heron.description, heron.min_minutes, heron.min_players) == ("Heron", "Wade.", 40, 2)
    assert (heron.ratings_count, heron.average, heron.rank) == (900, 8.1, 4)
    assert {tag.name for tag in heron.tags.all()} == {"Open Drafting", "Ann Bird", "Family"}
    assert heron.titles.get().text == "Reiher"
    assert [load(file).unchanged for file in files] == [1, 1, 1]
    assert Revision.current() == revision


def test_a_newer_reply_replaces_values_and_stamps_only_what_changed():
    load_items(item(1, "Heron", tag("mechanic", "Dice")), item(2, "Stork", minage=8), item(3, "Crane"))
    before = Revision.current()
    report = load_items(item(1, "Heron", tag("mechanic", "Cards")), item(2, "Stork", minage=9), item(3, "Crane"))
    assert (report.added, report.updated, report.unchanged) == (0, 2, 1)
    heron, stork = Game.objects.filter(revision__gt=before).order_by("bgg_id")
    assert (tag_names(heron, "mechanic"), stork.min_age) == ({"Cards"}, 9)


def test_a_reply_without_statistics_blanks_nothing():
    load(RICH)
    assert load_items(item(1, "Heron")).unchanged == 1


def test_another_punctuation_makes_no_second_tag():
    load_items(item(1, "Heron", tag("mechanic", "Deck, Bag, and Pool Building"), tag("mechanic", "Set-up")))
    load("id;name;mechanics\n2;Stork;Deck Bag and Pool Building, SETUP\n")
    assert [tag.games.count() for tag in Tag.objects.all()] == [2, 2]


@pytest.mark.parametrize(("kind", "relation"), [("expansion", "expands"), ("compilation", "edition_of")])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("named_by", ["earlier", "later", "both"])
def test_a_link_forms_whichever_end_names_it_and_whichever_comes_first(kind, relation, order, named_by):
    items = [
        item(1, "Heron", "" if named_by == "later" else link(kind, 2)),
        item(2, "Nest", "" if named_by == "earlier" else link(kind, 1, inbound=True)),
    ]
    for each in items[::order]:
        load_items(each)
    heron, nest = Game.objects.order_by("bgg_id")
    assert (list(getattr(nest, relation).all()), list(getattr(heron, relation).all())) == ([heron], [])
    assert heron.revision == nest.revision == Revision.current()
    assert not AwaitedLink.objects.exists()
    assert load_items(*items).unchanged == 2


def test_a_corrected_link_replaces_the_wrong_one():
    load_items(item(1, "Heron"), item(2, "Stork"), item(3, "Nest", link("expansion", 1, inbound=True)))
    load_items(item(3, "Nest", link("expansion", 2, inbound=True)))
    assert Game.objects.get(bgg_id=3).expands.get().name == "Stork"


def test_a_row_without_an_id_is_added_once_and_gains_its_id_later():
    assert [load("id,name,year\n,Heron,1990\n").added for _ in range(2)] == [1, 0]
    load_items(item(6, "Heron", yearpublished=2020), item(7, "Heron", yearpublished=1990))
    assert dict(Game.objects.values_list("year", "bgg_id")) == {1990: 7, 2020: 6}


def test_a_row_without_an_id_that_fits_several_games_is_skipped():
    make_game("Heron", year=1990)
    make_game("Heron", year=1990)
    assert "several games" in str(load("id,name,year\n,Heron,1990\n"))


def test_queries_do_not_grow_with_the_games():
    def queries(ids):
        with CaptureQueriesContext(connection) as captured:
            load_items(*(item(n, f"Game {n}", tag("designer", f"D{n}"), link("expansion", n + 1)) for n in ids))
        return len(captured)

    queries([100])
    assert queries(range(1, 4)) == queries(range(10, 40))


def test_a_cafes_thousands_of_games_import_in_one_go():
    report = load("id,name\n" + "".join(f"{n},Game {n}\n" for n in range(1, 2701)))
    assert report.added == Game.objects.count() == 2700


def test_an_old_snapshot_does_not_rank_a_game_that_has_since_lost_a_few_ratings():
    load_items(item(1, "Heron", statistics(count=89, rank="Not Ranked")))
    load("ID;Name;MinPlayers;UsersRated;BGGRank\n1;Heron;2;90;5000\n")
    assert Game.objects.values_list("ratings_count", "rank", "min_players").get() == (89, None, 2)
