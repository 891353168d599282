"""Who may see which night. Fetch through these, so that anything else is a 404."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.libraries.access import Person
from recommendations.nights.models import Night, Player


def open_nights() -> QuerySet[Night]:
    """For looking up an invitation. A night ends on time, whenever its rows are swept away."""
    return Night.objects.filter(expires_at__gt=timezone.now()).select_related("host")


def seats_of(person: Person, guest_keys: Iterable[str] = ()) -> QuerySet[Player]:
    """The person's places at open nights: as a member, or as the guest who holds one of the keys."""
    theirs = Q(user=None, key__in=list(guest_keys))
    if person.is_authenticated:
        theirs |= Q(user=person.pk)
    seats = Player.objects.filter(theirs, night__expires_at__gt=timezone.now())
    return seats.select_related("user", "night__host", "night__library")
