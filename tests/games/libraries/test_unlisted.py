import pytest
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from bgrec.shared.errors import Refused
from games.importing.records import GameRecord
from games.importing.store import store_records
from games.libraries import unlisted
from games.libraries.access import may_see
from games.libraries.models import Holder
from games.lookup import game_ids_by_bgg_id
from games.models import Game, Origin, Revision
from games.search import search_titles
from tests.games.files import item, load_items
from votes.models import Vote


def keep(holder, name, bgg_id=900, **values):
    (pk,) = unlisted.find_or_keep(holder, [GameRecord(bgg_id, name, Origin.ESTIMATE, values=values)])
    return Game.objects.get(pk=pk)


def test_each_holder_reads_only_their_own_words(member, keeper, library):
    games = [keep(member, "Ada's words"), keep(keeper, "Kim's words"), keep(library, "The club's words")]
    assert [game.name for game in games] == ["Ada's words", "Kim's words", "The club's words"]
    assert [may_see(member, game) for game in games] == [True, False, False]
    assert [may_see(keeper, game) for game in games] == [False, True, True]
    assert not any(may_see(AnonymousUser(), game) for game in games)
    assert not search_titles("words")
    assert not game_ids_by_bgg_id([900])


def test_a_librarys_game_is_seen_by_whoever_sees_the_library(member, library):
    game = keep(library, "Prototype")
    library.members.add(member)
    assert may_see(member, game)
    library.is_public = True
    library.save()
    assert may_see(AnonymousUser(), game)


def test_staff_do_not_meet_unlisted_games_in_the_admin(member, admin_client):
    game = keep(member, "Ada's words")
    assert "words" not in admin_client.get(reverse("admin:games_game_changelist")).text
    assert admin_client.get(reverse("admin:games_game_change", args=[game.pk])).status_code == 302


def test_many_games_take_one_revision_and_none_the_second_time(member):
    records = [GameRecord(900 + each, f"Game {each}", Origin.ESTIMATE) for each in range(30)]
    ids = unlisted.find_or_keep(member, records)
    assert unlisted.find_or_keep(member, records) == ids
    assert set(Game.objects.values_list("revision", flat=True)) == {Revision.current()} == {1}


def test_a_later_file_only_fills_blanks(library):
    keep(library, "First", year=2001)
    game = keep(library, "Second", year=2002, min_players=2)
    assert (game.name, game.year, game.min_players) == ("First", 2001, 2)


def test_a_real_import_takes_the_row_over_with_everyones_votes_and_nobodys_words(member, keeper, library):
    first = keep(member, "Rude name", description="Rude text", year=1066, is_expansion=True)
    second, third = keep(keeper, "Other rudeness"), keep(library, "Club name", description="Club text")
    Vote.objects.create(user=member, game=first, rating=8)
    Vote.objects.create(user=keeper, game=second, rating=3)
    library.copies.create(game=third)

    assert load_items(item(900, "Heron")).added == 1

    game = Game.catalogued().get()
    assert (game.pk, game.status, game.name) == (first.pk, "listed", "Heron")
    assert (game.description, game.year, game.is_expansion) == ("", None, False)
    assert sorted(game.votes.values_list("rating", flat=True)) == [3, 8]
    assert library.game_ids() == {game.pk}
    assert set(Game.objects.values_list("name", "description")) == {("Heron", "")}
    assert search_titles("heron") == [game.pk]
    assert not Holder.objects.exists()


def test_a_thin_catalogue_file_leaves_a_librarys_numbers_but_not_a_members(member, library):
    keep(member, "Heron", min_players=9, max_players=9, weight=5)
    keep(library, "Heron", min_players=2, max_players=4)
    store_records([GameRecord(900, "Heron", Origin.RANKING)])
    assert Game.catalogued().values_list("min_players", "max_players", "weight").get() == (2, 4, None)
    load_items(item(900, "Heron", minplayers=1, maxplayers=5))
    assert Game.catalogued().values_list("min_players", "max_players").get() == (1, 5)


def test_a_holder_has_a_limit(member, monkeypatch):
    monkeypatch.setattr(unlisted, "MAX_UNLISTED", 1)
    keep(member, "One", 1)
    with pytest.raises(Refused, match="can have 1 games"):
        keep(member, "Two", 2)
