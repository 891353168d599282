"""Many small ridge regressions at once, one for each row of a sparse matrix: half a sweep of ALS."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np
from scipy import sparse

BLOCK_CELLS = 32_768  # a block's gathered vectors should stay in the processor's cache
MAX_PADDING = 1.2


@dataclass(frozen=True)
class _Block:
    """Rows of nearly equal length, padded with column -1 and value 0, so that BLAS can work on them."""

    rows: np.ndarray  # (b,)
    columns: np.ndarray  # (b, length)
    values: np.ndarray  # (b, length)
    pattern: sparse.csr_array  # (b, all columns), ones


@dataclass(frozen=True)
class Solution:
    means: np.ndarray  # (rows, k)
    precisions: np.ndarray  # (rows, k): the diagonal of each row's normal equations
    misfits: np.ndarray  # (rows,): squared errors plus the penalty


class Ridges:
    def __init__(self, matrix: sparse.csr_array, pool: Executor) -> None:
        self.counts = np.diff(matrix.indptr)
        self.blocks = list(_blocks(matrix))
        self.pool = pool

    def solve(
        self,
        design: np.ndarray,
        variances: np.ndarray,
        shifts: np.ndarray,
        weights: np.ndarray,
        *,
        prior_means: np.ndarray,
        penalties: np.ndarray,
        guess: np.ndarray,
        steps: int,
    ) -> Solution:
        """Regress each row's values, less `shifts`, on `design`, whose entries are known up to `variances`.

        The first four arguments have an entry for each column; the next three are (rows, k).
        """
        roots = np.sqrt(weights)
        variances = variances * weights[:, None]
        design = design * roots[:, None]
        moments = np.hstack([variances, design**2], dtype=np.float32)
        design, shifts, roots = (_with_zero_row(array) for array in (design, shifts, roots))
        result = Solution(
            prior_means.astype(np.float32, order="C"),
            penalties.astype(np.float32, order="C"),
            np.zeros(len(guess), np.float32),
        )

        def solve_block(block: _Block) -> None:
            rows, inputs = block.rows, design.take(block.columns, axis=0)
            targets = (block.values - shifts.take(block.columns)) * roots.take(block.columns)
            doubt, squares = np.hsplit(block.pattern @ moments, 2)
            ridge, pull = result.precisions[rows] + doubt, result.precisions[rows] * result.means[rows]
            means, errors = _conjugate_gradients(inputs, targets, ridge, pull, squares, guess[rows], steps)
            result.means[rows], result.precisions[rows] = means, ridge + squares
            result.misfits[rows] = _dots(errors, errors) + _dots(ridge * means, means)

        list(self.pool.map(solve_block, self.blocks))
        return result


def _conjugate_gradients(
    inputs: np.ndarray,
    targets: np.ndarray,
    ridge: np.ndarray,
    pull: np.ndarray,
    squares: np.ndarray,
    x: np.ndarray,
    steps: int,
) -> tuple[np.ndarray, np.ndarray]:
    """Each x, moved toward (inputsᵀ inputs + diag(ridge)) x = inputsᵀ targets + pull, and its errors."""
    tiny = np.float32(1e-12)
    diagonal = ridge + squares
    errors = targets - (inputs @ x[:, :, None])[:, :, 0]
    direction, previous = np.zeros_like(x), np.ones(len(x), np.float32)
    for _ in range(steps):
        slope = (errors[:, None, :] @ inputs)[:, 0] + pull - ridge * x
        scaled = slope / diagonal
        size = _dots(slope, scaled)
        direction = scaled + (size / (previous + tiny))[:, None] * direction
        change = (inputs @ direction[:, :, None])[:, :, 0]
        curvature = _dots(change, change) + _dots(ridge * direction, direction)
        step = (_dots(slope, direction) / (curvature + tiny))[:, None]
        x, errors, previous = x + step * direction, errors - step * change, size
    return x, errors


def _dots(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", a, b)


def _with_zero_row(array: np.ndarray) -> np.ndarray:
    return np.concatenate([array, np.zeros((1, *array.shape[1:]), np.float32)], dtype=np.float32)


def _blocks(matrix: sparse.csr_array) -> Iterator[_Block]:
    counts = np.diff(matrix.indptr)
    order = np.argsort(counts, kind="stable")
    lengths = counts[order]
    start = int(np.count_nonzero(lengths == 0))
    while start < len(order):
        shortest = int(lengths[start])
        alike = int(np.searchsorted(lengths, lengths.dtype.type(shortest * MAX_PADDING), "right"))
        stop = min(alike, start + max(1, BLOCK_CELLS // shortest))
        part = matrix[order[start:stop]]
        filled = np.arange(lengths[stop - 1]) < lengths[start:stop, None]
        columns, values = np.full(filled.shape, -1, np.int32), np.zeros(filled.shape, np.float32)
        columns[filled], values[filled] = part.indices, part.data
        part.data = np.ones(part.nnz, np.float32)
        yield _Block(order[start:stop], columns, values, part)
        start = stop
