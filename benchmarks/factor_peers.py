# /// script
# requires-python = ">=3.11"
# dependencies = ["cmfrec", "lenskit>=2025.8,<2026", "pandas", "scikit-surprise", "scipy", "threadpoolctl"]
# ///
"""Time and held-out error of our factor fit, beside cmfrec, LensKit and scikit-surprise.

    uv run benchmarks/factor_peers.py ratings.csv.gz

The file has the columns user, game_id and rating. All fit 32 factors with biases to the same nine tenths of
it, on two threads if they can, and predict the rest. Only fitting is timed, from data in each one's own
format, and the quickest of three runs counts. The peers' settings are the best of a small search.
"""

import argparse
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

os.environ.update(LK_NUM_THREADS="2", LK_NUM_BACKEND_THREADS="1", OPENBLAS_NUM_THREADS="1")
sys.path.insert(0, str(Path(__file__).parent.parent))

import cmfrec
import numpy as np
import pandas as pd
import surprise
from lenskit.als import BiasedMFScorer
from lenskit.data import from_interactions_df
from lenskit.training import TrainingOptions
from scipy import sparse

from recommendations.engine.factors import fit_factors

RANK, RUNS = 32, 3

# Given the training ratings: a function that fits, and returns one that predicts (people, games).
Predictor = Callable[[np.ndarray, np.ndarray], np.ndarray]
Fit = Callable[[], Predictor]


def ours(train: sparse.coo_array) -> Fit:
    ratings = train.tocsr()

    def fit() -> Predictor:
        factors = fit_factors(ratings, rank=RANK)

        def predict(people: np.ndarray, games: np.ndarray) -> np.ndarray:
            rows = map(slice, ratings.indptr, ratings.indptr[1:])
            tastes = [factors.fold_in(ratings.indices[row], ratings.data[row]) for row in rows]
            return np.array([factors.predict(tastes[p], g) for p, g in zip(people, games, strict=True)])

        return predict

    return fit


def with_cmfrec(train: sparse.coo_array, penalty: float = 0.17, sweeps: int = 10) -> Fit:
    penalties = [0.03, 0.003, penalty, penalty, penalty, penalty]  # the biases come first
    model = cmfrec.CMF(k=RANK, lambda_=penalties, scale_lam=True, niter=sweeps, finalize_chol=False, nthreads=2)
    return lambda: model.fit(sparse.coo_matrix(train)).predict


def with_lenskit(train: sparse.coo_array, penalty: float = 0.17, sweeps: int = 10) -> Fit:
    data = from_interactions_df(pd.DataFrame({"user_id": train.row, "item_id": train.col, "rating": train.data}))

    def fit() -> Predictor:
        model = BiasedMFScorer(embedding_size=RANK, regularization=penalty, epochs=sweeps, damping=2)
        model.train(data, TrainingOptions(rng=0))

        def predict(people: np.ndarray, games: np.ndarray) -> np.ndarray:
            rows, columns = model.users.numbers(people), model.items.numbers(games)
            biases = model.bias.global_bias + model.bias.user_biases[rows] + model.bias.item_biases[columns]
            return biases + (model.user_embeddings[rows] * model.item_embeddings[columns]).sum(axis=1)

        return predict

    return fit


def with_surprise(train: sparse.coo_array, penalty: float = 0.04, sweeps: int = 30) -> Fit:
    frame = pd.DataFrame({"user": train.row, "game": train.col, "rating": train.data})
    data = surprise.Dataset.load_from_df(frame, surprise.Reader(rating_scale=(1, 10))).build_full_trainset()

    def fit() -> Predictor:
        model = surprise.SVD(
            n_factors=RANK, n_epochs=sweeps, reg_pu=penalty, reg_qi=penalty, init_std_dev=0.03, random_state=0
        ).fit(data)
        return lambda people, games: np.array([model.predict(*p).est for p in zip(people, games, strict=True)])

    return fit


def split(path: Path) -> tuple[sparse.coo_array, pd.DataFrame]:
    """Ratings to fit, and ratings to predict, of people and games that the first part has."""
    rows = pd.read_csv(path).drop_duplicates(["user", "game_id"], keep="last")
    rows = rows.assign(user=pd.factorize(rows.user)[0], game_id=pd.factorize(rows.game_id)[0])
    hidden = np.random.default_rng(0).random(len(rows)) < 0.1
    train, test = rows[~hidden], rows[hidden]
    cells = train.user.to_numpy(np.int32), train.game_id.to_numpy(np.int32)
    known = test.user.isin(train.user) & test.game_id.isin(train.game_id)
    return sparse.coo_array((train.rating.to_numpy(np.float32), cells)), test[known]


def measure(fit: Fit, test: pd.DataFrame, runs: int = RUNS) -> str:
    times = []
    for _ in range(runs):
        wall, cpu = time.perf_counter(), time.process_time()
        predict = fit()
        times.append((time.perf_counter() - wall, time.process_time() - cpu))
    errors = predict(test.user.to_numpy(), test.game_id.to_numpy()).clip(1, 10) - test.rating.to_numpy()
    return "{:6.2f} s {:6.2f} s of CPU   RMSE {:.4f}".format(*min(times), np.sqrt(np.mean(errors**2)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ratings", type=Path)
    train, test = split(parser.parse_args().ratings)
    contenders = {"bgrec": ours, "cmfrec": with_cmfrec, "LensKit": with_lenskit, "scikit-surprise": with_surprise}
    for name, prepare in contenders.items():
        print(f"{name:16}{measure(prepare(train), test)}", flush=True)


if __name__ == "__main__":
    main()
