"""Making, reading and ending friendships. Fetch through these, so that anything else is a 404."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from bgrec.shared.errors import Refused
from bgrec.shared.tokens import new_token
from games.libraries.access import Person
from votes.friends.models import FriendLink, FriendRequest, Friendship
from votes.models import Vote

MAX_FRIENDS = 500
MAX_WAITING = 200


def link_of(member: Person) -> FriendLink:
    return FriendLink.objects.get_or_create(pk=member.pk)[0]


def usable_links() -> QuerySet[FriendLink]:
    return FriendLink.objects.filter(user__is_active=True).select_related("user")


def friendships_of(member: Person) -> QuerySet[Friendship]:
    """The member's own sides, by name. On each, `shared_back` says whether the friend shares their votes."""
    return (
        Friendship.objects.filter(user=member.pk, friend__is_active=True)
        .annotate(shared_back=Exists(_shared_with(member).filter(user=OuterRef("friend"))))
        .select_related("friend")
        .order_by("friend__username")
    )


def requests_of(member: Person) -> QuerySet[FriendRequest]:
    """Those sent and those received, oldest first."""
    return (
        FriendRequest.objects.filter(Q(sender=member.pk) | Q(recipient=member.pk))
        .filter(sender__is_active=True, recipient__is_active=True)
        .select_related("sender", "recipient")
        .order_by("pk")
    )


def votes_shared_with(member: Person) -> QuerySet[Vote]:
    """The one door to other people's votes. Nothing read through it is kept, so revoking works at once."""
    return Vote.objects.filter(user__in=_shared_with(member).values("user"))


def renew_link(member: Person) -> FriendLink:
    """The old link stops working. Friends and requests stay."""
    return FriendLink.objects.update_or_create(pk=member.pk, defaults={"token": new_token()})[0]


@transaction.atomic
def ask(member: Person, link: FriendLink) -> FriendRequest | None:
    """None if they are now friends: they were already, or each has asked the other."""
    if link.user_id == member.pk:
        raise Refused("That is your own link. Send it to a friend.")
    if Friendship.objects.filter(user=member.pk, friend=link.user_id).exists():
        return None
    if theirs := FriendRequest.objects.filter(sender=link.user_id, recipient=member.pk).first():
        accept(member, theirs)
        return None
    if FriendRequest.objects.filter(recipient=link.user_id).count() >= MAX_WAITING:
        raise Refused(f"{link.user} has too many requests waiting. Try again when they have answered some.")
    return FriendRequest.objects.get_or_create(sender_id=member.pk, recipient_id=link.user_id)[0]


@transaction.atomic
def accept(member: Person, request: FriendRequest) -> None:
    """Neither shares their votes yet."""
    if request.recipient_id != member.pk:
        raise Refused("Only the person who was asked can accept.")
    pair = request.sender_id, request.recipient_id
    if any(Friendship.objects.filter(user=each).count() >= MAX_FRIENDS for each in pair):
        raise Refused(f"A member can have {MAX_FRIENDS} friends, and one of you has that many.")
    sides = [Friendship(user_id=user, friend_id=friend) for user, friend in (pair, pair[::-1])]
    Friendship.objects.bulk_create(sides, ignore_conflicts=True)
    FriendRequest.objects.filter(sender__in=pair, recipient__in=pair).delete()


def share_votes(friendship: Friendship, shared: bool) -> None:
    friendship.shares_votes = shared
    Friendship.objects.filter(pk=friendship.pk).update(shares_votes=shared)


def unfriend(friendship: Friendship) -> None:
    pair = friendship.user_id, friendship.friend_id
    Friendship.objects.filter(user__in=pair, friend__in=pair).delete()


def _shared_with(member: Person) -> QuerySet[Friendship]:
    return Friendship.objects.filter(friend=member.pk, shares_votes=True, user__is_active=True)
