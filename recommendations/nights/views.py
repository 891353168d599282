"""What every player sees of a night."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from bgrec.shared.addresses import public_address
from bgrec.shared.errors import Refused
from bgrec.shared.limits import VOTES, limited
from bgrec.shared.pages import View, from_htmx, paginate, way_back
from games.search import search_titles
from recommendations.engine.welcome import icebreakers
from recommendations.live import live_model
from recommendations.nights import hosting
from recommendations.nights.guests import voter_at
from recommendations.nights.joining import gone, seat_at
from recommendations.nights.models import Night, Player
from recommendations.nights.picks import Evening
from votes.cards import Card, cards_for
from votes.forms import VoteForm

ASKED_AT_ONCE = 12


def for_players(view: Callable[..., HttpResponse]) -> View:
    """Hands the view the seat of whoever asks."""

    @never_cache
    @wraps(view)
    def players_view(request: HttpRequest, pk: int, **arguments: Any) -> HttpResponse:
        if seat := seat_at(request, pk):
            return view(request, seat, **arguments)
        return HttpResponseClientRefresh() if from_htmx(request) else gone(request)

    return players_view


@require_safe
@for_players
def night(request: HttpRequest, seat: Player) -> HttpResponse:
    """An open page asks again and again, and names the `revision` that it shows."""
    night, in_place = seat.night, from_htmx(request)
    if in_place and request.GET.get("revision") == str(night.revision):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    evening = Evening(night, live_model())
    context = {
        "night": night,
        "seat": seat,
        "seated": evening.players,
        "players": evening.table.players,
        "library": evening.library,
        "moods": Night.Mood.choices,
        "invitation": public_address(request, reverse("night_invitation", args=[night.invitation])),
    }
    if chosen := night.chosen_id:
        context["chosen"] = _cards(seat, [chosen])[0]
        context["particulars"] = evening.particulars([chosen]).get(chosen)
    else:
        picks = {pick.match.game_id: pick for pick in evening.picks()}
        cards = _cards(seat, list(picks), reasons={game: pick.match.reasons for game, pick in picks.items()})
        context["picks"] = [(card, picks[card.game_id]) for card in cards]
        context["count"] = evening.count
        if not picks:
            context |= {"loosenings": evening.loosenings(), "all_refused": evening.table.playable.any()}
    return render(request, "nights/table.html" if in_place else "nights/night.html", context)


@require_safe
@for_players
def thumbs(request: HttpRequest, seat: Player) -> HttpResponse:
    """Well-known games to vote on, or those that the player looks for."""
    typed = request.GET.get("title", "").strip()
    games = search_titles(typed, ASKED_AT_ONCE) if typed else icebreakers(live_model().catalogue).tolist()
    page = paginate(request, games, ASKED_AT_ONCE)
    context = {"night": seat.night, "seat": seat, "typed": typed, "page": page, "cards": _cards(seat, list(page))}
    return render(request, "nights/thumbs.html", context)


@require_POST
@limited(VOTES)
@for_players
def thumb(request: HttpRequest, seat: Player, game_id: int) -> HttpResponse:
    form = VoteForm(request.POST)
    try:
        if not form.is_valid() or not (form.cleaned_data["thumb"] or form.cleaned_data["undo"]):
            raise Refused("A vote is a thumb up or a thumb down.")
        hosting.give_thumb(seat, game_id, form.cleaned_data["thumb"])
    except Refused as refusal:
        messages.error(request, str(refusal))
        return HttpResponseClientRefresh() if from_htmx(request) else redirect(seat.night)
    if not from_htmx(request):
        return redirect(f"{way_back(request)}#game-{game_id}")
    return render(request, "nights/ballot.html", {"ballot": _cards(seat, [game_id])[0].ballot})


def _cards(seat: Player, games: list[int], **extras: Any) -> list[Card]:
    """Their thumbs post to the night, so that a guest's stay with it and every open page follows."""
    url = reverse("night_thumbs", args=[seat.night_id])
    cards = cards_for(games, voter_at(seat), **extras)
    return [
        replace(
            card,
            url="" if card.is_unlisted else card.url,  # Its page is closed to most of the table.
            ballot=replace(card.ballot, url=f"{url}{card.game_id}/"),
        )
        for card in cards
    ]
