from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from bgrec.shared.pages import url_format
from bgrec.shared.prepared import Prepared
from games.labels import year_label
from games.libraries.access import library_menu
from games.models import Game
from recommendations.engine.model import Model
from recommendations.feed.hidden import pardon_choices
from recommendations.feed.wording import ban_causes, predictions
from recommendations.game import details
from recommendations.game.alike import Alike
from recommendations.listing import reasons_of
from recommendations.live import live_model
from recommendations.people import advice_for
from votes.access import visible_or_404
from votes.cards import Ballot, cards_for, cover_for
from votes.friends.notes import friends_notes
from votes.shelves.shelving import marks_of
from votes.voting import Voter, voter_of

SIMILAR_SHOWN = 8

_GAME = Prepared(lambda pk: Game.objects.filter(pk=pk))


@require_safe
def game_page(request: HttpRequest, pk: int) -> HttpResponse:
    game = visible_or_404(request, _GAME.first(pk))
    if game.merged_into_id:
        return redirect("game", game.merged_into_id, permanent=True)
    voter, model = voter_of(request), live_model()
    opening, remainder = details.folded(game.description)
    context = {
        "opening": opening,
        "remainder": remainder,
        "game": game,
        "year": year_label(game.year),
        "cover": cover_for(game.name, game.image_url or game.thumbnail_url),
        "facts": details.facts_of(game),
        "tags": details.tags_of(game),
        "titles": details.titles_of(game),
        "player_poll": details.player_poll(game),
        "age_poll": details.age_poll(game),
        "ballot": Ballot(pk, game.name, url_format("vote").format(pk), voter.opinions().get(pk)),
        "marks": marks_of(request.user, pk),
        "friends_note": friends_notes(request.user, [pk]).get(pk),
    }
    # During a bulk import, the engine can be a moment behind the database.
    if pk < len(model.catalogue):
        context |= _from_the_engine(request, model, voter, pk)
    return render(request, "game/game.html", context)


def _from_the_engine(request: HttpRequest, model: Model, voter: Voter, pk: int) -> dict[str, object]:
    catalogue, advice = model.catalogue, advice_for(model, voter)
    libraries = library_menu(request.user)
    library = next((each for each in libraries if each.slug == request.GET.get("library")), None)
    alike = Alike(advice, pk, library)
    reasons = reasons_of(alike.similar(SIMILAR_SHOWN))
    fans = alike.fans_choice(besides=list(reasons))
    cards = cards_for([*reasons, *fans], voter, reasons=reasons)
    return {
        "relatives": details.links_to(alike.relatives(), catalogue),
        "prediction": predictions(advice, [pk]).get(pk),
        "ban": None if advice.unbanned[pk] else ban_causes(advice, voter)[pk],
        "pardon": pardon_choices(url_format("pardon").format(pk), pardoned=False),
        "described": alike.is_described,
        "libraries": libraries,
        "library": library,
        "similar": [card for card in cards if card.game_id in reasons],
        "fans": [card for card in cards if card.game_id not in reasons],
    }
