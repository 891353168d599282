"""What one vote has just done for a person."""

from dataclasses import dataclass

from recommendations.choices import pardons_of
from recommendations.engine.advice import Advice
from recommendations.engine.editions import one_edition_each
from votes.shelves.shelving import Shelf
from votes.voting import Voter

FLAGGED_SHOWN = 3


@dataclass(frozen=True)
class Flagged:
    game_id: int
    name: str


def hidden_by(advice: Advice, voter: Voter, game_id: int) -> list[int]:
    """The games that are banned that would not be without this vote."""
    without = Advice(
        advice.model, advice.history[advice.history.games != game_id], pardoned=pardons_of(voter)
    )
    return advice.bans.games[without.unbanned[advice.bans.games]].tolist()


def flagged_by(advice: Advice, shelf: Shelf, game_id: int) -> list[Flagged]:
    """A few of its fans' distinctive favourites that would be news to this person, one edition of each."""
    catalogue, games = advice.model.catalogue, advice.flagged_by(game_id)
    games = games[~catalogue.with_editions(shelf.having("owned", "known", "not_interested"))[games]]
    return [
        Flagged(int(game), catalogue.name(game))
        for game in one_edition_each(catalogue, games)[:FLAGGED_SHOWN]
    ]
