from concurrent.futures import ThreadPoolExecutor
from itertools import permutations
from threading import Barrier

import pytest
from celery import current_app
from django.db import IntegrityError, connection
from django.test import Client
from django.urls import reverse

from expert_training.familiarity import GRID, grid, mark
from expert_training.models import PairRating, QueuedPair
from expert_training.questions import CYCLE, next_pair
from expert_training.ratings import Pair, answer, fingerprint, revise
from games.libraries.models import Copy, Library
from games.merging import merge_games
from games.models import Game
from tests.expert_training.factories import make_expert, make_games

pytestmark = pytest.mark.django_db


def ask(expert, count, library=None):
    asked = []
    while len(asked) < count and (pair := next_pair(expert, library)):
        assert answer(expert, pair, 0.5 if len(asked) % 2 else None)
        asked.append(pair)
    return asked


def test_every_ordered_pair_of_known_games_is_asked_once_even_if_skipped():
    games = make_games(6)
    expert = make_expert(knows=games[:4])
    mark(expert, {games[4]: False})
    assert sorted(ask(expert, 100)) == sorted(permutations(games[:4], 2))


def test_the_question_stays_until_it_is_answered():
    expert = make_expert(knows=make_games(20))
    assert len({next_pair(expert) for _ in range(3)}) == 1


def test_the_queue_is_asked_in_order_but_for_games_no_longer_known():
    a, b, c, d, *_ = games = make_games(40)
    expert = make_expert(knows=games)
    for enjoyed, suggested in [(d, a), (a, d), (c, b), (a, b)]:
        QueuedPair.objects.create(expert=expert, enjoyed_id=enjoyed, suggested_id=suggested)
    mark(expert, {d: False})
    asked = ask(expert, 3)
    assert asked[0] == (c, b)
    assert (a, b) in asked


def test_now_and_then_a_colleagues_pair_is_asked():
    games = make_games(40)
    answer(make_expert("bob"), Pair(games[3], games[7]), 0.9)
    assert (games[3], games[7]) in ask(make_expert(knows=games), CYCLE)


def test_a_round_keeps_to_its_library():
    games, library = make_games(10), Library.objects.create(name="Club", slug="club")
    Copy.objects.bulk_create(Copy(library=library, game_id=game) for game in games[:3] * 2)
    expert = make_expert()
    assert sorted(grid(expert, library)) == games[:3]
    mark(expert, dict.fromkeys(games, True))
    assert sorted(ask(expert, 100, library)) == sorted(permutations(games[:3], 2))


def test_the_grid_leans_to_the_experts_own_games_and_never_repeats_one():
    games, expert = make_games(GRID + 40), make_expert()
    first = grid(expert, own=games[:2])
    assert len(first) == GRID
    assert set(games[:2]) <= set(first)
    mark(expert, dict.fromkeys(first, False))
    assert not set(first) & set(grid(expert, own=games[:2]))


def test_the_database_refuses_a_second_rating_of_a_pair():
    (a, b), expert = make_games(2), make_expert()
    expert.ratings.create(enjoyed_id=a, suggested_id=b)
    with pytest.raises(IntegrityError):
        expert.ratings.create(enjoyed_id=a, suggested_id=b, strength=1)


@pytest.mark.django_db(transaction=True)
def test_two_requests_racing_for_one_pair_store_one_answer():
    (a, b), expert, both_looked = make_games(2), make_expert(), Barrier(2)

    def after_the_look(execute, sql, *arguments):
        """Neither request inserts until both have found the pair unrated."""
        result = execute(sql, *arguments)
        if PairRating._meta.db_table in sql and not looked.get(id(connection.connection)):
            looked[id(connection.connection)] = True
            both_looked.wait(10)
        return result

    def post(client, steps):
        try:
            with connection.execute_wrapper(after_the_look):
                return client.post(reverse("expert_pairs"), {"enjoyed": a, "suggested": b, "strength": steps})
        finally:
            connection.close()

    looked, clients = {}, [Client(), Client()]
    for client in clients:
        client.force_login(expert.user)
    with ThreadPoolExecutor() as pool:
        responses = list(pool.map(post, clients, [2, 9]))
    assert [response.status_code for response in responses] == [302, 302]
    assert len(looked) == 2
    assert expert.ratings.get().strength in (0.2, 0.9)


def test_a_burst_of_answers_queues_one_retraining(monkeypatch, django_capture_on_commit_callbacks):
    expert, sent = make_expert(knows=make_games(4)), []
    monkeypatch.setattr(current_app, "send_task", lambda name, **options: sent.append(name))
    with django_capture_on_commit_callbacks(execute=True):
        ask(expert, 5)
        assert not sent
    assert sent == ["recommendations.tasks.retrain_if_changed"]


def test_the_fingerprint_follows_what_training_reads():
    (a, b), expert = make_games(2), make_expert()
    empty = fingerprint()
    answer(expert, Pair(b, a), None)
    assert fingerprint() == empty
    answer(expert, Pair(a, b), 0.4)
    rated = fingerprint()
    revise(expert, Pair(a, b), 0.6)
    assert len({empty, rated, fingerprint()}) == 3
    expert.user.is_active = False
    expert.user.save()
    assert fingerprint() == empty


def test_pairs_survive_a_merge_and_none_pairs_a_game_with_itself():
    survivor, duplicate, c, d = games = make_games(4)
    expert = make_expert(knows=games)
    for pair, strength in {
        (survivor, duplicate): 1,
        (duplicate, survivor): 1,
        (survivor, c): 0.1,
        (duplicate, c): 0.2,
        (d, duplicate): 0.3,
    }.items():
        answer(expert, Pair(*pair), strength)
    merge_games(Game.objects.get(pk=survivor), [Game.objects.get(pk=duplicate)])
    kept = expert.ratings.values_list("enjoyed", "suggested", "strength")
    assert set(kept) == {(survivor, c, 0.2), (d, survivor, 0.3)}
