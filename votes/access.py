from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from games.libraries.access import may_see
from games.models import Game


def game_or_404(request: HttpRequest, game_id: int) -> Game:
    """A game that this person may see, with its name loaded."""
    game = get_object_or_404(Game.objects.only("name", "status", "merged_into"), pk=game_id)
    if not may_see(request.user, game):
        raise Http404
    # A page that was open during a merge still names the duplicate.
    return game.merged_into or game
