from collections.abc import Callable, Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from recommendations.finder.finding import Search
from recommendations.finder.forms import FinderForm
from recommendations.finder.scoring import live_scoring
from recommendations.listing import page_of_matches, reasons_of
from recommendations.live import live_model
from recommendations.people import advice_for
from votes.cards import cards_for
from votes.voting import Voter, voter_of


@require_safe
def finder(request: HttpRequest) -> HttpResponse:
    model, voter = live_model(), voter_of(request)
    form = FinderForm(request.GET, live_scoring(model.catalogue), request.user)
    context = results(request, Search(form, advice_for(model, voter)), voter)
    return render(request, "finder/finder.html", context | {"browsing": not any(form.cleaned_data.values())})


def results(
    request: HttpRequest, search: Search, voter: Voter, notes: Callable[[Iterable[int]], dict[int, str]] | None = None
) -> dict[str, Any]:
    """The context for one page of a search. `notes` replaces its own notes on the cards."""
    page, matches = page_of_matches(request, search)
    games = reasons_of(matches)
    return {
        "form": search.form,
        "personal": search.advice is not None,
        "hidden": search.hidden,
        "page": page,
        "cards": cards_for(games, voter, reasons=games, notes=(notes or search.form.notes)(games)),
        "loosenings": search.loosenings(),
    }
