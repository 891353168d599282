"""What one vote has just done for a person."""

from dataclasses import dataclass
from typing import NamedTuple

from games.libraries.access import Person
from recommendations.choices import pardons_of
from recommendations.engine.advice import Advice
from recommendations.engine.editions import one_edition_each
from recommendations.engine.model import Model
from recommendations.people import advice_for
from votes.shelves.shelving import Shelf, shelf_of
from votes.voting import DOWN, UP, Voter

FLAGGED_SHOWN = 3


@dataclass(frozen=True)
class Flagged:
    game_id: int
    name: str


class Effect(NamedTuple):
    down: bool
    hidden: list[int]
    flagged: list[Flagged]


def effect_of(model: Model, person: Person, voter: Voter, game_id: int) -> Effect:
    leaning = opinion.leaning if (opinion := voter.opinions().get(game_id)) else 0
    advice = advice_for(model, voter)
    return Effect(
        down=leaning == DOWN,
        hidden=hidden_by(advice, voter, game_id) if leaning == DOWN else [],
        flagged=flagged_by(advice, shelf_of(person), game_id) if leaning == UP else [],
    )


def hidden_by(advice: Advice, voter: Voter, game_id: int) -> list[int]:
    """The games that are banned that would not be without this vote."""
    without = Advice(advice.model, advice.history[advice.history.games != game_id], pardoned=pardons_of(voter))
    return advice.bans.games[without.unbanned[advice.bans.games]].tolist()


def flagged_by(advice: Advice, shelf: Shelf, game_id: int) -> list[Flagged]:
    """A few of its fans' distinctive favourites that would be news to this person, one edition of each."""
    catalogue, games = advice.model.catalogue, advice.flagged_by(game_id)
    games = games[~catalogue.with_editions(shelf.having("owned", "known", "not_interested"))[games]]
    return [Flagged(int(game), catalogue.name(game)) for game in one_edition_each(catalogue, games)[:FLAGGED_SHOWN]]
