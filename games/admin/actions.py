from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.db.models import Count, F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from bgrec.shared.errors import Refused
from bgrec.shared.pages import telling
from games import curation
from games.admin.pickers import label
from games.bgg.refreshing import start_refresh
from games.merging import merge_games, references
from games.models import Game

MAX_TOGETHER = 50


@admin.action(description="Retire selected games", permissions=["change"])
def retire(model_admin: Any, request: HttpRequest, games: QuerySet[Game]) -> None:
    messages.success(request, f"Retired: {curation.set_status(games, Game.Status.RETIRED):,}.")


@admin.action(description="List selected games again", permissions=["change"])
def relist(model_admin: Any, request: HttpRequest, games: QuerySet[Game]) -> None:
    messages.success(request, f"Listed again: {curation.set_status(games, Game.Status.LISTED):,}.")


@admin.action(description="Merge selected duplicates", permissions=["change"])
def merge(model_admin: Any, request: HttpRequest, games: QuerySet[Game]) -> HttpResponse | None:
    return _choose_one(model_admin, request, games, "merge", merge_games, "Merged into")


@admin.action(description="Mark selected games as editions of one", permissions=["change"])
def mark_editions(model_admin: Any, request: HttpRequest, games: QuerySet[Game]) -> HttpResponse | None:
    return _choose_one(model_admin, request, games, "mark_editions", curation.mark_editions, "Marked as an edition of")


@admin.action(description="Refresh selected games from BGG", permissions=["change"])
def refresh(model_admin: Any, request: HttpRequest, games: QuerySet[Game]) -> None:
    bgg_ids = [bgg_id for bgg_id in games.filter(merged_into=None).values_list("bgg_id", flat=True) if bgg_id]
    with telling(request):
        messages.success(request, f"{start_refresh(bgg_ids)} has started. Follow it under Catalogue refreshes.")


def _choose_one(
    model_admin: Any,
    request: HttpRequest,
    selected: QuerySet[Game],
    action: str,
    apply: Callable[[Game, list[Game]], None],
    done: str,
) -> HttpResponse | None:
    """Ask which of the selected games is the main one, then apply the action to it and the others."""
    best_known_first = F("ratings_count").desc(nulls_last=True)
    games = list(selected.filter(merged_into=None).order_by(best_known_first, "pk")[: MAX_TOGETHER + 1])
    if not 2 <= len(games) <= MAX_TOGETHER:
        messages.error(request, f"Select from 2 to {MAX_TOGETHER} games that have not been merged.")
        return None
    chosen = next((game for game in games if str(game.pk) == request.POST.get("chosen")), None)
    if chosen is None:
        context = {
            **model_admin.admin_site.each_context(request),
            "title": "Which is the main game?",
            "opts": Game._meta,
            "action": action,
            "games": _with_uses(games),
        }
        return TemplateResponse(request, f"admin/games/{action}.html", context)
    others = [game for game in games if game != chosen]
    try:
        apply(chosen, others)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return None
    for game in others:
        model_admin.log_change(request, game, f"{done} {chosen} (game {chosen.pk}).")
    messages.success(request, f"{done} {label(chosen)}: {', '.join(map(label, others))}.")
    return None


def _with_uses(games: list[Game]) -> list[tuple[Game, list[str]]]:
    """Each game with what other apps hold on it, such as "votes: 12"."""
    uses: dict[int, list[str]] = {game.pk: [] for game in games}
    for reference in references():
        meta = reference.model._meta
        if meta.app_label != Game._meta.app_label:
            rows = reference.model._base_manager.filter(**{f"{reference.name}__in": games}).order_by()
            for pk, count in rows.values_list(reference.attname).annotate(Count("pk")):
                uses[pk].append(f"{meta.verbose_name_plural}: {count:,}")
    return [(game, uses[game.pk]) for game in games]
