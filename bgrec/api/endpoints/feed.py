from rest_framework import serializers

from bgrec.api.inputs import body_of, valid
from bgrec.api.operations import Endpoint, operation
from bgrec.api.paging import Listing, page_of
from bgrec.api.shapes import (
    GamePage,
    MatchSerializer,
    NotedGamePage,
    PredictionSerializer,
    Row,
    game_rows,
    loosenings_field,
    match_rows,
    noted_rows,
)
from bgrec.shared.limits import VOTES
from recommendations.choices import pardons_of, set_pardon, set_threshold, threshold_of
from recommendations.feed.feeding import Feed
from recommendations.feed.forms import FeedForm, ThresholdForm
from recommendations.feed.welcome import still_to_ask
from recommendations.feed.wording import ban_causes, predicted
from recommendations.live import live_model
from recommendations.people import advice_for
from votes.access import game_or_404


class RecommendationSerializer(MatchSerializer):
    prediction = PredictionSerializer(allow_null=True)


class ThresholdSerializer(serializers.Serializer):
    rule = serializers.CharField(help_text="automatic, number or untested.")
    votes = serializers.IntegerField(allow_null=True, help_text="Under the rule `number`, how many.")


class YourFeed(Endpoint):
    @operation(page_of(RecommendationSerializer, loosenings=loosenings_field()), query=FeedForm)
    def get(self) -> Listing:
        """List your recommendations, best first.

        A vote changes the very next reply.
        """
        feed = Feed(live_model(), self.member, self.voter, self.query)
        valid(feed.form)

        def fetch(size: int, start: int) -> list[Row]:
            matches = feed.matches(size, start)
            games = [match.game_id for match in matches]
            return match_rows(matches, self.voter, feed.notes(matches), prediction=predicted(feed.advice, games))

        count = feed.count
        return Listing(count, fetch, {"loosenings": [] if count else feed.loosenings() or []})


class Welcome(Endpoint):
    @operation(GamePage)
    def get(self) -> Listing:
        """List well-known games of many kinds, for a newcomer's first votes."""
        return Listing.of(still_to_ask(live_model().catalogue, self.voter), game_rows)


class Threshold(Endpoint):
    @operation(ThresholdSerializer)
    def get(self) -> Row:
        """Read how many positive votes a game needs to enter your feed."""
        return self._current()

    @operation(ThresholdSerializer, body=body_of(ThresholdForm), limit=VOTES)
    def put(self, body: Row) -> Row:
        """Set how many positive votes a game needs to enter your feed."""
        set_threshold(self.voter, valid(ThresholdForm(body)).needed)
        return self._current()

    def _current(self) -> Row:
        said = ThresholdForm.showing(threshold_of(self.voter)).initial
        return {"rule": said["rule"], "votes": said["votes"] if said["rule"] == "number" else None}


class Hidden(Endpoint):
    @operation(NotedGamePage)
    def get(self) -> Listing:
        """List the games that your thumbs down hide, each with the cause."""
        causes = ban_causes(advice_for(live_model(), self.voter), self.voter)
        return Listing.of(list(causes.items()), noted_rows)


class Pardons(Endpoint):
    @operation(GamePage)
    def get(self) -> Listing:
        """List the games that you want to see despite any ban."""
        return Listing.of(sorted(pardons_of(self.voter)), game_rows)


class Pardon(Endpoint):
    @operation(limit=VOTES)
    def put(self, game_id: int) -> None:
        """Show a game despite any ban."""
        set_pardon(self.voter, game_or_404(self.request, game_id).pk, True)

    @operation(limit=VOTES)
    def delete(self, game_id: int) -> None:
        """Let bans hide a game again."""
        set_pardon(self.voter, game_or_404(self.request, game_id).pk, False)
