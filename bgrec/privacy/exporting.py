"""All that the site keeps about a member."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.apps import apps
from django.db.models import Q

from bgrec.accounts.models import User
from bgrec.shared.exports import write_table
from games.models import Game
from votes.shelves.shelving import Marks, shelf_of
from votes.voting import DOWN, UP, Member, Opinion


class Section(NamedTuple):
    model: str
    owner: str  # the lookup that leads from a row to its member
    columns: tuple[str, ...]


def _game(field: str = "game") -> tuple[str, ...]:
    return f"{field}__id", f"{field}__bgg_id", f"{field}__name"


_NUMBERS = ("year", "min_players", "max_players", "min_minutes", "max_minutes", "min_age")

SECTIONS = {
    "email_addresses": Section("account.EmailAddress", "user", ("email", "verified", "primary")),
    "groups": Section("accounts.User_groups", "user", ("group__name",)),
    "permissions": Section("accounts.User_user_permissions", "user", ("permission__name",)),
    "tokens": Section("api.Token", "user", ("name", "created_at", "used_on")),
    "votes": Section("votes.Vote", "user", (*_game(), "thumb", "rating", "cast_at")),
    "shelf": Section("shelves.ShelfEntry", "user", (*_game(), *Marks._fields, "changed_at")),
    "unlisted_games": Section("libraries.Holder", "user", (*_game(), *(f"game__{n}" for n in (*_NUMBERS, "weight")))),
    "pardons": Section("recommendations.Pardon", "user", _game()),
    "threshold": Section("recommendations.Threshold", "user", ("votes",)),
    "imports": Section("imports.Import", "user", ("id", "name", "bgg_username", "created_at", "state", "undone")),
    "import_rows": Section(
        "imports.Row", "job__user", ("job__id", "line", "title", "bgg_id", "says", "facts", "outcome", "game__id")
    ),
    "libraries": Section("libraries.Library_members", "user", ("library__name",)),
    "libraries_kept": Section("libraries.Library_keepers", "user", ("library__name",)),
    "friends": Section("friends.Friendship", "user", ("friend__username", "shares_votes")),
    "friend_requests_sent": Section("friends.FriendRequest", "sender", ("recipient__username", "sent_at")),
    "friend_requests_received": Section("friends.FriendRequest", "recipient", ("sender__username", "sent_at")),
    "nights_hosted": Section(
        "nights.Night",
        "host",
        ("id", "title", "minutes", "source", "library__name", "mood", "phoneless", "chosen__name"),
    ),
    "nights_joined": Section("nights.Player", "user", ("night__id", "night__title", "night__host__username")),
    "expert": Section("expert_training.Expert", "user", ("name", "in_training")),
    "familiarities": Section("expert_training.Familiarity", "expert__user", (*_game(), "known", "said_at")),
    "pair_ratings": Section(
        "expert_training.PairRating", "expert__user", (*_game("enjoyed"), *_game("suggested"), "strength", "rated_at")
    ),
    "scoring_changes": Section("scoring.Change", "author", ("summary", "made_at")),
    "admin_actions": Section("admin.LogEntry", "user", ("action_time", "object_repr", "change_message")),
}
_ACCOUNT = ["username", "first_name", "last_name", "email", "date_joined", "last_login", "is_staff", "is_superuser"]

# The first two are as in BGG's own export, which tells the importer that ratings are out of 10.
_HEADER = [
    "objectid",
    "originalname",
    "rating",
    "thumb",
    *Marks._fields,
    "unlisted",
    *_NUMBERS,
    "avgweight",
    "itemtype",
]
_THUMBS = {UP: "up", DOWN: "down", None: ""}


def everything(member: User) -> dict[str, Any]:
    account = {name: getattr(member, name) for name in _ACCOUNT}
    return {"account": account} | {name: _rows(section, member) for name, section in SECTIONS.items()}


def write_collection(out: Any, member: User) -> None:
    """Votes and shelf as CSV, a row a game, in the form that a collection import reads."""
    write_table(out, _HEADER, _collection(member))


def _rows(section: Section, member: User) -> list[dict[str, Any]]:
    rows = apps.get_model(section.model)._base_manager.filter(**{section.owner: member}).order_by("pk")
    names = [column.replace("__", "_") for column in section.columns]
    return [dict(zip(names, row, strict=True)) for row in rows.values_list(*section.columns)]


def _collection(member: User) -> Iterator[list[object]]:
    opinions, shelf = Member(member).opinions(), shelf_of(member)
    theirs = Q(pk__in=member.votes.values("game")) | Q(pk__in=member.shelf.values("game"))
    games = Game.objects.filter(theirs).only("bgg_id", "name", "status", "weight", "is_expansion", *_NUMBERS)
    for game in games.order_by("name", "pk"):
        opinion = opinions.get(game.pk, Opinion())
        yield [
            *(game.bgg_id, game.name, opinion.rating, _THUMBS[opinion.thumb]),
            *map(int, shelf.of(game.pk)),
            int(game.status == Game.Status.UNLISTED),
            *(getattr(game, name) for name in _NUMBERS),
            *(game.weight, "expansion" if game.is_expansion else "standalone"),
        ]
