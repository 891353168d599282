"""Array types and the few operations on them that several models share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array as Rows
from scipy.sparse import vstack

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


def top(values: Floats, count: int) -> Ints:
    """The places of the `count` greatest values, greatest first; ties go to the earlier place."""
    if count <= 0:
        return np.empty(0, np.intp)
    places = np.arange(len(values))
    if count < len(values):
        places = np.flatnonzero(values >= np.partition(values, -count)[-count])
    return places[np.argsort(-values[places], kind="stable")[:count]]


def spans(starts: Ints, chosen: Ints) -> tuple[Ints, Ints]:
    """Each index from `starts[n]` up to `starts[n + 1]` for chosen n: n's place in `chosen`, and itself."""
    firsts = starts[chosen]
    lengths = starts[chosen + 1] - firsts
    owners = np.repeat(np.arange(len(chosen)), lengths)
    return owners, np.arange(len(owners)) + (firsts - np.cumsum(lengths) + lengths)[owners]


def cells(matrix: Rows, rows: Ints) -> tuple[Ints, Ints, Floats]:
    """The stored cells of `rows`: each one's place in `rows`, its column and its value."""
    owners, places = spans(matrix.indptr, rows)
    return owners, matrix.indices[places], matrix.data[places]


def weighted_sum(matrix: Rows, rows: Ints, weights: Floats) -> Floats:
    """Of some distinct rows. For many, passing over the whole matrix is quicker than copying them out."""
    if (matrix.indptr[rows + 1] - matrix.indptr[rows]).sum() < matrix.nnz / 2:
        return weights.astype(np.float32) @ matrix[rows]
    dense = np.zeros(matrix.shape[0], np.float32)
    dense[rows] = weights
    return dense @ matrix


def row(matrix: Rows, index: int) -> tuple[Ints, Floats]:
    """The columns and values stored in one row."""
    span = slice(matrix.indptr[index], matrix.indptr[index + 1])
    return matrix.indices[span], matrix.data[span]


def row_numbers(matrix: Rows) -> Ints:
    """The row of each stored cell."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def refilled(matrix: Rows, values: Floats | Mask) -> Rows:
    """`matrix` with other values in its stored cells, less those that are now zero."""
    result = Rows((values.astype(np.float32), matrix.indices.copy(), matrix.indptr.copy()), matrix.shape)
    result.eliminate_zeros()
    return result


def strongest(matrix: Rows, count: int) -> Rows:
    """`matrix` with only the `count` greatest cells of each row."""
    keep = np.ones(matrix.nnz, bool)
    for index in np.flatnonzero(np.diff(matrix.indptr) > count):
        start, end = matrix.indptr[index : index + 2]
        keep[start + np.argpartition(matrix.data[start:end], -count)[:-count]] = False
    return refilled(matrix, matrix.data * keep)


def widened(matrix: Rows, width: int) -> Rows:
    """The same cells, in at least so many columns."""
    return Rows((matrix.data, matrix.indices, matrix.indptr), (matrix.shape[0], max(width, matrix.shape[1])))


def spliced(old: Any, new: Any, ids: Ints, size: int) -> Any:
    """`size` rows, dense or sparse: those of `new` at `ids`, else those of `old`, else the spare last one of `new`."""
    known = old.shape[0]
    source = np.where(np.arange(size) < known, np.arange(size), known + len(ids))
    source[ids] = known + np.arange(len(ids))
    if isinstance(old, np.ndarray):
        return np.concatenate([old, new])[source]
    return vstack([widened(old, new.shape[1]), widened(new, old.shape[1])], "csr")[source]


def log_sum_exp(values: Floats) -> float:
    peak = values.max()
    return float(peak + np.log(np.exp(values - peak).sum()))
