import logging
import threading
from datetime import timedelta
from itertools import pairwise

import pytest
from django.core.management import call_command
from django.db import connection
from django.urls import reverse

from bgrec.shared.errors import Refused
from games.bgg import client, pace
from games.bgg.refreshing import start_refresh
from games.bgg.waiting import NotYet, patiently
from games.importing.records import Problem
from games.models import BggPace, CatalogueRefresh, Game
from games.tasks import refresh_catalogue
from tests.games.bgg.server import HANG_UP, TOKEN, finish
from tests.games.factories import make_game
from tests.games.files import item, load_items, reply, statistics


def fetch(*ids):
    return patiently(lambda: client.things(ids))


def test_calls_are_five_seconds_apart(db):
    pace.take_turn()
    pace.end_turn()
    with pytest.raises(NotYet) as pause:
        pace.take_turn()
    assert 4.5 < pause.value.seconds < 5.3


def test_workers_share_one_pace(bgg, transactional_db, monkeypatch):
    monkeypatch.setattr(pace, "GAP", timedelta(milliseconds=60))

    def work():
        fetch(1)
        fetch(2)
        connection.close()

    workers = [threading.Thread(target=work) for _ in range(3)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert len(bgg.calls) == 6
    assert all(later - earlier > 0.058 for (earlier, _), (later, _) in pairwise(bgg.calls))


@pytest.mark.parametrize(
    "mishap",
    [(429, b"<error/>", {}), (500, b"", {}), (503, b"<html>", {}), HANG_UP, (200, b"<it", {"Content-Length": 99})],
)
def test_throttling_and_silence_are_waited_out_for_longer_each_time(bgg, mishap):
    bgg.things[1], bgg.mishaps = item(1, "Heron"), [mishap, mishap]
    assert fetch(1)[0].name == "Heron"
    first, second, third = (time for time, _ in bgg.calls)
    assert second - first > 0.018
    assert third - second > 0.038
    assert BggPace.objects.get().setbacks == 0


def test_retry_after_holds_everybody_back(bgg):
    bgg.mishaps = [(429, b"", {"Retry-After": "90"})]
    with pytest.raises(NotYet) as pause:
        client.things([1])
    assert pause.value.seconds == 90
    with pytest.raises(NotYet):
        client.collection("ada", expansions=False)
    assert len(bgg.calls) == 1


def test_endless_throttling_is_given_up_on(bgg, monkeypatch):
    monkeypatch.setattr(pace, "MAX_SETBACKS", 3)
    bgg.mishaps = [(503, b"", {})] * 9
    with pytest.raises(Refused, match="3 times in a row"):
        fetch(1)


@pytest.mark.parametrize(("token", "cause"), [("", "has no"), ("stale", "did not accept"), ("a\nb", "characters")])
def test_a_bad_token_is_blamed_and_not_the_user_name(bgg, settings, token, cause):
    settings.BGG_TOKEN = token
    with pytest.raises(Refused, match=cause) as refusal:
        client.collection("grace", expansions=False)
    assert "grace" not in str(refusal.value)


def test_the_token_is_in_no_log_or_message(bgg, caplog):
    caplog.set_level(logging.DEBUG)
    bgg.mishaps = [HANG_UP, (400, f"Bad header: Bearer {TOKEN}".encode(), {})]
    with pytest.raises(Refused, match="400: Bad header") as refusal:
        fetch(1)
    assert caplog.text
    assert TOKEN not in caplog.text + str(refusal.value)


def test_redirects_and_huge_replies_are_refused(bgg, monkeypatch):
    monkeypatch.setattr(client, "MAX_REPLY", 100)
    bgg.mishaps = [(301, b"", {"Location": "/elsewhere"}), (200, b" " * 101, {})]
    for cause in ["301", "over the limit"]:
        with pytest.raises(Refused, match=cause):
            fetch(1)
    assert len(bgg.calls) == 2


@pytest.mark.parametrize("body", [reply(), reply('<item><error message="Unknown"/></item>')])
def test_an_unknown_id_is_a_problem_despite_the_200(bgg, body):
    bgg.mishaps = [(200, body, {})]
    assert fetch(7) == [Problem("BGG id 7", "BGG gave no board game for it.")]


def test_an_unknown_user_is_refused_despite_the_200(bgg):
    with pytest.raises(Refused, match="“nobody”: No such user"):
        client.collection("nobody", expansions=False)


def test_a_user_name_is_sent_as_it_is_spelled(bgg):
    bgg.collections["a b+c&é"] = ([], [])
    client.collection("a b+c&é", expansions=True)
    assert bgg.calls[0][1].endswith("?username=a%20b%2Bc%26%C3%A9&stats=1&subtype=boardgameexpansion")


def test_a_refresh_asks_for_twenty_at_a_time_and_each_id_once(bgg):
    bgg.things = {each: item(each, f"Game {each}") for each in range(1, 45)}
    bgg.mishaps = [None, (429, b"", {})]
    refresh = finish(start_refresh(range(1, 46)), refresh_catalogue)
    assert (refresh.state, refresh.problems) == ("done", "BGG id 45: BGG gave no board game for it.\n")
    assert Game.objects.count() == 44
    assert len(bgg.calls) == 4


def test_the_command_fetches_what_was_never_fetched_or_else_all(bgg):
    load_items(item(1, "Heron", statistics(count=10)))
    make_game("Thin", bgg_id=2)
    bgg.things = {1: item(1, "Heron", statistics(count=20)), 2: item(2, "Otter", statistics(count=30))}
    call_command("refresh_games")
    assert dict(Game.objects.values_list("name", "ratings_count")) == {"Heron": 10, "Otter": 30}
    call_command("refresh_games", "--all")
    assert Game.objects.get(name="Heron").ratings_count == 20


def test_staff_refresh_games_from_the_admin(bgg, admin_client):
    game, bgg.things[2] = make_game("Thin", bgg_id=2), item(2, "Otter")
    admin_client.post(reverse("admin:games_game_changelist"), {"action": "refresh", "_selected_action": [game.pk]})
    refresh = finish(CatalogueRefresh.objects.get(), refresh_catalogue)
    assert Game.objects.get().name == "Otter"
    assert "Done" in admin_client.get(reverse("admin:games_cataloguerefresh_change", args=[refresh.pk])).text
