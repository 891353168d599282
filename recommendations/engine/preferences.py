"""Preferences score: each gives a game a share of its points, by its own partial-match curve."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from recommendations.engine.arrays import Floats, Ints, Mask
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.constraints import Named
from recommendations.engine.scales import AVERAGE_PRIOR_RATINGS, ORDINARY_AVERAGE
from recommendations.engine.seating import Seating, Verdict
from recommendations.engine.selection import Reason, Scorer

# Where the steps of each curve stand. Between two steps, a curve is a straight line.
WEIGHT_STEPS = np.arange(1, 6)
QUALITY_STEPS = np.arange(5, 10)
RENOWN_STEPS = np.log(10.0 ** np.arange(1, 6) + AVERAGE_PRIOR_RATINGS)
TASTE_STEPS = np.array([0, 0.5, 0.9, 0.99, 1])  # as quantiles of the well-known games
FIRST_TITLE_POINTS = 100

_WEIGHTS = ["light", "medium-light", "medium", "medium-heavy", "heavy"]
_EASE = ["Taught in minutes", "Quick to teach", "Takes some teaching", "Hard to teach", "Very hard to teach"]
_QUALITIES = ["Poorly rated", "Modestly rated", "Well rated", "Highly rated", "Among the best rated"]
_RENOWNS = ["Hardly known", "Little known", "Fairly well known", "Widely played", "Played everywhere"]
_VERDICTS: dict[int, str] = {
    Verdict.FROWNED_ON: "The box allows {}, but players advise against it",
    Verdict.UNPOLLED: "The box allows {}",
    Verdict.RECOMMENDED: "Recommended with {}",
    Verdict.BEST: "Best with {}",
}


class Rule(Protocol):
    @property
    def points(self) -> float: ...

    @property
    def curve(self) -> Sequence[float]:
        """The percentage of the points at each step."""


@dataclass(frozen=True)
class Preference:
    """A scorer with one reason a game. `words` gives it, or "" for a game that it has nothing to say of."""

    scores: Floats
    words: Callable[[int], str]

    def explain(self, games: Ints) -> list[list[Reason]]:
        told = zip(map(self.words, games.tolist()), self.scores[games].tolist(), strict=True)
        return [[Reason(text, points)] if text else [] for text, points in told]


class Leaning(NamedTuple):
    named: Named
    points: float  # negative for a dislike


def weight(catalogue: Catalogue, rule: Rule, wanted: int) -> Preference:
    """By whole steps, as cards name them. A game of unknown weight gets what the middle step does."""
    steps = catalogue.facts.weight_step
    shares = np.array(rule.curve)[[len(rule.curve) // 2, *np.abs(WEIGHT_STEPS - wanted)]]
    words = ["Its weight is unknown"] + [
        f"{name.capitalize()}, " + ("as you asked" if step == wanted else f"not {_WEIGHTS[wanted - 1]}")
        for step, name in enumerate(_WEIGHTS, 1)
    ]
    return Preference(_points(rule.points, shares)[steps], lambda game: words[steps[game]])


def easy(catalogue: Catalogue, rule: Rule, gateways: Mask) -> Preference:
    weights, (gateway, *by_weight) = catalogue.facts.weight, rule.curve
    shares = np.interp(np.nan_to_num(weights, nan=np.median(WEIGHT_STEPS)), WEIGHT_STEPS, by_weight)
    ease = _nearest(weights, WEIGHT_STEPS, _EASE, "How easy it is to teach is unknown")
    return Preference(
        _points(rule.points, np.where(gateways, gateway, shares)),
        lambda game: "A gateway game, say our experts" if gateways[game] else ease(game),
    )


def player_count(catalogue: Catalogue, rule: Rule, seating: Seating) -> Preference:
    def words(game: int) -> str:
        needs = f" (needs {catalogue.name(seating.needs[game])})" if game in seating.needs else ""
        return _VERDICTS.get(seating.verdicts.item(game), "").format(seating.players) + needs

    return Preference(_points(rule.points, np.array([0, *rule.curve]))[seating.verdicts], words)


def quality(catalogue: Catalogue, rule: Rule) -> Preference:
    ratings = ORDINARY_AVERAGE + catalogue.scales.quality
    known = np.where(np.isnan(catalogue.facts.average), np.nan, ratings)
    return Preference(
        _points(rule.points, np.interp(ratings, QUALITY_STEPS, rule.curve)),
        _nearest(known, QUALITY_STEPS, _QUALITIES, "Not rated yet"),
    )


def renown(catalogue: Catalogue, rule: Rule) -> Preference:
    counts = np.log(np.nan_to_num(catalogue.facts.ratings_count) + AVERAGE_PRIOR_RATINGS)
    return Preference(
        _points(rule.points, np.interp(counts, RENOWN_STEPS, rule.curve)), _nearest(counts, RENOWN_STEPS, _RENOWNS)
    )


def taste(catalogue: Catalogue, rule: Rule, personal: Scorer, among: Mask) -> Preference:
    """All of a person's own ranking as one reason, worked out only `among` the games that may be shown."""
    steps = np.quantile(personal.scores[catalogue.well_known], TASTE_STEPS)
    scores = np.zeros(len(catalogue))
    scores[among] = _points(rule.points, np.interp(personal.scores[among], steps, rule.curve))
    return Preference(scores, lambda game: "Suits your taste" if scores[game] > 0 else "Not your usual taste")


def leanings(catalogue: Catalogue, rule: Rule, chosen: Sequence[Leaning]) -> list[Preference]:
    """For likes, or for dislikes, of one kind of tag. The curve runs over how many of them a game has."""
    matched, found = np.zeros(len(catalogue), np.int8), []
    for named, points in sorted(chosen, key=lambda leaning: -abs(leaning.points)):
        has = catalogue.tagged(named.tags)
        games, scores = np.flatnonzero(has), np.zeros(len(catalogue))
        scores[games] = _points(points, np.array(rule.curve)).take(matched[games], mode="clip")
        matched[games] += 1
        found.append(_where(has, scores, f"You {'dislike' if np.signbit(points) else 'like'} {named.name}"))
    return found


def title(catalogue: Catalogue, hits: Sequence[int]) -> Preference:
    """`hits` are the games whose titles match, best first."""
    games = [game for game in hits if game < len(catalogue)]
    scores = np.zeros(len(catalogue))
    scores[games] = _points(FIRST_TITLE_POINTS, 100 / np.arange(1, len(games) + 1))
    return _where(catalogue.mask(games), scores, "The title matches")


def _where(games: Mask, scores: Floats, text: str) -> Preference:
    return Preference(scores, lambda game: text if games[game] else "")


def _points(points: float, percentages: Floats) -> Floats:
    """In tenths, as they are shown, so that the reasons on a page add up exactly."""
    return np.round(points * percentages / 100, 1)


def _nearest(values: Floats, steps: Floats | Ints, words: Sequence[str], unknown: str = "") -> Callable[[int], str]:
    """For each game, the word of the step nearest its value."""
    places = np.where(np.isnan(values), -1, np.searchsorted((steps[1:] + steps[:-1]) / 2, values, "right"))
    choices = [*words, unknown]
    return lambda game: choices[places[game]]
