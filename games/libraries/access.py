"""Who may see and keep what. Fetch through these, so that anything else is a 404."""

from typing import Any, TypeAlias

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import Model, Q, QuerySet

from bgrec.shared.prepared import Prepared
from games.libraries.models import Holder, Library
from games.models import Game

Person: TypeAlias = AbstractBaseUser | AnonymousUser


def libraries_kept_by(person: Person) -> QuerySet[Library]:
    if _keeps_all(person):
        return Library.objects.all()
    return Library.objects.filter(_among(Library.keepers.through, person.pk))


def libraries_visible_to(person: Person) -> QuerySet[Library]:
    if _keeps_all(person):
        return Library.objects.all()
    if not person.is_authenticated:
        return Library.objects.filter(is_public=True)
    return _visible_to_member(person.pk)


def library_menu(person: Person) -> list[Library]:
    """The same, read quickly for the menus on busy pages."""
    if person.is_authenticated and not _keeps_all(person):
        return _MEMBERS_MENU.objects(person.pk)
    return list(libraries_visible_to(person))


def may_see(person: Person, game: Game) -> bool:
    """Needs `game.status`, and makes a query only for an unlisted game."""
    if game.status != Game.Status.UNLISTED or game.merged_into_id:
        return True
    held = Q(library__in=libraries_visible_to(person))
    if person.is_authenticated:
        held |= Q(user=person.pk)
    return Holder.objects.filter(held, game=game).exists()


def _keeps_all(person: Any) -> bool:
    """Staff who could make themselves a keeper in the admin."""
    return person.is_staff and person.has_perm("libraries.change_library")


def _visible_to_member(user_id: Any) -> QuerySet[Library]:
    belongs = _among(Library.members.through, user_id) | _among(Library.keepers.through, user_id)
    return Library.objects.filter(Q(is_public=True) | belongs)


_MEMBERS_MENU = Prepared(_visible_to_member)


def _among(people: type[Model], user_id: Any) -> Q:
    return Q(pk__in=people._default_manager.filter(user_id=user_id).values("library_id"))
