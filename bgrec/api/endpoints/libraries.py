from http import HTTPStatus

from django.db.models import Count, Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from bgrec.api.inputs import InvitationInput
from bgrec.api.operations import Endpoint, operation
from bgrec.api.paging import Listing, page_of
from bgrec.api.shapes import InvitationSerializer, NotedGamePage, Row, invitation_row, noted_rows
from bgrec.shared.limits import JOINS
from games.libraries.access import libraries_kept_by, libraries_visible_to
from games.libraries.keeping import renew_invitation
from games.libraries.models import Library
from recommendations.libraries.buying import what_to_buy
from recommendations.live import live_model


class LibrarySerializer(serializers.Serializer):
    slug = serializers.CharField()
    name = serializers.CharField()
    is_public = serializers.BooleanField()
    games = serializers.IntegerField(help_text="How many different ones it holds.")
    you_keep = serializers.BooleanField()
    you_belong = serializers.BooleanField()


class MemberSerializer(serializers.Serializer):
    username = serializers.CharField()


class LibraryEndpoint(Endpoint):
    def kept(self, slug: str) -> Library:
        return get_object_or_404(libraries_kept_by(self.member), slug=slug)

    def described(self) -> QuerySet[Library]:
        return libraries_visible_to(self.member).annotate(
            games=Count("copies__game", distinct=True),
            you_keep=Exists(libraries_kept_by(self.member).filter(pk=OuterRef("pk"))),
            you_belong=Exists(self.member.libraries.filter(pk=OuterRef("pk"))),
        )


class Libraries(LibraryEndpoint):
    @operation(page_of(LibrarySerializer))
    def get(self) -> Listing:
        """List the libraries that you may see.

        To search one, give its slug to the finder or the feed.
        """
        return Listing.of(self.described().order_by("name"))


class OneLibrary(LibraryEndpoint):
    @operation(LibrarySerializer)
    def get(self, slug: str) -> Library:
        """Read a library."""
        return get_object_or_404(self.described(), slug=slug)


class Memberships(LibraryEndpoint):
    @operation(LibrarySerializer, body=InvitationInput, status=HTTPStatus.CREATED, limit=JOINS)
    def post(self, body: Row) -> Library:
        """Join a library by invitation."""
        library = get_object_or_404(Library, invitation=body["token"])
        library.members.add(self.member)
        return self.described().get(pk=library.pk)


class Membership(Endpoint):
    @operation()
    def delete(self, slug: str) -> None:
        """Leave a library."""
        get_object_or_404(self.member.libraries, slug=slug).members.remove(self.member)


class Members(LibraryEndpoint):
    @operation(page_of(MemberSerializer))
    def get(self, slug: str) -> Listing:
        """Keepers: list the members."""
        return Listing.of(self.kept(slug).members.order_by("username"))


class OneMember(LibraryEndpoint):
    @operation()
    def delete(self, slug: str, username: str) -> None:
        """Keepers: remove a member."""
        members = self.kept(slug).members
        members.remove(get_object_or_404(members, username=username))


class LibraryInvitation(LibraryEndpoint):
    @operation(InvitationSerializer)
    def get(self, slug: str) -> Row:
        """Keepers: read the invitation."""
        return invitation_row(self.request, "library_invitation", self.kept(slug).invitation)

    @operation(InvitationSerializer)
    def post(self, slug: str) -> Row:
        """Keepers: replace the invitation.

        The old one stops working. Members stay.
        """
        renew_invitation(library := self.kept(slug))
        return invitation_row(self.request, "library_invitation", library.invitation)


class Purchases(LibraryEndpoint):
    @operation(NotedGamePage)
    def get(self, slug: str) -> Listing:
        """Keepers: list what to buy next, and why."""
        return Listing.of(list(what_to_buy(live_model(), self.kept(slug)).games.items()), noted_rows)
