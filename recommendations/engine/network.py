"""A network of one hidden layer that guesses, from some of a person's votes, which other games they love."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from recommendations.engine.arrays import Floats, Ints, Rows, row_numbers
from recommendations.engine.history import gain

HIDDEN = 256
MEMBERS = 2  # trained apart, a core each, and averaged
EPOCHS = 14
FEWEST_STEPS, MOST_STEPS = 80, 3000
BATCH = 512
LEARNING_RATE = 0.012
WARM_UP_STEPS = 20
WEIGHT_DECAY = 0.1
DROPOUT = 0.2
# Each step shows a share of a person's votes from this range, so one network serves newcomers and veterans.
SHOWN = (0.1, 0.95)
MIDDLE_RATING, RATING_SPREAD = 7.3, 2.0


@dataclass(frozen=True)
class Network:
    encoder: Floats  # (voted on, how highly) for each column, interleaved × hidden
    context: Floats  # (how many votes, their mean, 1) × hidden
    decoder: Floats  # hidden × columns
    bias: Floats

    @property
    def width(self) -> int:
        return len(self.bias)

    def logits(self, columns: Ints, ratings: Floats) -> Floats:
        """By column: the log of its share of this person's next favourites, plus a constant."""
        summed = self._per_vote(columns, ratings).sum(axis=0, keepdims=True)
        hidden = self._hidden(summed, len(columns), _centred(ratings).sum(keepdims=True))
        return hidden[0] @ self.decoder + self.bias

    def credit(self, columns: Ints, ratings: Floats, targets: Ints, baseline: Floats) -> Floats:
        """Votes × targets: how far each target would fall without that vote.

        A logit means nothing alone, so falls are measured against the mean column, weighted by `baseline`.
        """
        each, centred = self._per_vote(columns, ratings), _centred(ratings)
        summed, total = each.sum(axis=0, keepdims=True), centred.sum(keepdims=True)
        whole = self._hidden(summed, len(columns), total)
        without = self._hidden(summed - each, len(columns) - 1, total - centred)
        return (whole - without) @ (self.decoder[:, targets] - (self.decoder @ baseline)[:, None])

    def _per_vote(self, columns: Ints, ratings: Floats) -> Floats:
        return self.encoder[2 * columns] + _centred(ratings)[:, None] * self.encoder[2 * columns + 1]

    def _hidden(self, summed: Floats, count: int, totals: Floats) -> Floats:
        counts = np.full(len(totals), count)
        return np.maximum(summed * _scale(counts)[:, None] + _context(counts, totals) @ self.context, 0)


def fit_network(ratings: Rows, seed: int) -> Network:
    """`ratings` is people × columns."""
    ratings = ratings[np.diff(ratings.indptr) > 1]
    with threadpool_limits(1), ThreadPoolExecutor(MEMBERS) as pool:
        members = list(
            pool.map(lambda random: _fit(ratings, random), np.random.default_rng(seed).spawn(MEMBERS))
        )
    return Network(
        np.hstack([member.encoder for member in members]),
        np.hstack([member.context for member in members]),
        np.vstack([member.decoder for member in members]) / MEMBERS,
        np.mean([member.bias for member in members], axis=0),
    )


def _fit(ratings: Rows, random: np.random.Generator) -> Network:
    people, width = ratings.shape
    network = Network(
        0.05 * random.standard_normal((2 * width, HIDDEN), np.float32),
        0.05 * random.standard_normal((3, HIDDEN), np.float32),
        0.02 * random.standard_normal((HIDDEN, width), np.float32),
        np.log(np.bincount(ratings.indices, gain(ratings.data), width) + 0.5).astype(np.float32),
    )
    weights = [network.encoder, network.context, network.decoder, network.bias]
    means, squares = ([np.zeros_like(weight) for weight in weights] for _ in range(2))
    steps = int(np.clip(EPOCHS * people // BATCH, FEWEST_STEPS, MOST_STEPS)) if people else 0
    for step in range(1, steps + 1):
        batch = ratings[random.choice(people, min(BATCH, people), replace=False)]
        rate = LEARNING_RATE * min(step / WARM_UP_STEPS, 1) * (1 - step / steps)
        for weight, slope, mean, square in zip(
            weights, _slopes(network, batch, random), means, squares, strict=True
        ):
            _adam(weight, slope, mean, square, rate * (1 - 0.99**step) ** 0.5)
            if weight is not network.bias:
                weight *= 1 - rate * WEIGHT_DECAY
    return network


def _slopes(network: Network, batch: Rows, random: np.random.Generator) -> list[Floats]:
    """The gradient of the cross-entropy of each person's hidden favourites, given the votes shown."""
    people, rows = batch.shape[0], row_numbers(batch)
    shown = random.random(batch.nnz) < random.uniform(*SHOWN, people)[rows]
    wanted = gain(batch.data) * ~shown
    wanted /= np.sqrt(np.maximum(np.bincount(rows, wanted), 1))[rows]

    columns, centred = batch.indices[shown], _centred(batch.data[shown])
    counts = np.bincount(rows[shown], minlength=people)
    scale = _scale(counts)[rows[shown]]
    pairs = np.c_[scale, scale * centred].astype(np.float32).ravel()
    votes = Rows(
        (pairs, np.c_[2 * columns, 2 * columns + 1].ravel(), 2 * np.r_[0, counts.cumsum()]),
        (people, 2 * network.width),
    )
    context = _context(counts, np.bincount(rows[shown], centred, people).astype(np.float32))

    kept = (random.random((people, HIDDEN), np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
    hidden = np.maximum(votes @ network.encoder + context @ network.context, 0) * kept
    errors = hidden @ network.decoder + network.bias
    errors -= errors.max(axis=1, keepdims=True)
    np.exp(errors, out=errors)
    errors[rows[shown], columns] = 0
    errors *= (np.bincount(rows, wanted) / (errors.sum(axis=1) + 1e-20)).astype(np.float32)[:, None]
    errors[rows, batch.indices] -= wanted
    blame = (errors @ network.decoder.T) * (hidden > 0) * kept
    return [votes.T @ blame, context.T @ blame, hidden.T @ errors, errors.sum(axis=0)]


def _adam(weight: Floats, slope: Floats, mean: Floats, square: Floats, rate: float) -> None:
    """One step, in place and using `slope` as scratch space: allocation would take half the training time."""
    mean *= 0.9
    mean += slope
    square *= 0.99
    square += np.square(slope, out=slope)
    np.sqrt(square, out=slope)
    slope += 0.005
    np.divide(mean, slope, out=slope)
    slope *= rate
    weight -= slope


def _centred(ratings: Floats) -> Floats:
    return (ratings - MIDDLE_RATING) / RATING_SPREAD


def _scale(counts: Ints) -> Floats:
    return np.maximum(counts, 1).astype(np.float32) ** -0.5


def _context(counts: Ints, totals: Floats) -> Floats:
    return np.c_[np.log1p(counts) / 3, totals / (counts + 1), np.ones(len(counts))].astype(np.float32)
