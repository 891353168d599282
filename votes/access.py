from django.http import Http404, HttpRequest

from bgrec.shared.prepared import Prepared
from games.libraries.access import may_see
from games.models import Game

_NAMED = Prepared(lambda pk: Game.objects.filter(pk=pk).only("name", "status", "merged_into"))


def visible_or_404(request: HttpRequest, game: Game | None) -> Game:
    if not (game and may_see(request.user, game)):
        raise Http404
    return game


def game_or_404(request: HttpRequest, game_id: int) -> Game:
    """A game that this person may see, with its name loaded."""
    game = visible_or_404(request, _NAMED.first(game_id))
    # A page that was open during a merge still names the duplicate.
    return game.merged_into or game
