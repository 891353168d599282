"""Who may use each route. A new route must be declared here."""

from copy import deepcopy
from dataclasses import dataclass, field, replace

from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from bgrec.accounts.links import password_reset_path
from games.models import Game

# The owner has a shelf, friends and a night, and belongs to the closed library.
# The keeper sits at that night. The clerk is staff with no permissions.
ROLES = ("visitor", "member", "owner", "expert", "keeper", "clerk", "staff")
ANYONE, NOBODY = frozenset(ROLES), frozenset()
MEMBERS = ANYONE - {"visitor"}
OWNER, EXPERT, STAFF = frozenset({"owner"}), frozenset({"expert"}), frozenset({"staff"})
KEEPERS, PLAYERS, ADMIN = STAFF | {"keeper"}, OWNER | {"keeper"}, STAFF | {"clerk"}
READERS = KEEPERS | OWNER
EXPANDS = {"app_label": "games", "model_name": "game", "field_name": "expands"}


@dataclass(frozen=True)
class Rule:
    who: frozenset
    args: tuple = ()
    query: dict = field(default_factory=dict)
    data: dict = field(default_factory=dict)  # what a write sends
    writers: frozenset | None = None
    at_most: bool = False  # Some of `who` may be turned away too.

    def allowed(self, method):
        return self.who if method == "GET" or self.writers is None else self.writers

    def url(self, name):
        return reverse(name, args=self.args, query=self.query)


def routes(patterns=None, namespace="", prefix=""):
    """By name, or by pattern if it has none, every route's view."""
    found = {}
    for each in get_resolver().url_patterns if patterns is None else patterns:
        path = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            found |= routes(each.url_patterns, f"{each.namespace}:" if each.namespace else namespace, path)
        else:
            found[namespace + each.name if each.name else path] = each.callback
    return found


def rules(world):
    """By route name, a list of rules."""
    declared = _accounts(world) | _pages(world) | _api(world) | _admin(world)
    return {name: rule if isinstance(rule, list) else [rule] for name, rule in declared.items()}


def unnamed_routes():
    """Their patterns. Django's admin only redirects from its own, after asking for staff."""
    metas = (model._meta for model in admin.site._registry)
    redirects = {f"admin/{meta.app_label}/{meta.model_name}/<path:object_id>/" for meta in metas}
    # The last is at the address of account_reset_password, and is walked under that name.
    return {*redirects, "admin/(?P<url>.*)$", "accounts/password/reset/"}


def _each(names, rule):
    return dict.fromkeys(names.split(), rule)


def _for_a_game(world, who=ANYONE, **more):
    """Unlisted games are their holder's alone."""
    return [
        Rule(who, (world.war[0],), **more),
        Rule(who, (world.party[0],), **more),
        Rule(OWNER, (world.unlisted.pk,), **more),
        Rule(READERS, (world.library_game.pk,), **more),
    ]


def _for_an_import(world, **more):
    return [Rule(OWNER, (world.job.pk,), **more), Rule(KEEPERS, (world.library_import.pk,), **more)]


def _accounts(world):
    reset = tuple(password_reset_path(world.friend).split("/")[-2].split("-", 1))
    return {
        **_each("account_login account_logout account_signup account_inactive account_reset_password", Rule(ANYONE)),
        **_each("account_reset_password_done account_reset_password_from_key_done", Rule(ANYONE)),
        "account_email_verification_sent": Rule(ANYONE),
        **_each("account account_email account_change_password account_set_password", Rule(MEMBERS)),
        **_each("export_collection export_everything delete_account account_reauthenticate", Rule(MEMBERS)),
        # allauth has these whether or not codes are in use.
        **_each("account_confirm_login_code account_request_reauthentication_code", Rule(MEMBERS, at_most=True)),
        "account_confirm_reauthentication_code": Rule(MEMBERS, at_most=True),
        "account_confirm_email": Rule(ANYONE, ("wrong",), writers=NOBODY),
        "account_reset_password_from_key": Rule(ANYONE, reset),
        "first_staff": Rule(NOBODY, ("wrong",)),
        "invitation": [Rule(ANYONE, (world.invitation.token,)), Rule(NOBODY, ("wrong",))],
        "tokens": Rule(MEMBERS, data={"name": world.token.name[:20]}),
        "revoke_token": Rule(OWNER, (world.token.pk,)),
    }


