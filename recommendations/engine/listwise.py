"""Fit a linear score that puts the wanted games of each list first."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from recommendations.engine.arrays import Floats, top

NEWTON_STEPS = 12
CONVERGED = 1e-4
CONTENDERS = 150
OUTSIDERS = 100


@dataclass(frozen=True)
class Lesson:
    """One list to learn from."""

    features: Floats  # features × games
    gains: Floats  # how much each game is wanted; below 0, how much it is not. They sum to more than 0.
    offsets: Floats  # the part of each game's score that is not learned

    def sampled(self, weights: Floats, random: np.random.Generator) -> "Lesson":
        """A short list that teaches the same: judged games, contenders, and a few to stand for the rest."""
        keep = self.gains != 0
        keep[top(weights @ self.features + self.offsets, CONTENDERS)] = True
        rest = np.flatnonzero(~keep)
        offsets = self.offsets.copy()
        if len(rest) > OUTSIDERS:
            offsets[rest] += np.log(len(rest) / OUTSIDERS)
            rest = random.choice(rest, OUTSIDERS, replace=False)
        keep[rest] = True
        return Lesson(self.features[:, keep], self.gains[keep], offsets[keep])


def fit_listwise(lessons: Sequence[Lesson], prior: Floats, stiffness: float) -> Floats:
    """Softmax regression by Newton's method. With few lessons the weights stay near `prior`."""
    if not lessons:
        return prior
    features = np.concatenate([lesson.features for lesson in lessons], axis=1, dtype=np.float32)
    gains = np.concatenate([lesson.gains for lesson in lessons])
    offsets = np.concatenate([lesson.offsets for lesson in lessons])
    sizes = np.array([len(lesson.gains) for lesson in lessons])
    starts = np.cumsum(sizes) - sizes
    totals = np.add.reduceat(gains, starts)

    def loss_and_shares(weights: Floats) -> tuple[float, Floats]:
        scores = (weights.astype(np.float32) @ features + offsets).astype(np.float64)
        scores -= np.maximum.reduceat(scores, starts).repeat(sizes)
        scores -= np.log(np.add.reduceat(np.exp(scores), starts)).repeat(sizes)
        return float(stiffness / 2 * np.sum((weights - prior) ** 2) - gains @ scores), np.exp(scores)

    weights = prior.astype(np.float64)
    loss, shares = loss_and_shares(weights)
    for _ in range(NEWTON_STEPS):
        weighted = features * (shares * totals.repeat(sizes)).astype(np.float32)
        sums = np.add.reduceat(weighted, starts, axis=1).astype(np.float64)
        slope = sums.sum(axis=1) - features @ gains.astype(np.float32) + stiffness * (weights - prior)
        curvature = weighted @ features.T - (sums / totals) @ sums.T + stiffness * np.eye(len(prior))
        step = np.linalg.solve(curvature, slope)
        if step @ slope < CONVERGED * totals.sum():
            break
        for length in 0.5 ** np.arange(8):
            tried_loss, tried_shares = loss_and_shares(weights - length * step)
            if tried_loss < loss:
                weights, loss, shares = weights - length * step, tried_loss, tried_shares
                break
    return weights.astype(np.float32)
