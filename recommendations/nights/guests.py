"""Where a player's votes are kept."""

from bgrec.shared.errors import Refused
from recommendations.nights.models import GuestVote, Player
from votes.voting import MAX_VISITOR_VOTES, Member, Opinion, Voter


class Guest(Voter):
    def __init__(self, player: Player) -> None:
        self._player = player
        self._votes = GuestVote.objects.filter(player=player)

    def opinions(self) -> dict[int, Opinion]:
        rows = self._votes.order_by("pk").values_list("game_id", "thumb", "rating")
        return {game: Opinion(thumb, rating) for game, thumb, rating in rows}

    def opinion(self, game_id: int) -> Opinion | None:
        return self.opinions().get(game_id)

    def store(self, game_id: int, opinion: Opinion) -> None:
        if self._votes.exclude(game=game_id).count() >= MAX_VISITOR_VOTES:
            raise Refused(f"A guest can give {MAX_VISITOR_VOTES:,} votes.")
        said = {"thumb": opinion.thumb, "rating": opinion.rating}
        GuestVote.objects.update_or_create(player=self._player, game_id=game_id, defaults=said)

    def retract(self, game_id: int) -> None:
        self._votes.filter(game=game_id).delete()


def voter_at(player: Player) -> Voter:
    return Member(player.user) if player.user else Guest(player)
