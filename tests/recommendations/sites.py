"""A planted community in the database."""

import io

from django.core.management import call_command

from games.models import Game, Revision
from recommendations.models import Build
from tests.recommendations.engine.planted import SIZE
from votes.rating_sets.sets import import_ratings


def plant_games():
    """Games with the BGG ids of `planted`, by BGG id."""
    revision = Revision.advance()
    games = (Game(name=f"Game {n}", bgg_id=n, year=2000 + n % 7, revision=revision) for n in range(1, SIZE))
    return {game.bgg_id: game for game in Game.objects.bulk_create(games)}


def ratings_csv(people, prefix="p"):
    rows = (f"{prefix}{n},{game},{rating}\n" for n, votes in enumerate(people) for game, rating in votes.items())
    return "user,game_id,rating\n" + "".join(rows)


def plant_ratings(people, prefix="p"):
    return import_ratings(io.BytesIO(ratings_csv(people, prefix).encode()), "planted").rating_set


def train():
    call_command("train", stderr=io.StringIO())
    return Build.objects.latest("pk")
