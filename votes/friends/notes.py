"""What a card says of a member's friends."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q, QuerySet

from bgrec.shared.prepared import Prepared
from bgrec.shared.scale import LIKED
from games.libraries.access import Person
from votes.friends.befriending import friendships_of, votes_shared_with
from votes.friends.models import Friendship
from votes.models import Vote

MOST_NAMED = 3

_ANY_FRIEND = Prepared(lambda user_id: Friendship.objects.filter(friend=user_id).values_list("pk")[:1])


def friends_likes(member: Person) -> QuerySet[Vote]:
    return votes_shared_with(member).filter(Q(thumb=Vote.Thumb.UP) | Q(rating__gte=LIKED))


def friends_notes(person: Person, games: Iterable[int]) -> dict[int, str]:
    """By game, for those that friends like."""
    if not person.is_authenticated or not _ANY_FRIEND.rows(person.pk):
        return {}
    fans = defaultdict(list)
    for game, name in friends_likes(person).filter(game__in=list(games)).values_list("game", "user__username"):
        fans[game].append(name)
    friends = friendships_of(person).count() if any(len(names) > 1 for names in fans.values()) else 0
    return {game: _worded(sorted(names), friends) for game, names in fans.items()}


def _worded(names: list[str], friends: int) -> str:
    if len(names) == 1:
        return f"Your friend {names[0]} likes this"
    if len(names) == friends:
        return f"{'Both' if friends == 2 else f'All {friends}'} of your friends like this"
    if len(names) > MOST_NAMED:
        names = [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} more"]
    return f"Your friends {', '.join(names[:-1])} and {names[-1]} like this"
