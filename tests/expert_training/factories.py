from django.contrib.auth import get_user_model

from expert_training.familiarity import mark
from expert_training.models import Expert
from games.models import Game, Revision


def make_games(count):
    """Their ids. The BGG ids run from 1, and so does the fame."""
    revision = Revision.advance()
    games = [
        Game(name=f"Game {n}", bgg_id=n, ratings_count=n, weight=1 + n % 9 / 3, revision=revision)
        for n in range(1, count + 1)
    ]
    return [game.pk for game in Game.objects.bulk_create(games)]


def make_expert(name="ada", knows=()):
    expert = Expert.objects.create(user=get_user_model().objects.create_user(name))
    mark(expert, dict.fromkeys(knows, True))
    return expert
