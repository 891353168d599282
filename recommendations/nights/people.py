"""A night's players as the engine takes them, in the same few queries however many they are."""

from collections import defaultdict
from collections.abc import Sequence

from recommendations.engine.advice import Advice
from recommendations.engine.group import Person
from recommendations.engine.history import History
from recommendations.engine.model import Model
from recommendations.models import Pardon
from recommendations.nights.models import GuestVote, Player
from recommendations.people import histories_in
from votes.models import Vote
from votes.shelves.models import ShelfEntry


def people_at(model: Model, players: Sequence[Player]) -> list[Person]:
    members = [player.user_id for player in players if player.user_id]
    guests = [player.pk for player in players if not player.user_id]
    of_members = histories_in(Vote.objects.filter(user__in=members))
    of_guests = histories_in(GuestVote.objects.filter(player__in=guests), "player")
    pardoned, owned, played, dismissed = (defaultdict[int | None, list[int]](list) for _ in range(4))
    for user, game in Pardon.objects.filter(user__in=members).values_list("user", "game"):
        pardoned[user].append(game)
    entries = ShelfEntry.objects.filter(user__in=members)
    for user, game, owns, plays, knows, declines in entries.values_list(
        "user", "game", "owned", "plays", "known", "not_interested"
    ):
        for games, marked in ((owned, owns), (played, plays or knows), (dismissed, declines)):
            if marked:
                games[user].append(game)

    def person(player: Player) -> Person:
        user = player.user_id
        history = of_members.get(user) if user else of_guests.get(player.pk)
        advice = Advice(model, history or History.of({}), pardoned=pardoned[user])
        return Person(str(player), advice, owned[user], played[user], dismissed[user])

    return [person(player) for player in players]
