"""Who may see and keep what. Fetch through these, so that anything else is a 404."""

from typing import TypeAlias

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet

from games.libraries.models import Holder, Library
from games.models import Game

Person: TypeAlias = AbstractBaseUser | AnonymousUser


def libraries_kept_by(person: Person) -> QuerySet[Library]:
    """Staff who may change libraries in the admin keep them all."""
    if not person.is_authenticated:
        return Library.objects.none()
    if getattr(person, "is_staff", False) and person.has_perm("libraries.change_library"):  # type: ignore[attr-defined]
        return Library.objects.all()
    return Library.objects.filter(pk__in=Library.objects.filter(keepers=person.pk).values("pk"))


def libraries_visible_to(person: Person) -> QuerySet[Library]:
    public = Library.objects.filter(is_public=True)
    if not person.is_authenticated:
        return public
    joined = Library.objects.filter(pk__in=Library.objects.filter(members=person.pk).values("pk"))
    return public | joined | libraries_kept_by(person)


def may_see(person: Person, game: Game) -> bool:
    """Needs `game.status`, and makes a query only for an unlisted game."""
    if game.status != Game.Status.UNLISTED or game.merged_into_id:
        return True
    held = Q(library__in=libraries_visible_to(person))
    if person.is_authenticated:
        held |= Q(user=person.pk)
    return Holder.objects.filter(held, game=game).exists()
