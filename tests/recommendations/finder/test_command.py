import csv
from io import StringIO

import pytest
from django.core.management import call_command

from bgrec.shared.errors import Refused
from tests.games.factories import make_game

pytestmark = pytest.mark.django_db


def rows(*arguments):
    out = StringIO()
    call_command("find", *arguments, stdout=out)
    return list(csv.DictReader(StringIO(out.getvalue())))


def names(*arguments):
    return [row["name"] for row in rows(*arguments)]


def test_prints_bgg_ids_scores_and_reasons():
    make_game("Farm", bgg_id=77, max_minutes=55, mechanics=["Worker Placement"], ratings_count=10, average=6.4)
    make_game("Long", max_minutes=110)
    assert rows("--minutes", "30-60", "--like", "WORKER_placement") == [
        {
            "game_id": "77",
            "name": "Farm",
            "score": "27.8",
            "reasons": "You like Worker Placement (+20.0); Modestly rated (+7.8); Hardly known (+0.0)",
        }
    ]


def test_an_unknown_tag_is_refused_with_near_matches():
    make_game("Farm", mechanics=["Worker Placement"])
    with pytest.raises(Refused, match=r"“worker”\. Did you mean “Worker Placement”"):
        rows("--never", "worker")


def test_an_exact_title_comes_first_and_base_games_before_expansions():
    base = make_game("Wingspan", ratings_count=10)
    make_game("Wingspan: Europe", ratings_count=9000, average=9, expands=[base])
    assert names("--title", "wingspna") == ["Wingspan", "Wingspan: Europe"]


def test_a_library_alone_lists_everything_that_it_holds(club):
    club.is_public = False
    club.save()
    for number in range(10):
        club.copies.create(game=make_game(f"Filler {number}"), on_loan=True)
    assert sorted(names("--library", "cafe meeple")) == sorted(club.copies.values_list("game__name", flat=True))
    assert len(names("--library", "Café Meeple", "--top", "3")) == 3
    assert names("--library", "Café Meeple", "--players", "7") == ["Scythe"]


def test_an_unknown_library_is_refused_with_those_there_are(club):
    with pytest.raises(Refused, match="There are: Café Meeple"):
        rows("--library", "pub")


def test_an_empty_result_says_what_to_loosen(capsys):
    make_game("Duel", min_players=2, max_players=2)
    assert rows("--players", "5") == []
    assert "Any number of players: 1" in capsys.readouterr().err
