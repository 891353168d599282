from http import HTTPStatus

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from bgrec.api.inputs import Body, Id, InvitationInput, body_of, valid
from bgrec.api.operations import Endpoint, operation
from bgrec.api.paging import Listing, page_of
from bgrec.api.shapes import GameSerializer, InvitationSerializer, MatchSerializer, Row, invitation_row, match_rows
from bgrec.shared.limits import JOINS, VOTES
from recommendations.live import live_model
from recommendations.nights import hosting
from recommendations.nights.access import open_nights, seats_of
from recommendations.nights.forms import NightForm
from recommendations.nights.models import Night, Player
from recommendations.nights.picks import Evening
from votes.models import Vote

NightInput = body_of(NightForm)


class ChosenGameInput(Body):
    game_id = Id(allow_null=True, help_text="Null thinks again.")


class ThumbInput(Body):
    thumb = serializers.ChoiceField(Vote.Thumb.values, allow_null=True, help_text="Null takes the vote back.")


class NightSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    title = serializers.CharField(allow_blank=True)
    host = serializers.CharField()
    minutes = serializers.IntegerField()
    mood = serializers.ChoiceField(Night.Mood.values)
    source = serializers.ChoiceField(Night.Source.values)  # type: ignore[assignment]
    library = serializers.CharField(source="library.slug", allow_null=True)
    phoneless = serializers.IntegerField(help_text="Players who have taken no seat here.")
    chosen = GameSerializer(allow_null=True)
    revision = serializers.IntegerField(help_text="Rises with every change.")
    expires_at = serializers.DateTimeField()


class PlayerSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField(source="__str__")
    is_host = serializers.BooleanField()


class SeatSerializer(serializers.Serializer):
    night = NightSerializer()
    player_id = serializers.IntegerField(help_text="Yours.")
    players = PlayerSerializer(many=True)
    invitation = InvitationSerializer()


class SuitSerializer(serializers.Serializer):
    player = serializers.CharField()
    level = serializers.IntegerField(help_text="From 1 up: the higher, the better it suits them.")
    words = serializers.CharField()


class ParticularsSerializer(serializers.Serializer):
    owners = serializers.ListField(child=serializers.CharField())
    teachers = serializers.ListField(child=serializers.CharField())
    needs = serializers.CharField(allow_blank=True, help_text="An expansion, if this many players need one.")
    teaching_minutes = serializers.IntegerField()
    whereabouts = serializers.CharField(allow_blank=True)


class PickSerializer(MatchSerializer):
    suits = SuitSerializer(many=True)
    particulars = ParticularsSerializer()


class WayOutSerializer(serializers.Serializer):
    label = serializers.CharField()  # type: ignore[assignment]
    settings = serializers.DictField(help_text="For the host to send as a change of the night.")
    games = serializers.IntegerField(help_text="How many it would bring.")


class PicksSerializer(serializers.Serializer):
    results = PickSerializer(many=True)
    loosenings = WayOutSerializer(many=True, help_text="If nothing fits, the single steps that would help.")


class NightEndpoint(Endpoint):
    def seat(self, night_id: int) -> Player:
        return get_object_or_404(seats_of(self.member), night=night_id)

    def hosted(self, night_id: int) -> Night:
        return get_object_or_404(open_nights(), pk=night_id, host=self.member)

    def view_of(self, night_id: int) -> Row:
        seat = self.seat(night_id)
        return {
            "night": seat.night,
            "player_id": seat.pk,
            "players": seat.night.players.select_related("user"),
            "invitation": invitation_row(self.request, "night_invitation", seat.night.invitation),
        }


class Nights(NightEndpoint):
    @operation(page_of(NightSerializer))
    def get(self) -> Listing:
        """List the game nights where you have a seat, newest first."""
        seats = seats_of(self.member).select_related("night__chosen").order_by("-night")
        return Listing.of(seats, lambda page: [seat.night for seat in page])

    @operation(SeatSerializer, body=NightInput, status=HTTPStatus.CREATED)
    def post(self, body: Row) -> Row:
        """Host a game night."""
        form = valid(NightForm.changing(Night(host=self.member), body))
        return self.view_of(hosting.open_night(self.member, **form.cleaned_data).pk)


class Seats(NightEndpoint):
    @operation(SeatSerializer, body=InvitationInput, status=HTTPStatus.CREATED, limit=JOINS)
    def post(self, body: Row) -> Row:
        """Join a game night by invitation."""
        night = get_object_or_404(open_nights(), invitation=body["token"])
        return self.view_of(hosting.join(night, self.member).night_id)


class OneNight(NightEndpoint):
    @operation(SeatSerializer)
    def get(self, night_id: int) -> Row:
        """Read a night, its players and its invitation."""
        return self.view_of(night_id)

    @operation(SeatSerializer, body=NightInput)
    def patch(self, body: Row, night_id: int) -> Row:
        """Hosts: change some of the night's settings."""
        night = self.hosted(night_id)
        hosting.arrange(night, **valid(NightForm.changing(night, body)).cleaned_data)
        return self.view_of(night_id)

    @operation()
    def delete(self, night_id: int) -> None:
        """Hosts: end the night."""
        self.hosted(night_id).delete()


class Picks(NightEndpoint):
    @operation(PicksSerializer)
    def get(self, night_id: int) -> Row:
        """List the games that suit the whole table, best first."""
        evening = Evening(self.seat(night_id).night, live_model())
        picks = {pick.match.game_id: pick for pick in evening.picks()}
        results = match_rows(
            [pick.match for pick in picks.values()],
            self.voter,
            {},
            suits={game: pick.suits for game, pick in picks.items()},
            particulars={game: pick.particulars for game, pick in picks.items()},
        )
        return {"results": results, "loosenings": [] if picks else evening.loosenings()}


class Choice(NightEndpoint):
    @operation(body=ChosenGameInput)
    def put(self, body: Row, night_id: int) -> None:
        """Hosts: settle on a game."""
        hosting.choose(self.hosted(night_id), body["game_id"])


class Draw(NightEndpoint):
    @operation()
    def post(self, night_id: int) -> None:
        """Hosts: ask for another surprise."""
        hosting.draw_again(self.hosted(night_id))


class Thumb(NightEndpoint):
    @operation(body=ThumbInput, limit=VOTES)
    def put(self, body: Row, night_id: int, game_id: int) -> None:
        """Vote at the table.

        It is an ordinary vote, but the other players' pages follow it at once.
        """
        hosting.give_thumb(self.seat(night_id), game_id, body["thumb"])


class OnePlayer(NightEndpoint):
    @operation()
    def delete(self, night_id: int, player_id: int) -> None:
        """Leave a night or, as its host, send someone away.

        Sending someone away also replaces the invitation.
        """
        seat = self.seat(night_id)
        if player_id == seat.pk:
            hosting.leave(seat)
        else:
            hosting.remove(get_object_or_404(self.hosted(night_id).players, pk=player_id))
