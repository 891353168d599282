from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from recommendations.finder.finding import Search
from recommendations.finder.forms import FinderForm
from recommendations.finder.scoring import live_scoring
from recommendations.live import live_model
from recommendations.people import advice_for
from votes.cards import cards_for
from votes.views import PAGE_SIZE
from votes.voting import voter_of


@require_safe
def finder(request: HttpRequest) -> HttpResponse:
    model, voter = live_model(), voter_of(request)
    form = FinderForm(request.GET, live_scoring(model.catalogue), request.user)
    search = Search(form, advice_for(model, voter) if voter.opinions() else None)
    page = Paginator(range(search.count), PAGE_SIZE).get_page(request.GET.get("page"))
    reasons = {match.game_id: match.reasons for match in search.matches(PAGE_SIZE, (page.number - 1) * PAGE_SIZE)}
    context = {
        "form": form,
        "search": search,
        "hidden": search.hidden,
        "page": page,
        "cards": cards_for(reasons, voter, reasons=reasons, notes=form.notes(reasons)),
        "loosenings": [] if reasons else form.loosenings(search.within, all_editions=form.cleaned_data["editions"]),
        "browsing": not any(form.cleaned_data.values()),
    }
    return render(request, "finder/finder.html", context)
