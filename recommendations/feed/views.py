from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from bgrec.shared.limits import VOTES, limited
from bgrec.shared.pages import from_htmx, way_back
from bgrec.shared.scale import LIKED
from recommendations.choices import set_threshold, threshold_of
from recommendations.engine import feed as engine
from recommendations.feed import wording
from recommendations.feed.effects import effect_of
from recommendations.feed.feeding import Feed
from recommendations.feed.forms import ThresholdForm
from recommendations.feed.hidden import dismissals
from recommendations.feed.sources import sources_for
from recommendations.listing import page_of_matches, reasons_of
from recommendations.live import live_model
from votes.access import game_or_404
from votes.cards import cards_for
from votes.voting import voter_of


@require_safe
def feed(request: HttpRequest) -> HttpResponse:
    voter = voter_of(request)
    if not voter.opinions() and not request.GET:
        return redirect("welcome")
    found = Feed(live_model(), request.user, voter, request.GET)
    form, advice, strangers = found.form, found.advice, found.is_of_strangers
    page, matches = page_of_matches(request, found)
    games = reasons_of(matches)
    context = {
        "form": form,
        "source": form.source,
        "sources": dict.fromkeys([*sources_for(found.shelf), form.source]),
        "strangers": strangers,
        "needed": found.needed,
        "votes_wanted": max(wording.ENOUGH_VOTES - len(advice.history), 0),
        "page": page,
        "without_threshold": 0 if games else found.count_without_threshold(),
        "loosenings": None if games else found.loosenings(),
        "cards": cards_for(
            games,
            voter,
            reasons=games,
            notes=found.notes(matches),
            predictions=wording.predictions(advice, list(games)),
            choices=dismissals(found.shelf, games) if strangers and request.user.is_authenticated else {},
        ),
    }
    return render(request, "feed/feed.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@limited(VOTES)
def threshold(request: HttpRequest) -> HttpResponse:
    voter = voter_of(request)
    form = ThresholdForm(request.POST) if request.method == "POST" else ThresholdForm.showing(threshold_of(voter))
    if form.is_valid():
        set_threshold(voter, form.needed)
        return redirect("feed")
    context = {
        "form": form,
        "liked": LIKED,
        "seasoned": engine.SEASONED_VOTES,
        "classic": engine.CLASSIC_POSITIVE_VOTES,
        "tested": engine.TESTED_POSITIVE_VOTES,
    }
    return render(request, "feed/threshold.html", context)


@never_cache
@require_safe
def effect(request: HttpRequest, game_id: int) -> HttpResponse:
    """What the person's vote on a game did, fetched after it so that voting itself stays quick.

    Without htmx, a vote passes through here on its way back, and picks this up as a message.
    """
    game = game_or_404(request, game_id)
    down, hidden, flagged = effect_of(live_model(), request.user, voter_of(request), game.pk)
    context = {"game": game, "down": down, "hidden": len(hidden), "flagged": flagged}
    if from_htmx(request):
        return render(request, "feed/effect.html", context)
    if not hidden and not flagged:
        return redirect(f"{way_back(request)}#game-{game.pk}")
    messages.info(request, render_to_string("feed/effect_message.html", context, request))
    return redirect(way_back(request))