def _pages(world):
    club, night, game = world.library.slug, world.night.pk, world.war[0]
    pair = {"enjoyed": world.war[0], "suggested": world.war[1]}
    tags = {"like": world.tag.name, "never": f"{world.tag.name}x"}
    return {
        **_each("healthz welcome welcome_progress hidden taste my_votes libraries nights", Rule(ANYONE)),
        **_each("finder feed", [Rule(ANYONE), Rule(ANYONE, query={"library": club, "players": 2, **tags})]),
        **_each("search suggest suggest_tags", [Rule(ANYONE, query={"q": q}) for q in ("plant", world.tag.name)]),
        "more_like": [Rule(ANYONE, query={"game": pk, "add": "plant"}) for pk in (game, world.unlisted.pk)],
        "tag": Rule(ANYONE, (world.tag.pk,)),
        "threshold": Rule(ANYONE, data={"rule": "untested"}),
        **_each("game effect", _for_a_game(world)),
        "vote": _for_a_game(world, data={"thumb": -1}),
        "pardon": _for_a_game(world, data={"choice": "show"}),
        "dismiss": _for_a_game(world, MEMBERS, data={"choice": "known"}),
        "shelve": _for_a_game(world, MEMBERS, data={"owned": "true"}),
        **_each("shelf imports friends renew_friend_link", Rule(MEMBERS)),
        **_each("import import_choices import_departures undo_import", _for_an_import(world)),
        "import_choice": Rule(OWNER, (world.job.pk, world.row.pk)),
        **_each("library library_poster", [Rule(READERS, (club,)), Rule(ANYONE, (world.cafe.slug,))]),
        **_each(
            "library_copies library_new_game library_members library_imports library_buy",
            [Rule(KEEPERS, (club,)), Rule(STAFF, (world.cafe.slug,))],
        ),
        **_each(
            "library_copy library_loan",
            [Rule(KEEPERS, (club, world.copy.pk)), Rule(NOBODY, (club, world.cafe.copies.get().pk))],
        ),
        "library_game": [Rule(KEEPERS, (club, world.library_game.pk)), Rule(NOBODY, (club, game))],
        "library_invitation": Rule(MEMBERS, (world.library.invitation,)),
        "leave_library": Rule(OWNER, (club,)),
        "friend_link": Rule(MEMBERS, (world.friend_link,)),
        "friend_request": Rule(OWNER, (world.request.pk,), data={"accept": 1}),
        "friendship": Rule(OWNER, (world.friendship.pk,), data={"remove": 1}),
        "night_invitation": Rule(ANYONE, (world.night.invitation,), data={"name": world.guest.guest_name}),
        **_each("night night_thumbs leave_night", Rule(PLAYERS, (night,))),
        "night_thumb": Rule(PLAYERS, (night, game), data={"thumb": 1}),
        **_each("night_settings night_draw end_night", Rule(OWNER, (night,))),
        "night_choice": Rule(OWNER, (night,), data={"game": game}),
        "remove_player": Rule(OWNER, (night, world.guest.pk)),
        **_each("expert_home expert_grid expert_pairs expert_games expert_answers", Rule(EXPERT)),
        "expert_choose": Rule(EXPERT, query={"enjoyed_title": "plant"}),
        "expert_pair": Rule(EXPERT, query=pair, data={**pair, "strength": 3}),
        **_each("scoring_tables scoring_tags scoring_gateways scoring_history", Rule(EXPERT, query={"name": "plant"})),
        "scoring_attribute": Rule(EXPERT, ("mechanic",)),
        "scoring_tag": Rule(EXPERT, (world.tag.pk,)),
        "scoring_go_back": Rule(EXPERT, (world.change.pk,)),
        "mark_gateway": Rule(EXPERT, (game,)),
        **_each("api_index api_docs api_schema", Rule(ANYONE)),
    }


