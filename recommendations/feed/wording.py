"""What cards say of predictions, of bans and of other games' fans."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from recommendations.engine.advice import Advice
from recommendations.engine.selection import Match
from votes.voting import Voter

# With fewer votes, a prediction is little more than the game's average.
ENOUGH_VOTES = 5


class Prediction(NamedTuple):
    rating: float
    deviation: float


def predictions(advice: Advice, games: Sequence[int]) -> dict[int, str]:
    return {
        game: f"You would probably rate this {rating:.1f}, give or take {deviation:.1f}"
        for game, (rating, deviation) in predicted(advice, games).items()
    }


def predicted(advice: Advice, games: Sequence[int]) -> dict[int, Prediction]:
    """By game, for those that the models know and the person has yet to vote on."""
    if len(advice.history) < ENOUGH_VOTES:
        return {}
    unvoted = np.setdiff1d(np.array(games, np.intp), advice.history.games)
    said = advice.predictions(unvoted)
    return {
        int(game): Prediction(rating, deviation)
        for game, rating, deviation, modelled in zip(unvoted, said.ratings, said.deviations, said.modelled, strict=True)
        if modelled
    }


def flags(advice: Advice, matches: Sequence[Match]) -> dict[int, str]:
    """By game, for the distinctive favourites of a liked game's fans, unless the top reason names it."""
    flaggers = advice.flaggers(np.array([match.game_id for match in matches], np.intp))
    return {
        match.game_id: f"A favourite among fans of {name}"
        for match, flagger in zip(matches, flaggers, strict=True)
        if flagger and (name := advice.model.catalogue.name(flagger)) not in match.reasons[0].text
    }


def ban_causes(advice: Advice, voter: Voter) -> dict[int, str]:
    """Why each banned game is hidden, those of the latest thumb down first."""
    bans, name = advice.bans, advice.model.catalogue.name
    recency = {game: -place for place, game in enumerate(voter.opinions())}
    rows = zip(bans.games.tolist(), bans.causes.tolist(), bans.for_quality.tolist(), strict=True)
    return {
        game: f"Your kind of game, but your fellow critics of {name(cause)} dislike it"
        if for_quality
        else f"Fans of {name(cause)} love this, and people like you don't"
        for game, cause, for_quality in sorted(rows, key=lambda row: recency[row[1]])
    }
