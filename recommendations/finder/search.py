"""Looking things up by name: titles, and tags with their games."""

from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html_join
from django.views.decorators.http import require_safe

from games.search import search_tags

SUGGESTIONS = 8
# One letter matches thousands of names.
SHORTEST_TAG_QUERY = 2


@require_safe
def suggest_tags(request: HttpRequest) -> HttpResponse:
    """Options for a picker's datalist. Each picker sends its text under its own name."""
    text = str(next(iter(request.GET.values()), "")).strip()
    tags = search_tags(text, limit=SUGGESTIONS) if len(text) >= SHORTEST_TAG_QUERY else []
    rows = ((tag.name, tag.get_kind_display()) for tag in tags)
    return HttpResponse(format_html_join("", '<option value="{}">{}</option>', rows))
