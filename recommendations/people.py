"""A member or a visitor, as the engine takes them."""

from collections.abc import Mapping

from recommendations.engine.advice import Advice
from recommendations.engine.history import History, as_rating
from recommendations.engine.model import Model
from recommendations.marks import marked, marks_of
from recommendations.models import Mark
from votes.voting import Voter


def history_of(voter: Voter) -> History:
    return History.of({game: as_rating(said.thumb, said.rating) for game, said in voter.opinions().items()})


def advice_for(
    model: Model, voter: Voter, *, discovery: float = 0, marks: Mapping[int, str] | None = None
) -> Advice:
    """From the person's current votes and pardons. Pass `marks` if they are already read."""
    history = history_of(voter)
    if marks is None:
        marks = marks_of(voter) if history.down.any() else {}
    return Advice(model, history, discovery=discovery, pardoned=marked(marks, Mark.Kind.PARDONED))