def _api(world):
    club, night, game = world.library.slug, world.night.pk, world.war[0]
    pair = {"enjoyed": world.war[2], "suggested": world.war[3]}
    declared = {
        **_each("Account Games Finder Votes Shelf YourFeed Welcome Hidden Pardons Libraries", Rule(MEMBERS)),
        **_each("Friends FriendsGames FriendLink", Rule(MEMBERS)),
        "Tags": Rule(MEMBERS, query={"q": "plant"}),
        "MoreLikeThese": Rule(MEMBERS, query={"game": game}),
        "Threshold": Rule(MEMBERS, data={"rule": "untested"}),
        **_each("OneGame SimilarGames VoteEffect Pardon", _for_a_game(world, MEMBERS)),
        "OneVote": _for_a_game(world, MEMBERS, data={"thumb": 1})[:3],
        "ShelfMarks": _for_a_game(world, MEMBERS, data={"owned": True}),
        "OneLibrary": [Rule(READERS, (club,)), Rule(MEMBERS, (world.cafe.slug,))],
        **_each("Members LibraryInvitation Purchases", [Rule(KEEPERS, (club,)), Rule(STAFF, (world.cafe.slug,))]),
        "OneMember": Rule(KEEPERS, (club, world.owner.username)),
        "Memberships": Rule(MEMBERS, data={"token": world.library.invitation}),
        "Membership": Rule(OWNER, (club,)),
        "Copies": [
            Rule(READERS, (club,), data={"game_id": game}, writers=KEEPERS),
            Rule(READERS, (club,), data={"game_id": world.unlisted.pk}, writers=NOBODY),
        ],
        "OneCopy": [
            Rule(KEEPERS, (club, world.copy.pk), data={"on_loan": True}),
            Rule(NOBODY, (club, world.cafe.copies.get().pk)),
        ],
        "UnlistedGames": Rule(KEEPERS, (club,), data={"name": "Home-made"}),
        "UnlistedGame": [Rule(KEEPERS, (club, world.library_game.pk)), Rule(NOBODY, (club, game))],
        "Imports": [
            Rule(MEMBERS, data={"text": "Heron"}),
            Rule(MEMBERS, data={"text": "Heron", "library": club}, writers=KEEPERS),
        ],
        **_each("OneImport ImportRows ImportUndo", _for_an_import(world)),
        "ImportChoices": _for_an_import(world, data={"choices": [{"row_id": world.row.pk, "action": "leave"}]}),
        "ImportDepartures": _for_an_import(world, data={"copy_ids": [world.copy.pk]}),
        "Friend": Rule(OWNER, (world.friendship.pk,), data={"shares_votes": True}),
        "FriendRequests": Rule(MEMBERS, data={"token": world.friend_link}),
        "FriendRequest": Rule(OWNER, (world.request.pk,)),
        "Nights": Rule(MEMBERS),
        "Seats": Rule(MEMBERS, data={"token": world.night.invitation}),
        "OneNight": Rule(PLAYERS, (night,), data={"minutes": 60}, writers=OWNER),
        "Picks": Rule(PLAYERS, (night,)),
        "Choice": Rule(OWNER, (night,), data={"game_id": game}),
        "Draw": Rule(OWNER, (night,)),
        "Thumb": Rule(PLAYERS, (night, game), data={"thumb": 1}),
        "OnePlayer": Rule(OWNER, (night, world.guest.pk)),
        "Grid": Rule(EXPERT, data={"shown": [game], "known": [game]}),
        **_each("KnownGames Question", Rule(EXPERT)),
        "Answers": Rule(EXPERT, data={**pair, "strength": 0.5}),
        "Answer": Rule(EXPERT, tuple(pair.values()), data={"strength": 0.5}),
    }
    return {f"api:{name}": rule for name, rule in declared.items()}


def _admin(world):
    game_type = ContentType.objects.get_for_model(Game).pk
    picking = {"app_label": "libraries", "model_name": "library", "field_name": "keepers"}
    declared = {
        **_each("index jsi18n password_change password_change_done", Rule(ADMIN)),
        **_each("login logout", Rule(ANYONE, at_most=True)),
        "app_list": Rule(STAFF, ("accounts",)),
        "autocomplete": Rule(STAFF, query=picking),
        "view_on_site": Rule(ADMIN, (game_type, world.war[0])),
        "auth_user_password_change": Rule(STAFF, (world.owner.pk,)),
        "games_game_choices": Rule(STAFF, query={"term": "plant", **EXPANDS}),
        "recommendations_build_train": Rule(STAFF),
    }
    for model in admin.site._registry:
        stem, row = (f"{model._meta.app_label}_{model._meta.model_name}", model._default_manager.order_by("pk")[0])
        declared[f"{stem}_changelist"] = Rule(STAFF)
        # Some kinds of row cannot be added, changed or deleted by anyone.
        declared[f"{stem}_add"] = limited = Rule(STAFF, at_most=True)
        declared |= _each(f"{stem}_change {stem}_history {stem}_delete", replace(limited, args=(row.pk,)))
    return {f"admin:{name}": rule for name, rule in declared.items()}


def methods(name, view):
    if name.startswith("api:"):
        return sorted({"GET", "POST", *view.cls().allowed_methods} - {"HEAD", "OPTIONS"})
    return ["GET", "POST"]


class Walker:
    """One person's browser. Whatever a request changes is taken back, so each finds the same site."""

    def __init__(self, world, role):
        self.client = Client(raise_request_exception=False)
        if role != "visitor":
            self.client.force_login(getattr(world, role))

    def ask(self, method, url, data, **options):
        """The response, with the statements that changed rows as `writes`."""
        client, writes = self.client, []
        if method == "GET":
            data = None
        elif url.startswith("/api/"):
            options["content_type"] = "application/json"

        def note(execute, sql, *rest):
            if sql.startswith(("INSERT", "UPDATE", "DELETE")):
                writes.append(sql)
            return execute(sql, *rest)

        cookies = deepcopy(client.cookies)
        with transaction.atomic(), connection.execute_wrapper(note):
            response = getattr(client, method.lower())(url, data, **options)
            transaction.set_rollback(True)
        client.cookies, response.writes = cookies, writes
        return response
