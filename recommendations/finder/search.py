"""Looking things up by name: titles, and tags with their games. Bans hide nothing here."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.html import format_html, format_html_join
from django.views.decorators.http import require_safe

from bgrec.shared.pages import CARDS_A_PAGE, paginate, url_format
from games.labels import year_label
from games.models import Tag
from games.search import search_tags, search_titles
from games.summaries import summaries
from recommendations.engine.selection import count_games, select
from recommendations.finder.scoring import live_scoring
from recommendations.live import live_model
from votes.cards import cards_for
from votes.voting import voter_of

SUGGESTIONS = 8
MOST_FOUND = 10 * CARDS_A_PAGE
# One letter matches thousands of names.
SHORTEST_TAG_QUERY = 2


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("q", "").strip()
    page = paginate(request, search_titles(text, MOST_FOUND))
    context = {"query": text, "page": page, "cards": cards_for(page, voter_of(request)), "tags": _tags(text)}
    return render(request, "finder/search.html", context)


@require_safe
def suggest(request: HttpRequest) -> HttpResponse:
    """The list under the search box of every page."""
    ids, url = search_titles(request.GET.get("q", ""), SUGGESTIONS), url_format("game")
    rows = ((url.format(game.id), game.name, year_label(game.year)) for game in summaries(ids).values())
    items = format_html_join("", '<li><a href="{}">{} <small>{}</small></a></li>', rows)
    return HttpResponse(items and format_html("<ul>{}</ul>", items))


@require_safe
def suggest_tags(request: HttpRequest) -> HttpResponse:
    """Options for a picker's datalist. Each picker sends its text under its own name."""
    text = str(next(iter(request.GET.values()), "")).strip()
    rows = ((tag.name, tag.get_kind_display()) for tag in _tags(text))
    return HttpResponse(format_html_join("", '<option value="{}">{}</option>', rows))


@require_safe
def tag_page(request: HttpRequest, pk: int) -> HttpResponse:
    tag, catalogue = get_object_or_404(Tag, pk=pk), live_model().catalogue
    scoring, tagged = live_scoring(catalogue), catalogue.tagged([pk]) & catalogue.facts.listed
    games, expansions = tagged & catalogue.base_games, tagged & ~catalogue.base_games
    counts = [count_games(catalogue, each, all_editions=True) for each in (games, expansions)]
    of_expansions = bool(counts[1]) and ("expansions" in request.GET or not counts[0])
    page = paginate(request, range(counts[of_expansions]))
    matches = select(
        catalogue,
        scoring.acclaim,
        expansions if of_expansions else games,
        CARDS_A_PAGE,
        start=(page.number - 1) * CARDS_A_PAGE,
        all_editions=True,
        explain=False,
    )
    context = {
        "tag": tag,
        "meaning": scoring.tables.tag(pk).meaning,
        "counts": counts,
        "of_expansions": of_expansions,
        "page": page,
        "cards": cards_for((match.game_id for match in matches), voter_of(request)),
    }
    return render(request, "finder/tag.html", context)


def _tags(text: str) -> list[Tag]:
    return search_tags(text, limit=SUGGESTIONS) if len(text) >= SHORTEST_TAG_QUERY else []
