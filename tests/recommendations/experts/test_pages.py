import pytest
from django.urls import reverse

from expert_training.forms import AnswerForm
from expert_training.ratings import Pair, answer
from games.libraries.models import Library
from games.models import Game
from recommendations.experts.urls import urlpatterns
from tests.expert_training.factories import make_expert, make_games

PAIRS = reverse("expert_pairs")


@pytest.fixture
def games(db):
    return make_games(3)


@pytest.fixture
def expert(games, client):
    expert = make_expert("eve", knows=games)
    client.force_login(expert.user)
    return expert


def press(client, pair, **fields):
    return client.post(f"{PAIRS}?done=1", {"enjoyed": pair[0], "suggested": pair[1], **fields}, follow=True)


def shown(response):
    return response.context["enjoyed"].game_id, response.context["suggested"].game_id


def test_only_experts_reach_the_pages(client, admin_client):
    for url in (reverse(pattern.name) for pattern in urlpatterns):
        assert client.get(url).url.startswith(reverse("account_login"))
        assert admin_client.get(url).status_code == admin_client.post(url).status_code == 403


@pytest.mark.parametrize("strength", [AnswerForm.UNTOUCHED, "", "11", "nan"])
def test_an_untouched_or_impossible_slider_is_no_answer(client, expert, games, strength):
    assert 'class="message error"' in press(client, games, strength=strength).text
    assert not expert.ratings.exists()


def test_a_second_tab_does_not_overwrite_the_first_answer(client, expert, games):
    press(client, games, strength=0)
    assert "first answer stands" in press(client, games, strength=9).text
    assert expert.ratings.get().strength == 0


def test_undo_brings_the_pair_back_and_spares_other_experts(client, expert, games):
    answer(colleague := make_expert("bob"), Pair(*games[:2]), 1)
    press(client, games, strength=3, action="skip")
    assert expert.ratings.get().strength is None
    assert shown(press(client, games, action="undo")) == tuple(games[:2])
    assert (expert.ratings.count(), colleague.ratings.count()) == (0, 1)


def test_a_game_can_be_disowned_and_known_again(client, expert, games):
    assert games[1] not in shown(press(client, games, action="suggested"))
    url = reverse("expert_games")
    assert list(client.get(url, {"show": "unknown"}).context["page"]) == [games[1]]
    client.post(url, {"shown": games[1], "known": games[1]})
    assert list(client.get(url).context["page"]) == games


def test_an_expert_chooses_a_pair_and_revises_it(client, expert, games):
    titles = {"enjoyed_title": "game 3", "suggested_title": "game 1", "rate": 1}
    url = client.get(reverse("expert_choose"), titles).url
    for steps in (2, 8):
        client.post(url, {"enjoyed": games[2], "suggested": games[0], "strength": steps})
    assert list(expert.ratings.values_list("enjoyed", "suggested", "strength")) == [(games[2], games[0], 0.8)]
    assert client.get(url).context["position"] == 8
    client.post(url, {"action": "undo"})
    assert not expert.ratings.exists()


def test_private_libraries_and_unlisted_games_stay_private(client, expert, games):
    Library.objects.create(name="Theirs", slug="theirs")
    Game.objects.filter(pk=games[0]).update(status=Game.Status.UNLISTED)
    assert client.get(PAIRS, {"library": "theirs"}).status_code == 404
    assert client.get(reverse("expert_pair"), {"enjoyed": games[0], "suggested": games[1]}).status_code == 404


def test_an_expert_who_knows_too_few_games_is_told_so(client, expert, games):
    response = client.post(reverse("expert_grid"), {"shown": games, "known": games[0]}, follow=True)
    assert "No pairs left" in response.text
