"""Matrix factorisation of explicit ratings, by variational alternating least squares.

A rating is the game's mean, plus the game's loadings times the person's taste, plus noise. Taste has a
standard normal prior, and its first entry is the person's bias: all games load on it nearly alike. Each side
is fitted knowing how unsure the other is, and the priors are learned along the way, so nothing needs tuning.
Some people spread their ratings wider than others: they count for less, and their predictions are less sure.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from recommendations.engine.ridges import Ridges, Solution

SWEEPS = 3  # More lower the error on held-out ratings by less than 0.001.
STEPS = 2  # of conjugate gradients, in half a sweep
POWER_STEPS = 4
FEW_GAMES, FEW_RATERS = 30, 100  # people and games with fewer ratings count for less in the spectral start
THREADS = 2

# What is assumed of ratings before any are seen, and how much evidence that is worth.
USUAL_RATING, USUAL_BIAS, USUAL_NOISE = 7.0, 0.7, 1.4
MEAN_VARIANCE, KNOWN_MEAN_VARIANCE, LOADING_VARIANCE = 0.5, 0.1, 0.1
PRIOR_GAMES, PRIOR_PEOPLE, PRIOR_RATINGS, PRIOR_OWN_RATINGS = 3, 50, 50, 8

Games = np.ndarray | slice
ALL = slice(None)


@dataclass(frozen=True)
class Posterior:
    """What one person's ratings say of their taste."""

    mean: np.ndarray  # (1 + rank,)
    covariance: np.ndarray  # (1 + rank, 1 + rank)
    noise: float  # the variance of their ratings around the model


@dataclass(frozen=True)
class Factors:
    """The game side of the model. Games are column numbers; people are folded in."""

    means: np.ndarray  # (games,): the rating of a typical person
    loadings: np.ndarray  # (games, 1 + rank)
    variances: np.ndarray  # (games, 2 + rank): of the mean, then of each loading
    prior_loadings: np.ndarray  # (1 + rank,): those of a game that nobody has rated
    prior_variances: np.ndarray  # (3 + rank,): of a mean without and with a prior, then of each loading
    noise: float

    def fold_in(self, games: np.ndarray, ratings: np.ndarray) -> Posterior:
        loadings, surprises = self.loadings[games], np.asarray(ratings, np.float32) - self.means[games]
        doubt = np.ones(len(loadings), np.float32) @ self.variances[games]
        inverse = np.linalg.inv(loadings.T @ loadings + np.diag(self.noise + doubt[1:].astype(float)))
        evidence = surprises @ loadings
        mean = inverse @ evidence
        misfit = float(surprises @ surprises - evidence @ mean)
        noise = float(_own_noise(self.noise, misfit, len(loadings)))
        return Posterior(mean.astype(np.float32), (noise * inverse).astype(np.float32), noise)

    def predict(self, person: Posterior, games: Games = ALL) -> np.ndarray:
        return np.clip(self.means[games] + self.loadings[games] @ person.mean, 1, 10)

    def deviation(self, person: Posterior, games: Games = ALL) -> np.ndarray:
        """The standard deviation of the person's real rating around `predict`."""
        loadings, variances = self.loadings[games], self.variances[games]
        of_person = np.einsum("ij,ij->i", loadings @ person.covariance, loadings)
        of_game = variances[:, 0] + variances[:, 1:] @ (person.mean**2 + np.diag(person.covariance))
        return np.sqrt(person.noise + of_person + of_game)

    def unit_vectors(self, games: Games = ALL) -> np.ndarray:
        """(games, rank), whose dot products are cosines. Zero for a game that nobody has rated."""
        return _unit((self.loadings[games] - self.prior_loadings)[:, 1:])

    def likeness(self, one: Posterior, other: Posterior) -> float:
        """The cosine of two tastes, generosity aside, each factor counting as much as it moves ratings."""
        first, second = _unit(np.stack([one.mean, other.mean])[:, 1:] * np.sqrt(self.prior_variances[3:]))
        return float(first @ second)


