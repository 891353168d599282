"""Every write to a game night. Whoever calls the host's functions has checked `Player.is_host`."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from bgrec.shared.errors import Refused
from bgrec.shared.text import normalise
from bgrec.shared.tokens import new_token
from games.libraries.access import Person
from games.models import Game
from recommendations.nights.access import open_nights
from recommendations.nights.guests import voter_at
from recommendations.nights.models import MAX_PLAYERS, GuestVote, Night, Player
from recommendations.nights.pools import may_offer
from votes.voting import Opinion, cast

MAX_HOSTED = 50


@transaction.atomic
def open_night(host: Person, **settings: Any) -> Night:
    """The host takes the first seat."""
    if open_nights().filter(host=host.pk).count() >= MAX_HOSTED:
        raise Refused(f"You can host {MAX_HOSTED} game nights at once. End one first.")
    night = Night.objects.create(**settings | {"host_id": host.pk})
    night.players.create(user_id=host.pk)
    return night


def arrange(night: Night, **settings: Any) -> None:
    """The host changes any of NightForm's fields."""
    _change(night, **settings)


def draw_again(night: Night) -> None:
    """The host asks for another surprise."""
    _change(night, draw=F("draw") + 1)


def choose(night: Night, game_id: int | None) -> None:
    """The host settles on a game, or with None thinks again."""
    if game_id is not None and not may_offer(night, game_id):
        raise Refused("That game is not at hand for this night.")
    _change(night, chosen_id=game_id)


@transaction.atomic
def remove(player: Player) -> None:
    """The host sends someone away. The invitation changes, or they could walk straight back in."""
    leave(player)
    _change(player.night, invitation=new_token())


@transaction.atomic
def leave(player: Player) -> None:
    if player.is_host:
        raise Refused("The host cannot leave, but can end the night.")
    _change(player.night)
    player.delete()


@transaction.atomic
def join(night: Night, member: Person) -> Player:
    _change(night)
    if seat := night.players.filter(user=member.pk).first():
        return seat
    return _seat(night, user_id=member.pk)


@transaction.atomic
def join_as_guest(night: Night, name: str, opinions: Mapping[int, Opinion] | None = None) -> Player:
    """`opinions` are votes that they bring along. Give the player's `key` to them and to nobody else."""
    _change(night)
    name = " ".join(name.split())
    if not normalise(name):
        raise Refused("Give a name with a letter or a digit in it.")
    if normalise(name) in {normalise(str(player)) for player in night.players.select_related("user")}:
        raise Refused(f"Someone here is already called {name}. Add an initial.")
    player, opinions = _seat(night, guest_name=name), opinions or {}
    GuestVote.objects.bulk_create(
        GuestVote(player=player, game_id=game, thumb=opinions[game].thumb, rating=opinions[game].rating)
        for game in Game.objects.filter(pk__in=opinions).values_list("pk", flat=True)
    )
    return player


@transaction.atomic
def give_thumb(player: Player, game_id: int, thumb: int | None) -> Opinion | None:
    """None takes the vote back. A member's vote is an ordinary one, and outlasts the night."""
    if not may_offer(player.night, game_id, anywhere=True):
        raise Refused("There is no such game.")
    _change(player.night)
    if thumb is None:
        voter_at(player).retract(game_id)
        return None
    return cast(voter_at(player), game_id, thumb=thumb)


def delete_expired() -> None:
    Night.objects.filter(expires_at__lte=timezone.now()).delete()


def _seat(night: Night, **who: Any) -> Player:
    if night.players.count() >= MAX_PLAYERS:
        raise Refused(f"This table is full: it seats {MAX_PLAYERS}.")
    return night.players.create(**who)


def _change(night: Night, **fields: Any) -> None:
    """In a transaction this also locks the night, so that people who join at once take turns."""
    if not Night.objects.filter(pk=night.pk).update(revision=F("revision") + 1, **fields):
        raise Refused("This game night has ended.")
    night.refresh_from_db(fields=["revision", *fields])
