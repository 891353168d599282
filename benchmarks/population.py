"""Members, a library and game nights for the speed benchmark, added to the site that Django is set up for."""

from dataclasses import dataclass
from datetime import timedelta

import numpy as np
from django.conf import settings
from django.test import Client
from django.utils import timezone

from bgrec.accounts.models import User
from expert_training.familiarity import mark
from expert_training.models import Expert
from games.libraries.models import Copy, Library
from games.models import Game, Tag
from recommendations.engine.arrays import row
from recommendations.nights import hosting
from recommendations.nights.models import Night
from recommendations.training.crowd import read_crowd
from votes.models import Vote

MEMBERS, TABLE, LIBRARY = 240, 6, 2000
VETERAN_VOTES, VETERAN_DOWN = 2000, 500
EXPERT_KNOWS = 400

random = np.random.default_rng(0)


@dataclass(frozen=True)
class Population:
    """People are their session keys."""

    members: list[str]
    veteran: str
    staff: str
    nights: list[tuple[str, int]]  # with their hosts
    games: list[tuple[int, str]]  # the better known half, with their names
    tags: list[str]
    library: str


def populate() -> Population:
    """Members get the histories of random people from the rating sets."""
    if not Library.objects.exists():
        _create()
    members = list(User.objects.filter(username__startswith="member").order_by("pk"))
    sessions = {member.pk: _sign_in(member) for member in members}
    games = Game.objects.filter(ratings_count__isnull=False).order_by("-ratings_count")
    return Population(
        members=list(sessions.values()),
        veteran=_sign_in(User.objects.get(username="veteran")),
        staff=_sign_in(User.objects.get(username="staff")),
        nights=[(sessions[host], pk) for host, pk in Night.objects.values_list("host", "pk") if host in sessions],
        games=list(games.values_list("pk", "name")[: games.count() // 2]),
        tags=list(Tag.objects.filter(kind__in=["mechanic", "category"]).values_list("name", flat=True)),
        library=Library.objects.get().slug,
    )


def _create() -> None:
    joined = timezone.now() - timedelta(days=365)
    names = [*(f"member{number}" for number in range(MEMBERS)), "veteran", "staff"]
    users = [
        User(username=name, date_joined=joined, is_staff=name == "staff", is_superuser=name == "staff")
        for name in names
    ]
    *members, veteran, staff = User.objects.bulk_create(users)
    crowd = read_crowd(Game.objects.latest("pk").pk + 1).votes
    for member, person in zip([*members, staff], random.permutation(crowd.shape[0]), strict=False):
        _vote(member, *row(crowd, person))
    famous = Game.objects.filter(is_expansion=False, ratings_count__isnull=False).order_by("-ratings_count")
    known = list(famous.values_list("pk", flat=True)[:VETERAN_VOTES])
    _vote(veteran, known, random.permutation(np.where(np.arange(len(known)) < VETERAN_DOWN, 4, 8)))

    library = Library.objects.create(name="Benchmark café", slug="cafe", is_public=True)
    library.keepers.add(staff)
    library.members.add(*members)
    Copy.objects.bulk_create(Copy(library=library, game_id=game) for game in known[:LIBRARY])
    mark(Expert.objects.create(user=staff), dict.fromkeys(known[:EXPERT_KNOWS], True))
    hosting.open_night(staff, source=Night.Source.LIBRARY, library=library)
    for start in range(0, MEMBERS, TABLE):
        night = hosting.open_night(members[start], source=Night.Source.LIBRARY, library=library)
        for guest in members[start + 1 : start + TABLE]:
            hosting.join(night, guest)


def _vote(user: User, games: np.ndarray | list[int], ratings: np.ndarray) -> None:
    pairs = zip(games, ratings.tolist(), strict=True)
    Vote.objects.bulk_create(Vote(user=user, game_id=int(game), rating=rating) for game, rating in pairs)


def _sign_in(user: User) -> str:
    client = Client()
    client.force_login(user)
    return client.cookies[settings.SESSION_COOKIE_NAME].value
