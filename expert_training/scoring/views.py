"""The pages that need no preview. The others are in recommendations.finder.previews."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from bgrec.shared.pages import paginate
from expert_training.access import expert_required
from expert_training.scoring.attributes import ATTRIBUTES
from expert_training.scoring.editing import save
from expert_training.scoring.models import Change, TagRow
from expert_training.scoring.tables import Tables
from games.models import Game
from games.search import search_tags, search_titles

PAGE_SIZE = 50


@require_safe
@expert_required
def attributes(request: HttpRequest) -> HttpResponse:
    rules = Tables.read().rules
    rows = [
        (key, attribute, rules[key], zip(attribute.curve, rules[key].curve, strict=True))
        for key, attribute in ATTRIBUTES.items()
    ]
    return render(request, "scoring/attributes.html", {"rows": rows})


@require_safe
@expert_required
def tags(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("name", "").strip()
    rows = TagRow.objects.select_related("tag").order_by("tag__kind", "tag__key")
    page = paginate(request, rows, PAGE_SIZE)
    found = search_tags(text) if text else []
    return render(request, "scoring/tags.html", {"text": text, "found": found, "page": page})


@require_safe
@expert_required
def gateways(request: HttpRequest) -> HttpResponse:
    text, marked = request.GET.get("name", "").strip(), Tables.read().gateways
    ids = search_titles(text) if text else []
    games = Game.objects.only("name", "year")
    found = sorted(games.filter(pk__in=set(ids) - marked), key=lambda game: ids.index(game.pk))
    page = paginate(request, games.filter(pk__in=marked).order_by("name", "pk"), PAGE_SIZE)
    return render(request, "scoring/gateways.html", {"text": text, "found": found, "page": page})


@require_POST
@expert_required
def mark_gateway(request: HttpRequest, pk: int) -> HttpResponse:
    game = get_object_or_404(Game.catalogued(), pk=pk, merged_into=None)
    save(lambda tables: tables.with_gateway(game.pk, "mark" in request.POST), request.user.pk)
    return redirect("scoring_gateways")


@require_safe
@expert_required
def history(request: HttpRequest) -> HttpResponse:
    changes = Change.objects.select_related("author").defer("before")
    page = paginate(request, changes, PAGE_SIZE)
    return render(request, "scoring/history.html", {"page": page})