def fit_factors(
    ratings: sparse.csr_array,
    *,
    rank: int = 32,
    prior_means: np.ndarray | None = None,
    seed: int = 0,
) -> Factors:
    """Fit to a (people, games) matrix of ratings from 1 to 10.

    `prior_means` is each game's average elsewhere, NaN if unknown.
    """
    ratings = sparse.csr_array(ratings, dtype=np.float32)
    priors = np.full(ratings.shape[1], np.nan) if prior_means is None else prior_means
    with threadpool_limits(1), ThreadPoolExecutor(THREADS) as pool:
        factors = _spectral_start(ratings, priors, rank, seed)
        if not ratings.nnz:
            return factors
        by_person, by_game = Ridges(ratings, pool), Ridges(ratings.T.tocsr(), pool)
        tastes = np.zeros((ratings.shape[0], factors.loadings.shape[1]), np.float32)
        for _ in range(SWEEPS):
            people = by_person.solve(
                factors.loadings,
                factors.variances[:, 1:],
                factors.means,
                np.ones_like(factors.means),
                prior_means=np.broadcast_to(0, tastes.shape),
                penalties=np.broadcast_to(factors.noise, tastes.shape),
                guess=tastes,
                steps=STEPS,
            )
            factors, tastes = _refit_games(factors, people, by_person.counts, by_game, priors)
    return factors


def _refit_games(
    old: Factors, people: Solution, counts: np.ndarray, by_game: Ridges, priors: np.ndarray
) -> tuple[Factors, np.ndarray]:
    """The game side given the people, and their tastes in its new axes."""
    noise = float((people.misfits.sum() + PRIOR_RATINGS * USUAL_NOISE) / (counts.sum() + PRIOR_RATINGS))
    # Weights follow the expected precision, which has two more degrees of freedom than the variance.
    own_noise = _own_noise(noise, people.misfits, counts + 2).astype(np.float32)
    weights = noise / own_noise * (counts > 0)
    doubts = own_noise[:, None] / people.precisions
    old, tastes, doubts = _realign(old, people.means, doubts, weights, by_game.counts)

    # Games are drawn toward one another: move their prior to where the well-determined ones are.
    known = np.isfinite(priors)
    games, spread = np.column_stack([old.means, old.loadings]), _by_game(old.prior_variances, known)
    usual = _by_game(np.concatenate([[USUAL_RATING, 0], old.prior_loadings], dtype=np.float32), known)
    usual[known, 0] = priors[known]
    sureness = np.clip(1 - old.variances / spread, 0, 1) * (by_game.counts[:, None] > 0)
    usual += _by_game(_sums(sureness * (games - usual), known) / (_sums(sureness, known) + PRIOR_GAMES), known)

    fit = by_game.solve(
        np.column_stack([np.ones_like(weights), tastes]),
        np.column_stack([np.zeros_like(weights), doubts]),
        np.zeros_like(weights),
        weights,
        prior_means=usual,
        penalties=noise / spread,
        guess=games,
        steps=STEPS,
    )
    variances = noise / fit.precisions
    # MacKay's update: a prior's variance is the scatter around it, over the number of well-determined values.
    scatter = _sums((fit.means - usual) ** 2, known) + PRIOR_GAMES * _first_variances(tastes.shape[1])
    spreads = scatter / (_sums(1 - variances / spread, known) + PRIOR_GAMES)
    means, loadings = fit.means[:, 0].copy(), fit.means[:, 1:].copy()
    return Factors(means, loadings, variances, usual[0, 1:].copy(), spreads, noise), tastes


