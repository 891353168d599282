from functools import partial

from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from bgrec.shared.addresses import public_address
from bgrec.shared.pages import paginate
from games.libraries.access import libraries_kept_by, libraries_visible_to
from recommendations.engine.constraints import Interval
from recommendations.engine.stocking import FEWEST_MEMBERS
from recommendations.finder.constraints import Option
from recommendations.finder.finding import Search
from recommendations.finder.forms import FinderForm
from recommendations.finder.scoring import live_scoring
from recommendations.finder.views import results
from recommendations.libraries.buying import gaps, what_to_buy
from recommendations.libraries.whereabouts import whereabouts
from recommendations.live import live_model
from recommendations.people import advice_for
from votes.cards import cards_for
from votes.voting import voter_of

TIMES = {30: "30 min", 60: "1 h", 90: "1½ h", 120: "2 h", 180: "3 h"}


@require_safe
def libraries(request: HttpRequest) -> HttpResponse:
    visible = libraries_visible_to(request.user).annotate(games=Count("copies__game", distinct=True))
    context = {
        "page": paginate(request, visible.order_by("name")),
        "kept": set(libraries_kept_by(request.user).values_list("pk", flat=True)),
    }
    return render(request, "libraries/libraries.html", context)


@require_safe
def library(request: HttpRequest, slug: str) -> HttpResponse:
    """The finder, for someone who stands at the shelf. It takes all the finder's parameters."""
    visible = libraries_visible_to(request.user).filter(slug=slug)
    library, model, voter = get_object_or_404(visible), live_model(), voter_of(request)
    query = request.GET.copy()
    query["library"], query["editions"] = slug, "on"
    form = FinderForm(query, live_scoring(model.catalogue), request.user, libraries=visible)
    context = results(request, Search(form, advice_for(model, voter)), voter, partial(whereabouts, library))
    context |= {
        "library": library,
        "keeps": libraries_kept_by(request.user).filter(pk=library.pk).exists(),
        "times": _times(form.cleaned_data["minutes"] or []),
        "loosenings": [each for each in context["loosenings"] if "library" in QueryDict(each.query)],
    }
    return render(request, "libraries/library.html", context)


@require_safe
def poster(request: HttpRequest, slug: str) -> HttpResponse:
    library = get_object_or_404(libraries_visible_to(request.user), slug=slug)
    context = {"library": library, "address": public_address(request, library.get_absolute_url())}
    return render(request, "libraries/poster.html", context)


@login_required
@require_safe
def buy(request: HttpRequest, slug: str) -> HttpResponse:
    library = get_object_or_404(libraries_kept_by(request.user), slug=slug)
    model = live_model()
    shopping = what_to_buy(model, library)
    context = {
        "library": library,
        "shopping": shopping,
        "fewest": FEWEST_MEMBERS,
        "cards": cards_for(shopping.games, voter_of(request), notes=shopping.games),
        "gaps": gaps(model.catalogue, library),
    }
    return render(request, "libraries/buy.html", context)


def _times(chosen: list[Interval]) -> list[Option]:
    spans = {Interval(0, most): label for most, label in TIMES.items()}
    return [Option("", "Any", not chosen), *(Option(str(s), label, [s] == chosen) for s, label in spans.items())]
