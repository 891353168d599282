"""A newcomer's first votes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from recommendations.engine.catalogue import Catalogue
from recommendations.engine.welcome import icebreakers
from recommendations.feed.wording import ENOUGH_VOTES
from recommendations.live import live_model
from votes.cards import cards_for
from votes.voting import Voter, voter_of

SHOWN = 12


@require_safe
def welcome(request: HttpRequest) -> HttpResponse:
    """`after` names the last game of the screen before, so that votes in between make it skip none."""
    voter = voter_of(request)
    waiting = still_to_ask(live_model().catalogue, voter, request.GET.get("after", ""))
    context = {
        "cards": cards_for(waiting[:SHOWN], voter),
        "last": waiting[SHOWN - 1] if len(waiting) > SHOWN else None,
        **_progress(voter),
    }
    return render(request, "feed/welcome.html", context)


@never_cache
@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    return render(request, "feed/progress.html", _progress(voter_of(request)))


def still_to_ask(catalogue: Catalogue, voter: Voter, after: str = "") -> list[int]:
    order = icebreakers(catalogue).tolist()
    start = next((place + 1 for place, game in enumerate(order) if str(game) == after), 0)
    voted = catalogue.with_editions(list(voter.opinions()))
    return [game for game in order[start:] + order[:start] if not voted[game]]


def _progress(voter: Voter) -> dict[str, object]:
    votes = len(voter.opinions())
    return {"votes": votes, "goal": ENOUGH_VOTES, "pips": [place < votes for place in range(ENOUGH_VOTES)]}
