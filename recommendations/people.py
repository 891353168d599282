"""A member or a visitor, as the engine takes them."""

from collections import defaultdict
from typing import Any

from django.db.models import QuerySet

from recommendations.choices import pardons_of
from recommendations.engine.advice import Advice
from recommendations.engine.history import History, as_rating
from recommendations.engine.model import Model
from votes.voting import Voter


def history_of(voter: Voter) -> History:
    return History.of({game: as_rating(said.thumb, said.rating) for game, said in voter.opinions().items()})


def histories_in(votes: QuerySet[Any], voter: str = "user") -> dict[int, History]:
    """Many people's votes in one query, by the id in the field `voter`."""
    ratings: dict[int, dict[int, float]] = defaultdict(dict)
    for person, game, thumb, rating in votes.values_list(voter, "game", "thumb", "rating"):
        ratings[person][game] = as_rating(thumb, rating)
    return {person: History.of(theirs) for person, theirs in ratings.items()}


def advice_for(model: Model, voter: Voter, *, discovery: float = 0) -> Advice:
    """From the person's current votes and pardons."""
    history = history_of(voter)
    pardoned = pardons_of(voter) if history.down.any() else []
    return Advice(model, history, discovery=discovery, pardoned=pardoned)
