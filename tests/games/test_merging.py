from datetime import UTC, datetime

import pytest

from bgrec.shared.errors import Refused
from games.lookup import game_ids_by_bgg_id
from games.merging import merge_games
from games.models import Game, Revision
from games.search import search_titles
from tests.games.factories import make_game
from tests.games.files import item, link, load_items, tag_names
from votes.models import Vote

pytestmark = pytest.mark.django_db


def test_everyone_keeps_their_newer_vote(django_user_model):
    survivor, duplicate = make_game("Heron"), make_game("Herron")
    days = {"ada": {survivor: 1, duplicate: 2}, "bo": {survivor: 4, duplicate: 3}, "cy": {duplicate: 5}}
    for name, votes in days.items():
        user = django_user_model.objects.create_user(name)
        for game, day in votes.items():
            Vote.objects.create(user=user, game=game, rating=day, cast_at=datetime(2020, 1, day, tzinfo=UTC))
    merge_games(survivor, [duplicate])
    assert dict(survivor.votes.values_list("user__username", "rating")) == {"ada": 2, "bo": 4, "cy": 5}
    assert not duplicate.votes.exists()


def test_tags_titles_links_and_missing_facts_move_over():
    survivor = make_game("Heron", year=2000, mechanics=["Dice"], titles=["Reiher"])
    duplicate = make_game(
        "Egret", year=1999, min_age=8, mechanics=["Dice", "Cards"], titles=["Reiher"], edition_of=[survivor]
    )
    nest = make_game("Nest", expands=[duplicate])
    before = Revision.current()
    merge_games(survivor, [duplicate])
    assert (survivor.year, survivor.min_age, survivor.titles.count()) == (2000, 8, 1)
    assert tag_names(survivor, "mechanic") == {"Dice", "Cards"}
    assert nest.expands.get() == survivor
    assert not survivor.edition_of.exists()
    assert search_titles("egret") == [survivor.pk]
    assert Game.objects.filter(revision__gt=before).count() == 3


def test_a_merged_id_resolves_to_the_last_survivor_in_imports_too():
    first, second, last = (make_game(f"Heron {n}", bgg_id=n) for n in (1, 2, 3))
    merge_games(second, [first])
    merge_games(last, [second])
    assert game_ids_by_bgg_id([1, 2, 3, 4, 10**30]) == game_ids_by_bgg_id() == dict.fromkeys([1, 2, 3], last.pk)
    report = load_items(item(1, "Back again"), item(9, "Nest", link("expansion", 1, inbound=True)))
    assert "merged" in report.problems[0].cause
    assert last.expansions.get().name == "Nest"
    assert {game.name for game in Game.objects.filter(status="listed")} == {"Heron 3", "Nest"}


def test_a_survivor_without_an_id_takes_the_duplicates():
    survivor = make_game("Heron")
    merge_games(survivor, [make_game("Heron", bgg_id=7)])
    load_items(item(7, "Heron", minage=12))
    assert Game.objects.get(pk=survivor.pk).min_age == 12


def test_a_merged_game_cannot_be_the_survivor():
    heron, egret = make_game("Heron"), make_game("Egret")
    merge_games(heron, [egret])
    with pytest.raises(Refused):
        merge_games(egret, [heron])
