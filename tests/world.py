"""A small site with a row of every kind, in which every text that a file or a member can give is hostile."""

import csv
import io
from types import SimpleNamespace
from xml.sax.saxutils import escape

from allauth.account.models import EmailAddress
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group, Permission
from django.core.files.base import ContentFile

from bgrec.accounts.models import Invitation, User
from bgrec.api.tokens import issue
from expert_training import familiarity, ratings
from expert_training.models import Expert
from expert_training.scoring.editing import save
from expert_training.scoring.models import TagRow
from games.libraries.keeping import library_named
from games.libraries.unlisted import held_by
from games.models import CatalogueRefresh, CatalogueUpload, Game, Tag
from recommendations.choices import set_pardon, set_threshold
from recommendations.nights import hosting
from tests.games import files
from tests.recommendations.engine.planted import FAMILY, PARTY, SIZE, WAR, two_camps
from tests.recommendations.sites import plant_ratings, train
from tests.votes.imports.files import bring
from votes.friends import befriending
from votes.imports.reviewing import KEEP, choose
from votes.shelves.shelving import mark
from votes.voting import Member, cast

PASSWORD = "meeples all the way"
SHORT = "\"'><plant onplant=1>"
HOSTILE = f"</title></textarea>{SHORT}"
IMAGES = ["javascript:plant()", "data:text/html,<plant>", f"https://img.example/{SHORT}", " JavaScript:plant()"]
# These words stand only in what is one person's or one closed library's.
PRIVATE = {"owner": "Ownersecret", "library": "Clubsecret", "night": "Nightsecret"}


def make_world():
    world = SimpleNamespace()
    _catalogue(world)
    _people(world)
    _library(world)
    _owner(world)
    _night(world)
    _experts(world)
    _staff(world)
    train()
    return world


def table(*rows):
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()


def _item(number):
    image, camp = escape(IMAGES[number % len(IMAGES)]), (number - 1) // len(WAR)
    parts = [
        *(f"<{name}>{image}</{name}>" for name in ("image", "thumbnail")),
        f"<description>{escape(escape(HOSTILE))} camp{camp}</description>",
        *(files.tag(kind, f"{HOSTILE} {kind} {camp}") for kind in ("mechanic", "category", "designer")),
        files.alternate(f"{HOSTILE} Spiel {number}"),
        files.statistics(count=1000 - number),
    ]
    numbers = {"minplayers": 1, "maxplayers": 6, "minplaytime": 20, "maxplaytime": 40, "yearpublished": 2010}
    return files.item(number, f"{HOSTILE} Game {number}", *parts, **numbers)


def _catalogue(world):
    expansion = files.item(SIZE, f"{HOSTILE} More", files.link("expansion", 1, True), kind="boardgameexpansion")
    files.load_items(*map(_item, range(1, SIZE)), expansion)
    ids = dict(Game.objects.values_list("bgg_id", "pk"))
    world.war, world.party, world.family = ([ids[number] for number in kind] for kind in (WAR, PARTY, FAMILY))
    world.tag = Tag.objects.filter(kind="mechanic").first()
    plant_ratings(two_camps(40))


def _people(world):
    rights = {"staff": {"is_staff": True, "is_superuser": True}, "clerk": {"is_staff": True}}
    for role in ("member", "owner", "expert", "keeper", "staff", "clerk", "friend", "suitor"):
        user = User.objects.create_user(f"{SHORT}{role}", password=PASSWORD, **rights.get(role, {}))
        setattr(world, role, user)
        for game in world.war[:6]:
            cast(Member(user), game, rating=9)
        cast(Member(user), world.party[0], thumb=-1)
    for other in (world.friend, world.suitor):
        world.request = befriending.ask(other, befriending.link_of(world.owner))
    befriending.accept(world.owner, befriending.requests_of(world.friend).get())
    befriending.ask(world.owner, befriending.link_of(User.objects.create_user("idol")))
    befriending.share_votes(befriending.friendships_of(world.friend).get(), True)
    cast(Member(world.friend), world.war[7], thumb=1)
    world.friendship = befriending.friendships_of(world.owner).get()
    world.friend_link = befriending.link_of(world.friend).token


def _library(world):
    world.library = library = library_named(f"{HOSTILE} {PRIVATE['library']}")
    library.slug = "club"
    library.save()
    library.keepers.add(world.keeper)
    library.members.add(world.owner)
    rows = [("bgg id", "title", "location", "language"), *((n, "", HOSTILE, HOSTILE) for n in range(1, 50, 4))]
    bring(library, table(*rows))
    world.library_import = bring(library, table(*rows[:-1], (9001, f"{HOSTILE} {PRIVATE['library']}", "", "")))
    world.copy, world.library_game = library.copies.first(), held_by(library).get()
    world.cafe = library_named(f"{HOSTILE} Café", make_public=True)
    world.cafe.copies.create(game_id=world.war[0], location=HOSTILE)


def _owner(world):
    owner, secret = world.owner, f"{HOSTILE} {PRIVATE['owner']}"
    rows = [("title", "rating"), (f"={secret}", 8), (f"Unclear {secret}", 7), ("Refused", SHORT)]
    world.job = job = bring(owner, table(*rows))
    job.name = secret
    job.save(update_fields=["name"])
    kept, world.row, _ = job.rows.all()
    choose(job, {kept.pk: KEEP})
    world.unlisted = held_by(owner).get()
    mark(owner, world.family[0], owned=True, plays=3)
    set_pardon(Member(owner), world.party[1], True)
    set_threshold(Member(owner), 0)
    world.secret = issue(owner, f"{SHORT} {PRIVATE['owner']}")
    world.token = owner.tokens.get()
    EmailAddress.objects.create(user=owner, email="owner@example.org")


def _night(world):
    world.night = hosting.open_night(world.owner, title=f"{SHORT} {PRIVATE['night']}")
    world.guest = hosting.join_as_guest(world.night, f"{SHORT}guest")
    hosting.give_thumb(world.guest, world.war[0], 1)
    hosting.join(world.night, world.keeper)


def _experts(world):
    expert = Expert.objects.create(user=world.expert, name=HOSTILE)
    familiarity.mark(expert, dict.fromkeys(world.war[:4], True))
    ratings.answer(expert, ratings.Pair(*world.war[:2]), 0.8)
    world.change = save(lambda tables: tables.with_gateway(world.family[0], True), world.expert.pk)
    TagRow.objects.create(tag=world.tag, offered=True, meaning=HOSTILE)


def _staff(world):
    world.invitation = Invitation.objects.create(note=HOSTILE)
    world.owner.groups.add(Group.objects.create(name=HOSTILE))
    world.owner.user_permissions.add(Permission.objects.get(codename="view_tag"))
    failed = {"state": "failed", "error": HOSTILE}
    CatalogueUpload.objects.create(file=ContentFile(b"", "games.csv"), name=HOSTILE, outcome=HOSTILE, **failed)
    CatalogueRefresh.objects.create(bgg_ids=[1], problems=HOSTILE, **failed)
    LogEntry.objects.log_actions(world.staff.pk, [world.owner], CHANGE, HOSTILE)
