from http import HTTPStatus

from django import forms
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from bgrec.api.endpoints.libraries import LibraryEndpoint
from bgrec.api.inputs import Id, body_of, changing, valid
from bgrec.api.operations import operation
from bgrec.api.paging import Listing, page_of
from bgrec.api.shapes import GameSerializer, Row
from games.libraries import keeping
from games.libraries.access import libraries_visible_to
from games.libraries.forms import CopyForm, UnlistedGameForm
from games.libraries.models import Copy
from games.libraries.unlisted import held_by
from games.models import Game
from recommendations.finder.fields import LONGEST_VALUE, Word

CopyInput, UnlistedGameInput = body_of(CopyForm), body_of(UnlistedGameForm)


class CopiesForm(forms.Form):
    only = Word("Only copies on loan, or only those of games that the catalogue lacks.", *keeping.VIEWS)
    title = forms.CharField(label="A title or a shelf location.", max_length=LONGEST_VALUE, required=False)


class CopySerializer(serializers.Serializer):
    id = serializers.IntegerField()
    game = GameSerializer()
    location = serializers.CharField(allow_blank=True)
    language = serializers.CharField(allow_blank=True)
    on_loan = serializers.BooleanField()
    added_at = serializers.DateTimeField()


CopyPage = page_of(CopySerializer)
NewCopyInput = type("NewCopyInput", (CopyInput,), {"game_id": Id()})


class Copies(LibraryEndpoint):
    @operation(CopyPage, query=CopiesForm)
    def get(self, slug: str) -> Listing:
        """List a library's copies, by title."""
        library = get_object_or_404(libraries_visible_to(self.member), slug=slug)
        asked = valid(CopiesForm(self.query)).cleaned_data
        return Listing.of(keeping.find_copies(library, asked["only"], asked["title"]))

    @operation(CopySerializer, body=NewCopyInput, status=HTTPStatus.CREATED)
    def post(self, body: Row, slug: str) -> Copy:
        """Keepers: add a copy of a game."""
        library = self.kept(slug)
        games = Game.objects.filter(status=Game.Status.LISTED) | held_by(library)
        copy = Copy(library=library, game=get_object_or_404(games, pk=body["game_id"]))
        return valid(CopyForm(body, instance=copy)).save()


class OneCopy(LibraryEndpoint):
    @operation(CopySerializer, body=CopyInput)
    def patch(self, body: Row, slug: str, copy_id: int) -> Copy:
        """Keepers: lend, take back or relabel a copy."""
        return changing(CopyForm, get_object_or_404(self.kept(slug).copies, pk=copy_id), body).save()

    @operation()
    def delete(self, slug: str, copy_id: int) -> None:
        """Keepers: remove a copy."""
        get_object_or_404(self.kept(slug).copies, pk=copy_id).delete()


class UnlistedGames(LibraryEndpoint):
    @operation(CopySerializer, body=UnlistedGameInput, status=HTTPStatus.CREATED)
    def post(self, body: Row, slug: str) -> Copy:
        """Keepers: add a copy of a game that the catalogue lacks."""
        library, game = self.kept(slug), Game(status=Game.Status.UNLISTED)
        return keeping.add_by_hand(library, valid(UnlistedGameForm(body, instance=game)).record())


class UnlistedGame(LibraryEndpoint):
    @operation(GameSerializer, body=UnlistedGameInput)
    def patch(self, body: Row, slug: str, game_id: int) -> Game:
        """Keepers: fill in a game that the catalogue lacks.

        Given a BGG id that the catalogue has, it becomes that game.
        """
        game = get_object_or_404(held_by(self.kept(slug)), pk=game_id)
        keeping.fill_in(game, changing(UnlistedGameForm, game, body).record())
        game.refresh_from_db()
        return game.merged_into or game
