"""What one vote has just done for a person."""

from dataclasses import dataclass

from recommendations.choices import pardons_of
from recommendations.engine.advice import Advice
from recommendations.engine.editions import one_edition_each
from recommendations.engine.model import Model
from recommendations.engine.selection import count_games
from recommendations.people import advice_for
from votes.shelves.shelving import Shelf
from votes.voting import Voter

FLAGGED_SHOWN = 3


@dataclass(frozen=True)
class Flagged:
    game_id: int
    name: str


def hidden_by(model: Model, voter: Voter, game_id: int) -> int:
    """How many games are banned that would not be without this vote."""
    advice = advice_for(model, voter)
    without = Advice(model, advice.history[advice.history.games != game_id], pardoned=pardons_of(voter))
    return count_games(model.catalogue, ~advice.unbanned & without.unbanned, all_editions=True)


def flagged_by(model: Model, voter: Voter, shelf: Shelf, game_id: int) -> list[Flagged]:
    """A few of its fans' distinctive favourites that would be news to this person, one edition of each."""
    catalogue, games = model.catalogue, advice_for(model, voter).flagged_by(game_id)
    games = games[~catalogue.with_editions(shelf.having("owned", "known", "not_interested"))[games]]
    return [
        Flagged(int(game), catalogue.name(game))
        for game in one_edition_each(catalogue, games)[:FLAGGED_SHOWN]
    ]
