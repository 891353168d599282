"""A member or a visitor, as the engine takes them."""

from recommendations.choices import pardons_of
from recommendations.engine.advice import Advice
from recommendations.engine.history import History, as_rating
from recommendations.engine.model import Model
from votes.voting import Voter


def history_of(voter: Voter) -> History:
    return History.of({game: as_rating(said.thumb, said.rating) for game, said in voter.opinions().items()})


def advice_for(model: Model, voter: Voter, *, discovery: float = 0) -> Advice:
    """From the person's current votes and pardons."""
    history = history_of(voter)
    pardoned = pardons_of(voter) if history.down.any() else []
    return Advice(model, history, discovery=discovery, pardoned=pardoned)
