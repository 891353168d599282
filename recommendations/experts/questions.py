"""One pair on a page, with experts/question.html."""

from typing import Any

from django.http import HttpRequest

from expert_training.forms import STEPS, AnswerForm
from expert_training.ratings import Pair
from votes.cards import cards_for
from votes.voting import voter_of

UNMOVED = "Move the slider first: where it rests is not an answer."
GONE = "That was not saved: the page was out of date. Please try again."


def question(request: HttpRequest, pair: Pair, strength: float | None = None) -> dict[str, Any]:
    enjoyed, suggested = cards_for(pair, voter_of(request))
    return {
        "enjoyed": enjoyed,
        "suggested": suggested,
        "steps": STEPS,
        "untouched": strength is None,
        "position": AnswerForm.UNTOUCHED if strength is None else round(strength * STEPS),
    }
