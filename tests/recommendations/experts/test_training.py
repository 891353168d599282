import subprocess
import sys
from itertools import permutations

import pytest
from django.template.loader import render_to_string

from expert_training.models import PairRating
from expert_training.ratings import Pair, answer
from games.models import Game
from recommendations.live import live_model
from recommendations.similar import similar_games
from recommendations.training.schedule import site_inputs
from tests.expert_training.factories import make_expert, make_games
from tests.recommendations.sites import train

pytestmark = pytest.mark.django_db


def dashboard():
    teaching = live_model().teaching
    return render_to_string("admin/recommendations/experts.html", {"report": teaching and teaching.report})


def test_a_rating_is_trained_on_and_stops_counting_with_its_expert():
    games = make_games(30)
    expert, before = make_expert(), train()
    answer(expert, Pair(games[0], games[17]), 1)
    assert site_inputs() != before.inputs
    train()
    [match] = similar_games(live_model(), games[0], 1)
    assert (match.game_id, match.reasons[0].text) == (games[17], "1 expert recommends this after Game 1")
    assert "do not yet beat the default" in dashboard()

    expert.in_training = False
    expert.save()
    train()
    assert live_model().teaching is None


def test_a_lesson_is_stored_shown_and_reused(monkeypatch):
    games, expert = make_games(18), make_expert()
    weights = dict(Game.objects.values_list("pk", "weight"))
    PairRating.objects.bulk_create(
        PairRating(expert=expert, enjoyed_id=a, suggested_id=b, strength=float(weights[b] > weights[a]))
        for a, b in list(permutations(games, 2))[::2]
    )
    train()
    assert "(in use)" in dashboard()
    matches = similar_games(live_model(), games[3], 5)
    assert all(weights[match.game_id] > weights[games[3]] for match in matches)

    monkeypatch.delattr("recommendations.engine.experts.comparison.compare")
    train()
    assert similar_games(live_model(), games[3], 5) == matches


def test_training_queues_unasked_pairs_of_the_games_that_each_expert_knows():
    games = make_games(10)
    expert, newcomer = make_expert(knows=games[:3]), make_expert("bob", games[:1])
    answer(expert, Pair(*games[:2]), None)
    train()
    queued = expert.queue.values_list("enjoyed", "suggested")
    assert sorted(queued) == list(permutations(games[:3], 2))[1:]
    assert not newcomer.queue.exists()


def test_neither_pages_nor_training_load_scikit_learn_unasked():
    script = "import django, sys; django.setup(); import bgrec.urls, recommendations.training.run; "
    subprocess.run([sys.executable, "-c", script + "assert 'sklearn' not in sys.modules"], check=True)
