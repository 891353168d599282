from collections.abc import Iterable

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from bgrec.api.inputs import Body, InvitationInput
from bgrec.api.operations import Endpoint, operation
from bgrec.api.paging import Listing, page_of
from bgrec.api.shapes import InvitationSerializer, NotedGameSerializer, Row, invitation_row, noted_rows
from bgrec.shared.limits import JOINS
from recommendations.friends.circle import Circle
from recommendations.live import live_model
from recommendations.people import advice_for
from votes.friends import befriending
from votes.friends.models import Friendship


class SharingInput(Body):
    shares_votes = serializers.BooleanField(help_text="Whether this friend may see your votes.")


class ComparisonSerializer(serializers.Serializer):
    percent = serializers.IntegerField(allow_null=True, help_text="How alike you are. Strangers are about 50.")
    shared = serializers.IntegerField(help_text="Games that you have both voted on.")
    agreed = serializers.IntegerField(help_text="Those of them on which you agree.")


class FriendshipSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    friend = serializers.CharField()
    shares_votes = serializers.BooleanField(help_text="Whether they may see your votes.")
    shared_back = serializers.BooleanField(help_text="Whether you may see theirs.")
    comparison = ComparisonSerializer(allow_null=True, help_text="Null unless they share some votes.")


class FriendRequestSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    sender = serializers.CharField()
    recipient = serializers.CharField()
    sent_at = serializers.DateTimeField()


class AskedSerializer(serializers.Serializer):
    request = FriendRequestSerializer(allow_null=True, help_text="Null if you are now friends.")


class FriendsGamesSerializer(serializers.Serializer):
    favourites = NotedGameSerializer(many=True)
    same_designers = NotedGameSerializer(many=True)


class FriendsEndpoint(Endpoint):
    def circle(self) -> Circle:
        return Circle(self.member, advice_for(live_model(), self.voter))

    def friendship(self, friendship_id: int) -> Friendship:
        return get_object_or_404(befriending.friendships_of(self.member), pk=friendship_id)


class Friends(FriendsEndpoint):
    @operation(page_of(FriendshipSerializer))
    def get(self) -> Listing:
        """List your friends, and how close their taste is to yours."""
        return Listing.of(befriending.friendships_of(self.member), self._compared)

    def _compared(self, page: Iterable[Friendship]) -> list[Row]:
        found = self.circle().comparisons(each.friend_id for each in page)
        return [vars(each) | {"friend": each.friend, "comparison": found.get(each.friend_id)} for each in page]


class Friend(FriendsEndpoint):
    @operation(body=SharingInput)
    def put(self, body: Row, friendship_id: int) -> None:
        """Share your votes with a friend, or stop."""
        befriending.share_votes(self.friendship(friendship_id), body["shares_votes"])

    @operation()
    def delete(self, friendship_id: int) -> None:
        """End a friendship."""
        befriending.unfriend(self.friendship(friendship_id))


class FriendsGames(FriendsEndpoint):
    @operation(FriendsGamesSerializer)
    def get(self) -> Row:
        """List games that your friends like, and others by the same designers."""
        circle = self.circle()
        return {
            "favourites": noted_rows(circle.favourites().items()),
            "same_designers": noted_rows(circle.same_designers().items()),
        }


class FriendLink(Endpoint):
    @operation(InvitationSerializer)
    def get(self) -> Row:
        """Read the link with which others can ask to be your friend."""
        return invitation_row(self.request, "friend_link", befriending.link_of(self.member).token)

    @operation(InvitationSerializer)
    def post(self) -> Row:
        """Replace your link."""
        return invitation_row(self.request, "friend_link", befriending.renew_link(self.member).token)


class FriendRequests(Endpoint):
    @operation(page_of(FriendRequestSerializer))
    def get(self) -> Listing:
        """List the requests that you have sent or received."""
        return Listing.of(befriending.requests_of(self.member))

    @operation(AskedSerializer, body=InvitationInput, limit=JOINS)
    def post(self, body: Row) -> Row:
        """Ask the owner of a link to be your friend."""
        link = get_object_or_404(befriending.usable_links(), token=body["token"])
        return {"request": befriending.ask(self.member, link)}


class FriendRequest(Endpoint):
    @operation()
    def post(self, request_id: int) -> None:
        """Accept a request."""
        befriending.accept(self.member, get_object_or_404(befriending.requests_of(self.member), pk=request_id))

    @operation()
    def delete(self, request_id: int) -> None:
        """Decline or withdraw a request."""
        get_object_or_404(befriending.requests_of(self.member), pk=request_id).delete()
