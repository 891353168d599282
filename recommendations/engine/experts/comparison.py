"""Which regressor to keep, and how far to trust it, judged on games that it was not trained on."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy.stats import rankdata
from threadpoolctl import threadpool_limits

from recommendations.engine.arrays import Floats, Ints, Mask
from recommendations.engine.experts.fitting import KINDS_OF_MODEL, SEED, fit_linear, fit_start
from recommendations.engine.experts.pairs import Pairs
from recommendations.engine.experts.teaching import Lesson

DEFAULT = "Default"
FOLDS = 5
FEWEST_TO_FIT = 10
MOST_PAIRS = 10_000
CURVE_SHARES = (0.125, 0.25, 0.5)
# A model that removes this share of the default's squared error earns the most trust. That is not all of it:
# among the many games that satisfy the experts' rule, the more alike must still come first.
DECISIVE_GAIN, MOST_TRUST = 0.4, 0.7
NEGLIGIBLE_GAIN = 0.02
# Below the likeness of all but this share of the rated pairs, the default keeps its say.
UNCOVERED = 0.05
NARROWEST_RANGE = 6  # log odds


def compare(pairs: Pairs, strengths: Floats) -> tuple[Lesson | None, dict[str, Any]]:
    """The best model's lesson, or None if none beats the default; and the comparison, as JSON."""
    # Shuffled, so that any first part is a fair sample.
    order = np.random.default_rng(SEED).permutation(len(pairs))[:MOST_PAIRS]
    pairs, strengths = pairs[order], strengths[order]
    with threadpool_limits(1):
        guesses = _cross_validate(pairs, strengths, list(KINDS_OF_MODEL))
        errors = {name: np.square(guess - strengths) for name, guess in guesses.items()}
        best = min(KINDS_OF_MODEL, key=lambda name: errors[name].mean())
        trust = _trust(errors[DEFAULT], errors[best])
        curve = {share: _cross_validate(pairs, strengths, [best], share) for share in CURVE_SHARES}
        regressor = KINDS_OF_MODEL[best](fit_linear(pairs, strengths), pairs, strengths)
    report = {
        "best": best,
        "trust": trust,
        "models": [{"name": name, **_quality(guess, strengths)} for name, guess in guesses.items()],
        "curve": [
            {"pairs": round(share * len(pairs)), **_quality(guessed[best], strengths)}
            for share, guessed in (curve | {1: guesses}).items()
        ],
    }
    low, high = np.quantile(pairs.default, [UNCOVERED, 1]).tolist()
    return Lesson(regressor, trust, min(low, high - NARROWEST_RANGE), high) if trust else None, report


def folds(pairs: Pairs) -> Iterator[tuple[Ints, Mask]]:
    """Pairs to train on and to test on. No training pair has a tested pair's enjoyed game, on either side."""
    games = np.random.default_rng(SEED).permutation(np.union1d(pairs.enjoyed, pairs.suggested))
    for held in np.array_split(games, FOLDS):
        if (tested := np.isin(pairs.enjoyed, held)).any():
            yield np.flatnonzero(~tested & ~np.isin(pairs.suggested, held)), tested


def spearman(first: Floats, second: Floats) -> float:
    """0 if either is constant."""
    if np.ptp(first) == 0 or np.ptp(second) == 0:
        return 0
    return float(np.corrcoef(rankdata(first), rankdata(second))[0, 1])


def _cross_validate(pairs: Pairs, strengths: Floats, names: Sequence[str], share: float = 1) -> dict[str, Floats]:
    """By model, a guess at every pair, from `share` of the pairs about other games."""
    # The default's scale is fitted on every pair, which can only flatter it.
    default = fit_start(pairs, strengths).predict(pairs)
    guesses = {name: default.copy() for name in (DEFAULT, *names)}
    for trained, tested in folds(pairs):
        trained = trained[: round(share * len(trained))]
        if len(trained) >= FEWEST_TO_FIT:
            examples, unseen = (pairs[trained], strengths[trained]), pairs[tested]
            linear = fit_linear(*examples)
            for name in names:
                guesses[name][tested] = KINDS_OF_MODEL[name](linear, *examples).predict(unseen)
    return guesses


def _trust(default_errors: Floats, errors: Floats) -> float:
    """By the share of the default's error that is removed beyond what luck would explain."""
    gains = default_errors - errors
    sure_gain = gains.mean() - gains.std() / len(gains) ** 0.5
    share = float(sure_gain / (default_errors.mean() + 1e-6))
    return MOST_TRUST * min(share / DECISIVE_GAIN, 1) if share > NEGLIGIBLE_GAIN else 0


def _quality(guesses: Floats, strengths: Floats) -> dict[str, float]:
    error = float(np.sqrt(np.square(guesses - strengths).mean()))
    return {"error": round(error, 3), "spearman": round(spearman(guesses, strengths), 3)}
