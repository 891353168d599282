from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.db import IntegrityError, connection

from bgrec.shared.errors import Refused
from games.models import Game
from votes import voting
from votes.models import Vote
from votes.voting import DOWN, UP, Member, Opinion, Visitor, cast, keep_visitor_votes


@pytest.mark.parametrize(("rating", "thumb"), [(10, UP), (7, UP), (6.9, None), (5.5, None), (5, DOWN), (1, DOWN)])
def test_a_rating_sets_the_thumb(voter, game, rating, thumb):
    cast(voter, game.pk, thumb=DOWN)
    cast(voter, game.pk, rating=rating)
    assert voter.opinions() == {game.pk: Opinion(thumb, rating)}


@pytest.mark.parametrize(("rating", "kept"), [(9, 9), (6, None), (2, None)])
def test_a_thumb_keeps_only_a_rating_that_agrees(voter, game, rating, kept):
    cast(voter, game.pk, rating=rating)
    cast(voter, game.pk, thumb=UP)
    assert voter.opinion(game.pk) == Opinion(UP, kept)


@pytest.mark.parametrize(
    "said", [{}, {"thumb": 2}, {"rating": 0}, {"rating": 11}, {"rating": float("nan")}, {"thumb": UP, "rating": 3}]
)
def test_nonsense_is_refused_and_the_earlier_vote_stays(voter, game, said):
    cast(voter, game.pk, rating=8)
    with pytest.raises(Refused):
        cast(voter, game.pk, **said)
    assert voter.opinions() == {game.pk: Opinion(UP, 8)}


def test_the_database_refuses_a_contradiction(member, game):
    with pytest.raises(IntegrityError):
        Vote.objects.create(user=member, game=game, thumb=UP, rating=3)


def test_opinions_come_oldest_first_and_follow_each_write(voter, games):
    first, second, third = (game.pk for game in games[:3])
    for game_id in [first, second, third]:
        cast(voter, game_id, thumb=UP)
    assert list(voter.opinions()) == [first, second, third]
    cast(voter, first, thumb=DOWN)
    assert list(voter.opinions()) == [second, third, first]
    voter.retract(third)
    voter.retract(third)
    assert list(voter.opinions()) == [second, first]


@pytest.mark.django_db(transaction=True)
def test_simultaneous_clicks_make_one_vote(member, game):
    def click(_):
        cast(Member(member), game.pk, thumb=UP)
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(click, range(16)))
    assert Vote.objects.get().thumb == UP


def test_a_visitor_at_the_limit_can_change_votes_but_not_add(games, monkeypatch):
    monkeypatch.setattr(voting, "MAX_VISITOR_VOTES", 1)
    visitor = Visitor(SessionStore())
    cast(visitor, games[0].pk, thumb=UP)
    with pytest.raises(Refused, match="Sign up"):
        cast(visitor, games[1].pk, thumb=UP)
    assert cast(visitor, games[0].pk, thumb=DOWN) == Opinion(DOWN)


def test_on_signing_in_the_newer_vote_wins(member, games):
    session = SessionStore()
    older_here, newer_here, only_there = (game.pk for game in games[:3])
    cast(Member(member), older_here, thumb=DOWN)
    for game_id in [older_here, newer_here, only_there]:
        cast(Visitor(session), game_id, thumb=UP)
    cast(Member(member), newer_here, thumb=DOWN)
    keep_visitor_votes(session, member)
    thumbs = {game_id: opinion.thumb for game_id, opinion in Member(member).opinions().items()}
    assert thumbs == {older_here: UP, newer_here: DOWN, only_there: UP}
    assert not Visitor(session).opinions()


def test_a_visitors_vote_follows_a_merged_game(member, games):
    session = SessionStore()
    cast(Visitor(session), games[0].pk, thumb=UP)
    Game.objects.filter(pk=games[0].pk).update(merged_into=games[1])
    keep_visitor_votes(session, member)
    assert list(Member(member).opinions()) == [games[1].pk]
