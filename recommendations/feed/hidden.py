"""Games kept out of sight, and the buttons that put them there or bring them back."""

from collections.abc import Iterable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.views.decorators.http import require_POST, require_safe

from bgrec.shared.errors import Refused
from bgrec.shared.limits import VOTES, limited
from bgrec.shared.pages import from_htmx, paginate, url_format, way_back
from recommendations.choices import pardons_of, set_pardon
from recommendations.feed.effects import hidden_by
from recommendations.feed.wording import ban_causes
from recommendations.live import live_model
from recommendations.people import advice_for
from votes.access import game_or_404
from votes.cards import Choices, cards_for
from votes.shelves.shelving import Marks, Shelf, mark, shelf_of
from votes.voting import voter_of

DISMISSALS = {"known": "Already know it", "not_interested": "Not interested"}
TABS = {
    "vote": "Hidden by that vote",
    "banned": "Hidden by your votes",
    "pardoned": "Shown anyway",
    "not_interested": "Not interested",
    "known": "Already known",
}


@require_safe
def hidden(request: HttpRequest) -> HttpResponse:
    voter, shelf = voter_of(request), shelf_of(request.user)
    advice = advice_for(live_model(), voter)
    causes = ban_causes(advice, voter)
    asked = [game for game in voter.opinions() if str(game) == request.GET.get("vote")]
    groups = {
        "vote": hidden_by(advice, voter, asked[0]) if asked else [],
        "banned": list(causes),
        "pardoned": pardons_of(voter),
    }
    groups |= {name: shelf.having(name)[::-1] for name in ("not_interested", "known")}
    shown = request.GET.get("show", "")
    if shown not in groups:
        shown = next((name for name, games in groups.items() if games), "banned")
    page = paginate(request, groups[shown])
    if shown in DISMISSALS:
        url = url_format("dismiss")
        choices = {game: Choices(url.format(game), (("undo", "Bring it back"),)) for game in page}
    else:
        url = url_format("pardon")
        choices = {game: pardon_choices(url.format(game), shown == "pardoned") for game in page}
    context = {
        "tabs": [(name, TABS[name], len(games)) for name, games in groups.items() if games],
        "shown": shown,
        "page": page,
        "cards": cards_for(page, voter, notes=causes, choices=choices),
    }
    return render(request, "feed/hidden.html", context)


@require_POST
@limited(VOTES)
def pardon(request: HttpRequest, game_id: int) -> HttpResponse:
    game, pardoned = game_or_404(request, game_id), _choice(request, ["show", "undo"]) == "show"
    try:
        set_pardon(voter_of(request), game.pk, pardoned)
    except Refused as refusal:
        return _answer(request, game.name, Choices(request.path, said=str(refusal)))
    return _answer(request, game.name, pardon_choices(request.path, pardoned))


@login_required
@require_POST
@limited(VOTES)
def dismiss(request: HttpRequest, game_id: int) -> HttpResponse:
    game, choice = game_or_404(request, game_id), _choice(request, [*DISMISSALS, "undo"])
    marks = mark(request.user, game.pk, **{name: name == choice for name in DISMISSALS})
    return _answer(request, game.name, _dismissal(request.path, marks))


def pardon_choices(url: str, pardoned: bool) -> Choices:
    if pardoned:
        return Choices(url, (("undo", "Hide it again"),), "Shown anyway.")
    return Choices(url, (("show", "Show it anyway"),))


def dismissals(shelf: Shelf, games: Iterable[int]) -> dict[int, Choices]:
    url = url_format("dismiss")
    return {game: _dismissal(url.format(game), shelf.of(game)) for game in games}


def _dismissal(url: str, marks: Marks) -> Choices:
    if marks.known or marks.not_interested:
        return Choices(url, (("undo", "Undo"),), "Left out from now on.", dims=True)
    # "Not interested" would take it off the wishlist, and undoing that would not put it back.
    return Choices(url, said="On your wishlist.") if marks.wishlist else Choices(url, tuple(DISMISSALS.items()))


def _choice(request: HttpRequest, offered: list[str]) -> str:
    if (choice := request.POST.get("choice", "")) not in offered:
        raise BadRequest(f"The choice is one of: {', '.join(offered)}.")
    return choice


def _answer(request: HttpRequest, name: str, choices: Choices) -> HttpResponse:
    buttons = render_to_string("components/choices.html", {"choices": choices}, request)
    if from_htmx(request):
        return HttpResponse(buttons)
    if choices.said:
        # The card may be gone from the next page, so its undo travels in a message.
        messages.info(request, format_html("{}{}", name, buttons))
    return redirect(way_back(request))