def _realign(
    old: Factors, tastes: np.ndarray, doubts: np.ndarray, weights: np.ndarray, raters: np.ndarray
) -> tuple[Factors, np.ndarray, np.ndarray]:
    """The same predictions, on axes where tastes fit their prior and factors are uncorrelated.

    Plain alternation would creep there over very many sweeps.
    """
    total = int(np.count_nonzero(weights)) + PRIOR_PEOPLE
    centre = weights @ tastes / total
    tastes = tastes - centre
    moments = (tastes.T * weights) @ tastes + np.diag(weights @ doubts + PRIOR_PEOPLE)
    root = np.linalg.cholesky(moments.astype(float) / total)
    energy = (old.loadings.T * raters) @ old.loadings + np.diag(raters @ old.variances[:, 1:])
    # The first axis stays the bias, the one on which the prior loads. The others go strongest first.
    bias, others = np.hsplit(root @ np.linalg.qr(root.T @ old.prior_loadings[:, None], "complete")[0], [1])
    others = others @ np.linalg.eigh(others.T @ energy @ others)[1][:, ::-1]
    turn = np.hstack([bias, others], dtype=np.float32)
    back = np.linalg.inv(turn).T
    new = Factors(
        old.means + old.loadings @ centre,
        old.loadings @ turn,
        np.column_stack([old.variances[:, 0], old.variances[:, 1:] @ turn**2]),
        old.prior_loadings @ turn,
        np.concatenate([old.prior_variances[:2], old.prior_variances[2:] @ turn**2]),
        old.noise,
    )
    return new, tastes @ back, doubts @ back**2


def _spectral_start(ratings: sparse.csr_array, priors: np.ndarray, rank: int, seed: int) -> Factors:
    """Shrunken means, and the leading directions of what they and people's biases leave unexplained."""
    known, games = np.isfinite(priors), ratings.shape[1]
    counts, lengths = np.bincount(ratings.indices, minlength=games), np.diff(ratings.indptr)
    spreads = _first_variances(1 + rank)
    variances = 1 / (1 / _by_game(spreads, known) + counts[:, None] / USUAL_NOISE)
    usual = np.where(known, priors, USUAL_RATING)
    means = (usual + (ratings.sum(axis=0) - counts * usual) * variances[:, 0] / USUAL_NOISE).astype(np.float32)

    rest = sparse.csr_array((ratings.data - means[ratings.indices], ratings.indices, ratings.indptr), ratings.shape)
    rest.data -= np.repeat((rest.sum(axis=1) / (lengths + USUAL_NOISE / USUAL_BIAS**2)).astype(np.float32), lengths)
    rest.data *= np.repeat((lengths + FEW_GAMES).astype(np.float32) ** -0.5, lengths)
    damping = (counts + FEW_RATERS).astype(np.float32) ** -0.5
    rest.data *= damping[rest.indices]
    # A game's covariance with itself is mostly noise, and would pass for a factor of its own.
    diagonal = np.bincount(rest.indices, rest.data**2, games).astype(np.float32)[:, None]
    basis = np.random.default_rng(seed).standard_normal((games, rank), np.float32)
    for _ in range(POWER_STEPS):
        basis = np.linalg.qr(rest.T @ (rest @ basis) - diagonal * basis)[0]
    prior_loadings = USUAL_BIAS * np.eye(1, 1 + rank, dtype=np.float32)[0]
    loadings = np.tile(prior_loadings, (games, 1))
    sizes = np.sqrt(LOADING_VARIANCE * ratings.nnz * counts) * damping**2
    loadings[:, 1 : 1 + basis.shape[1]] = basis * sizes[:, None]
    return Factors(means, loadings, variances.astype(np.float32), prior_loadings, spreads, USUAL_NOISE)


def _own_noise(noise: float, misfits: np.ndarray | float, counts: np.ndarray | int) -> np.ndarray:
    return np.divide(PRIOR_OWN_RATINGS * noise + misfits, PRIOR_OWN_RATINGS + counts)


def _first_variances(loadings: int) -> np.ndarray:
    return np.array([MEAN_VARIANCE, KNOWN_MEAN_VARIANCE, *[LOADING_VARIANCE] * loadings], np.float32)


def _by_game(values: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Spread values laid out like `prior_variances` into the layout of `variances`."""
    return np.stack([np.delete(values, 1), values[1:]])[known.astype(int)]


def _sums(values: np.ndarray, known: np.ndarray) -> np.ndarray:
    """The reverse of `_by_game`, adding up."""
    return np.array([values[~known, 0].sum(), values[known, 0].sum(), *values[:, 1:].sum(axis=0)])


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
