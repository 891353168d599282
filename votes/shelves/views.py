from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from bgrec.shared.errors import Refused
from bgrec.shared.limits import VOTES, limited
from bgrec.shared.pages import from_htmx, paginate, way_back
from games.libraries.access import libraries_kept_by
from games.models import Game
from votes.access import game_or_404
from votes.cards import cards_for
from votes.shelves.forms import MarksForm
from votes.shelves.shelving import mark, marks_of, shelf_of
from votes.voting import voter_of

TABS = {
    "owned": "Owned",
    "wishlist": "Wishlist",
    "plays": "Played",
    "known": "Already known",
    "not_interested": "Not interested",
}


@login_required
@require_safe
def shelf(request: HttpRequest) -> HttpResponse:
    mine = shelf_of(request.user)
    groups = {name: mine.having(name) for name in TABS}
    shown = request.GET.get("show", "")
    if shown not in groups:
        shown = next((name for name, game_ids in groups.items() if game_ids), "owned")
    by_name = Game.objects.filter(pk__in=groups[shown]).order_by("name", "pk").values_list("pk", flat=True)
    page = paginate(request, by_name)
    context = {
        "tabs": [(name, TABS[name], len(ids)) for name, ids in groups.items() if ids],
        "shown": shown,
        "page": page,
        "rows": [(card, mine.of(card.game_id)) for card in cards_for(page, voter_of(request))],
        "kept": libraries_kept_by(request.user),
    }
    return render(request, "shelves/shelf.html", context)


@login_required
@require_POST
@limited(VOTES)
def shelve(request: HttpRequest, game_id: int) -> HttpResponse:
    """htmx gets the buttons alone, and a `shelved` event."""
    game_id = game_or_404(request, game_id).pk
    error = ""
    try:
        marks = mark(request.user, game_id, **MarksForm(request.POST).changes())
    except Refused as refusal:
        marks, error = marks_of(request.user, game_id), str(refusal)
    if not from_htmx(request):
        if error:
            messages.error(request, error)
        return redirect(f"{way_back(request)}#game-{game_id}")
    context = {"game_id": game_id, "marks": marks, "error": error, "brief": "brief" in request.POST}
    return trigger_client_event(render(request, "shelves/marks.html", context), "shelved", {"game": game_id})
