"""More games like one or several, by the engine's likeness or on the person's own terms."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.search import search_titles
from recommendations.game.alike import MoreLike
from recommendations.game.details import dated_name
from recommendations.game.forms import IMPORTANCES, MOST_GAMES, LikenessForm
from recommendations.listing import page_of_matches, reasons_of
from recommendations.live import live_model
from recommendations.people import advice_for
from votes.cards import cards_for
from votes.voting import voter_of

TITLES_OFFERED = 6


@require_safe
def more_like(request: HttpRequest) -> HttpResponse:
    voter, model = voter_of(request), live_model()
    catalogue = model.catalogue
    form = LikenessForm(request.GET, catalogue, request.user)
    games, typed = form.games, request.GET.get("add", "").strip()
    found = search_titles(typed, TITLES_OFFERED) if typed else []
    context = {
        "form": form,
        "importances": IMPORTANCES,
        "typed": typed,
        "full": len(games) == MOST_GAMES,
        "kept": [(name, value) for name, values in _query(form, games).lists() for value in values],
        "chosen_games": [
            (catalogue.name(game), _query(form, [other for other in games if other != game]).urlencode())
            for game in games
        ],
        "offers": [
            (dated_name(catalogue, game), _query(form, [*games, game]).urlencode())
            for game in found
            if game not in games and game < len(catalogue)
        ],
    }
    if games:
        more = MoreLike(form, advice_for(model, voter))
        page, matches = page_of_matches(request, more)
        reasons = reasons_of(matches)
        cards = cards_for(reasons, voter, reasons=reasons, notes=form.notes(reasons))
        context |= {"page": page, "cards": cards, "loosenings": more.loosenings()}
    return render(request, "game/more.html", context)


def _query(form: LikenessForm, games: list[int]) -> QueryDict:
    """The same search, for other games."""
    query = form.query.copy()
    query.setlist("game", [str(game) for game in games])
    for passing in ("page", "add"):
        query.pop(passing, None)
    return query
