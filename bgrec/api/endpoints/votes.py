from django.shortcuts import get_object_or_404
from rest_framework import serializers

from bgrec.api.inputs import Body
from bgrec.api.operations import Endpoint, operation
from bgrec.api.paging import Listing, page_of
from bgrec.api.shapes import GameSerializer, OpinionSerializer, Row, game_rows
from bgrec.shared.limits import VOTES
from recommendations.feed.effects import effect_of
from recommendations.live import live_model
from votes.access import game_or_404
from votes.models import Vote
from votes.voting import Opinion, cast


class VoteInput(Body):
    thumb = serializers.IntegerField(required=False, allow_null=True, help_text="1 is up, and -1 down.")
    rating = serializers.FloatField(required=False, allow_null=True, help_text="From 1 to 10.")


class VoteSerializer(OpinionSerializer):
    game = GameSerializer()
    cast_at = serializers.DateTimeField()


class EffectSerializer(serializers.Serializer):
    hidden = GameSerializer(many=True, help_text="By a thumb down: games that would be shown without it.")
    flagged = GameSerializer(many=True, help_text="By a thumb up: a few favourites of the game's fans.")


class Votes(Endpoint):
    @operation(page_of(VoteSerializer))
    def get(self) -> Listing:
        """List your votes, newest first."""
        return Listing.of(self.member.votes.prefetch_related("game").order_by("-cast_at", "-pk"))


class OneVote(Endpoint):
    @operation(VoteSerializer)
    def get(self, game_id: int) -> Vote:
        """Read your vote on a game."""
        return get_object_or_404(self.member.votes, game=game_or_404(self.request, game_id))

    @operation(OpinionSerializer, body=VoteInput, limit=VOTES)
    def put(self, body: Row, game_id: int) -> Opinion:
        """Vote with a thumb, a rating or both.

        A rating sets the thumb to match: 7 and up is up, 5 and under is down.
        A thumb keeps an earlier rating only if the two agree.
        """
        return cast(self.voter, game_or_404(self.request, game_id).pk, **body)

    @operation(limit=VOTES)
    def delete(self, game_id: int) -> None:
        """Take a vote back."""
        self.voter.retract(game_or_404(self.request, game_id).pk)


class VoteEffect(Endpoint):
    @operation(EffectSerializer)
    def get(self, game_id: int) -> Row:
        """See what your vote on a game has done."""
        effect = effect_of(live_model(), self.member, self.voter, game_or_404(self.request, game_id).pk)
        return {"hidden": game_rows(effect.hidden), "flagged": game_rows(each.game_id for each in effect.flagged)}
