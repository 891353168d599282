"""The experts' part in one game's similar games."""

import numpy as np

from recommendations.engine import likeness
from recommendations.engine.arrays import Floats, Ints, Mask, top
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.defaults import POINTS
from recommendations.engine.experts.pairs import DESIGNER, Pairs
from recommendations.engine.experts.teaching import Lesson, Teaching
from recommendations.engine.experts.verdicts import NEUTRAL, UNDECIDED, standing
from recommendations.engine.selection import Reason

# The linear model sees this many of the nearest games, the well-known ones and those by the same designer.
NEAREST = 1000
# A network or a machine sees this many of the best of those.
REFINED = 150
# Smaller than any reason shows, and larger than rounding errors.
NO_POINTS = 0.005


def taught_scores(
    teaching: Teaching, catalogue: Catalogue, game: int, features: Floats, scores: Floats, rivals: Mask
) -> Floats:
    """`scores` as experts would have them. `features` are likeness's, from `game` to every game."""
    if teaching.lesson and rivals.any():
        scores = scores + POINTS * _shifts(teaching.lesson, catalogue, game, features, rivals)
    if len(rows := teaching.verdicts.after(np.array([game]))):
        rated, scores = teaching.verdicts.suggested[rows], scores.copy()
        scores[rated] = standing(teaching.verdicts.means[rows], scores[rivals & ~catalogue.mask(rated)])
    return scores


def with_experts(
    teaching: Teaching, catalogue: Catalogue, enjoyed: Ints, game: int, score: float, reasons: list[Reason]
) -> list[Reason]:
    """`reasons`, and one for whatever they leave of `score`: a stored score needs no second reckoning."""
    verdicts, points = teaching.verdicts, score - sum(reason.points for reason in reasons)
    rows = verdicts.after(enjoyed)
    if len(rows := rows[verdicts.suggested[rows] == game]):
        row = rows[(verdicts.means[rows] * points).argmax()]
        text, lean = (verdicts.wording(row, catalogue.name(verdicts.enjoyed[row])), verdicts.means[row] - NEUTRAL)
        if abs(lean) > UNDECIDED and lean * points < 0:
            text += ", but only mildly"
        return [Reason(text, points), *reasons]
    if abs(points) < NO_POINTS:
        return reasons
    return [*reasons, Reason(f"Experts {'favour' if points > 0 else 'seldom favour'} this kind of step", points)]


def _shifts(lesson: Lesson, catalogue: Catalogue, game: int, features: Floats, rivals: Mask) -> Floats:
    default = likeness.WEIGHTS @ features
    among = default[rivals]
    cutoff = np.partition(among, -NEAREST)[-NEAREST] if len(among) > NEAREST else among.min()
    chosen = (default >= cutoff) | (features[DESIGNER] > 0)
    chosen[catalogue.well_known] = True
    games = np.flatnonzero(chosen & rivals)
    pairs = Pairs(catalogue, np.full(len(games), game), games, features.take(games, axis=1))

    strengths = lesson.regressor.linear(pairs)
    best = top(pairs.default + lesson.shift(pairs.default, strengths), REFINED)
    strengths[best] += lesson.regressor.refinement(pairs[best])
    # The other games keep their order, as far down as a strength of 0 would put the nearest of them.
    shifts = np.full(len(default), lesson.shift(cutoff, 0), np.float32)
    shifts[games] = lesson.shift(pairs.default, np.clip(strengths, 0, 1))
    return shifts
