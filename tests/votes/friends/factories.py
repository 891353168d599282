from django.contrib.auth import get_user_model

from votes.friends import befriending
from votes.voting import Member, cast


def make_friend(member, name, ratings=None, *, shares=True):
    """The new friend's side of their friendship with `member`. `ratings` are by game."""
    friend = get_user_model().objects.create_user(name)
    for game, rating in (ratings or {}).items():
        cast(Member(friend), game.pk, rating=rating)
    befriending.accept(member, befriending.ask(friend, befriending.link_of(member)))
    theirs = befriending.friendships_of(friend).get()
    befriending.share_votes(theirs, shares)
    return theirs
