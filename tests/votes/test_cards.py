from types import SimpleNamespace as Reason

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from games.models import Game
from votes.cards import Card, cards_for
from votes.voting import UP, Member, Opinion, cast


def drawn(cards):
    return html.fromstring(render_to_string("components/cards.html", {"cards": cards, "csrf_token": "x"}))


def test_cards_keep_their_order_carry_votes_and_skip_unknown_games(voter, games):
    cast(voter, games[0].pk, thumb=UP)
    cards = cards_for([games[2].pk, 10**9, games[0].pk], voter)
    assert [(card.name, card.ballot.opinion) for card in cards] == [("Game 2", None), ("Game 0", Opinion(UP))]


def test_queries_do_not_grow_with_the_list(member, games):
    def queries(size):
        with CaptureQueriesContext(connection) as captured:
            drawn(cards_for([game.pk for game in games[:size]], Member(member)))
        return len(captured)

    assert queries(2) == queries(30)


@pytest.mark.parametrize(
    ("fields", "facts"),
    [
        ({}, []),
        ({"min_players": 1, "max_players": 1, "max_minutes": 20}, ["1 player", "20 min"]),
        ({"min_players": 2, "max_players": 10, "weight": 3.5}, ["2–10 players", "Medium-heavy"]),
    ],
)
def test_a_card_states_only_what_is_known(member, fields, facts):
    game = Game.objects.create(name="Harbour", **fields)
    assert cards_for([game.pk], Member(member))[0].facts == tuple(facts)


def test_the_first_reason_leads_and_all_are_drawn_best_first_with_their_sum(member, game):
    reasons = [Reason(text="Too long", points=-5), Reason(text="Best with four", points=15)]
    page = drawn(cards_for([game.pk], Member(member), reasons={game.pk: reasons}))
    assert page.cssselect("summary")[0].text == "Too long"
    rows = [row.text_content() for row in page.cssselect(".bars li")]
    assert rows == ["Best with four +15.0", "Too long −5.0", "Score +10.0"]
    bars = [(bar.get("x"), bar.get("width")) for bar in page.cssselect(".bars rect")]
    assert bars == [("25%", "75%"), ("0%", "25%"), ("25%", "50%")]


@given(st.lists(st.floats(-1000, 1000, allow_subnormal=False), min_size=1))
def test_bars_stay_inside_their_track(points):
    reasons = [Reason(text="A reason", points=round(each, 6)) for each in points]
    card = Card(1, "", "", "", False, [], None, None, reasons)
    for bar in html.fromstring(card.bars).iter("rect"):
        x, width = (float(bar.get(name).rstrip("%")) for name in ["x", "width"])
        assert 0 <= x <= x + width <= 101


def test_markup_in_names_and_reasons_stays_text(member):
    text = '"><marquee>'
    game = Game.objects.create(name=text, thumbnail_url=text)
    reasons = {game.pk: [Reason(text=text, points=1)]}
    page = drawn(cards_for([game.pk], Member(member), reasons=reasons, notes={game.pk: text}))
    assert not page.cssselect("marquee")
    assert page.cssselect("h2 a")[0].text == text
