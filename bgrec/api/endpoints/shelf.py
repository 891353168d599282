from django import forms
from rest_framework import serializers

from bgrec.api.inputs import body_of, valid
from bgrec.api.operations import Endpoint, operation
from bgrec.api.paging import Listing, page_of
from bgrec.api.shapes import GameSerializer, Row
from bgrec.shared.limits import VOTES
from games.summaries import summaries
from recommendations.finder.fields import Word
from votes.access import game_or_404
from votes.shelves.forms import MarksForm
from votes.shelves.shelving import Marks, mark, marks_of, shelf_of


class ShelfForm(forms.Form):
    mark = Word("Only the games with this mark.", *Marks._fields)


class MarksSerializer(serializers.Serializer):
    owned = serializers.BooleanField()
    wishlist = serializers.BooleanField()
    plays = serializers.IntegerField()
    known = serializers.BooleanField()
    not_interested = serializers.BooleanField()


class ShelfEntrySerializer(MarksSerializer):
    game = GameSerializer()


class Shelf(Endpoint):
    @operation(page_of(ShelfEntrySerializer), query=ShelfForm)
    def get(self) -> Listing:
        """List what you own, wish for, have played, know or are not interested in, latest change first."""
        shelf, wanted = shelf_of(self.member), valid(ShelfForm(self.query)).cleaned_data["mark"]
        return Listing.of(
            (shelf.having(wanted) if wanted else list(shelf.marks))[::-1],
            lambda ids: [{"game": game, **shelf.of(pk)._asdict()} for pk, game in summaries(ids).items()],
        )


class ShelfMarks(Endpoint):
    @operation(MarksSerializer)
    def get(self, game_id: int) -> Marks:
        """Read your marks on a game."""
        return marks_of(self.member, game_or_404(self.request, game_id).pk)

    @operation(MarksSerializer, body=body_of(MarksForm, plays=serializers.IntegerField(required=False)), limit=VOTES)
    def patch(self, body: Row, game_id: int) -> Marks:
        """Change some of your marks on a game.

        A wish and a lack of interest each cancel the other.
        """
        return mark(self.member, game_or_404(self.request, game_id).pk, **body)
