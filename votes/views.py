from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import trigger_client_event

from bgrec.shared.errors import Refused
from bgrec.shared.limits import VOTES, limited
from bgrec.shared.pages import from_htmx, paginate, way_back
from votes.access import game_or_404
from votes.cards import Ballot, cards_for
from votes.forms import VoteForm
from votes.voting import DOWN, UP, Opinion, Voter, cast, voter_of

RATINGS = range(1, 11)
LEANINGS = {"all": {UP, 0, DOWN}, "up": {UP}, "neutral": {0}, "down": {DOWN}}


@vary_on_headers("HX-Request")
@require_http_methods(["GET", "HEAD", "POST"])
@limited(VOTES)
def vote(request: HttpRequest, game_id: int) -> HttpResponse:
    """GET offers the rating scale and POST votes. htmx gets the ballot alone, and a `voted` event."""
    game = game_or_404(request, game_id)
    game_id = game.pk
    voter = voter_of(request)
    in_place = from_htmx(request)
    opinion, error = None, ""
    if request.method == "POST":
        try:
            opinion = _apply(VoteForm(request.POST), voter, game_id)
        except Refused as refusal:
            error = str(refusal)
        if not in_place:
            if error:
                messages.error(request, error)
            elif opinion:
                return redirect(f"{reverse('effect', args=[game_id])}?{urlencode({'next': way_back(request)})}")
            return redirect(f"{way_back(request)}#game-{game_id}")
    voted = request.method == "POST" and not error
    ballot = Ballot(game_id, game.name, request.path, opinion if voted else voter.opinion(game_id))
    if voted:
        response = render(request, "components/ballot.html", {"ballot": ballot, "just_cast": opinion})
        return trigger_client_event(response, "voted", {"game": game_id})
    context = {"ballot": ballot, "error": error, "ratings": RATINGS, "next": way_back(request)}
    return render(request, "components/ballot.html" if in_place else "votes/rate.html", context)


@require_safe
def my_votes(request: HttpRequest) -> HttpResponse:
    voter = voter_of(request)
    newest_first = list(reversed(voter.opinions().items()))
    groups = {
        name: [game_id for game_id, opinion in newest_first if opinion.leaning in leanings]
        for name, leanings in LEANINGS.items()
    }
    shown = request.GET.get("show", "")
    shown = shown if shown in groups else "all"
    page = paginate(request, groups[shown])
    context = {
        "counts": {name: len(game_ids) for name, game_ids in groups.items()},
        "shown": shown,
        "page": page,
        "cards": cards_for(page, voter),
    }
    return render(request, "votes/my_votes.html", context)


def _apply(form: VoteForm, voter: Voter, game_id: int) -> Opinion | None:
    if not form.is_valid():
        raise Refused("A vote is a thumb up, a thumb down or a rating from 1 to 10.")
    if form.cleaned_data["undo"]:
        voter.retract(game_id)
        return None
    return cast(voter, game_id, thumb=form.cleaned_data["thumb"], rating=form.cleaned_data["rating"])
