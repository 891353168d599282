"""A network of one hidden layer that guesses, from some of a person's votes, which other games they love."""

from dataclasses import dataclass
from multiprocessing.pool import ThreadPool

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
        return (self._hidden(columns, _centred(ratings)) @ self.decoder + self.bias)[0]

    def credit(self, columns: Ints, ratings: Floats, targets: Ints, baseline: Floats) -> Floats:
        """Votes × targets: how far each target would fall without that vote.

        A logit means nothing alone, so falls are measured against the mean column, weighted by `baseline`.
        """
        centred, others = _centred(ratings), np.full(len(columns), len(columns) - 1)
        # Row n starts as vote n's part and becomes the layer without it. In place, as there can be thousands.
        without = _inputs(columns, centred, np.ones_like(others), self.width) @ self.encoder
        np.subtract(without.sum(axis=0), without, out=without)
        without *= _scale(others)[:, None]
        without += _context(others, centred.sum() - centred) @ self.context
        decoder = self.decoder[:, targets] - (self.decoder @ baseline)[:, None]
        return self._hidden(columns, centred) @ decoder - np.maximum(without, 0, out=without) @ decoder

    def _hidden(self, columns: Ints, centred: Floats) -> Floats:
        count = np.array([len(columns)])
        votes, context = (_inputs(columns, centred, count, self.width), _context(count, centred.sum(keepdims=True)))
        return np.maximum(votes @ self.encoder + context @ self.context, 0)


def fit_network(ratings: Rows, seed: int) -> Network:
    """`ratings` is people × columns."""
    ratings = ratings[np.diff(ratings.indptr) > 1]
    with threadpool_limits(1), ThreadPool(MEMBERS) as pool:  # Unlike an executor, it lets Ctrl-C through.
        members = pool.map(lambda random: _fit(ratings, random), np.random.default_rng(seed).spawn(MEMBERS))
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
        for weight, slope, mean, square in zip(weights, _slopes(network, batch, random), means, squares, strict=True):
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
    votes = _inputs(columns, centred, counts, network.width)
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


def _inputs(columns: Ints, centred: Floats, counts: Ints, width: int) -> Rows:
    """People × the encoder's rows, for people who cast `counts` of these votes in turn."""
    scale = _scale(counts).repeat(counts)
    values, places = np.c_[scale, scale * centred].astype(np.float32), np.c_[2 * columns, 2 * columns + 1]
    return Rows((values.ravel(), places.ravel(), 2 * np.r_[0, counts.cumsum()]), (len(counts), 2 * width))


def _context(counts: Ints, totals: Floats) -> Floats:
    return np.c_[np.log1p(counts) / 3, totals / (counts + 1), np.ones(len(counts))].astype(np.float32)
