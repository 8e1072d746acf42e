"""Arithmetic on one row of a sparse matrix, for compiled loops.

A matrix is passed as its three arrays: values, their columns, and where rows start.
"""

import numpy as np
from numba import njit
from scipy import sparse

from course_lib._types import Array, Matrix

Rows = tuple[Array, Array, Array]


def as_rows(X: Matrix, constant: float | None = None) -> Rows:
    """The arrays of `X`, with a last column of `constant` to carry an intercept."""
    X = X if isinstance(X, sparse.csr_array) else sparse.csr_array(X)
    values, columns, starts = np.require(X.data, float, ["C", "W"]), X.indices, X.indptr
    if constant is not None:
        values = np.insert(values, starts[1:], constant)
        columns = np.insert(columns, starts[1:], X.shape[1])
        starts = starts + np.arange(len(starts))
    # Unsigned positions spare the compiled loops a test for negative indices.
    columns = np.require(columns, np.int32, ["C", "W"]).view(np.uint32)
    return values, columns, starts.astype(np.uint64)


@njit(cache=True, inline="always")
def dot(X: Rows, i: int, w: Array) -> float:
    values, columns, starts = X
    total = 0.0
    for at in range(starts[i], starts[i + 1]):
        total += values[at] * w[columns[at]]
    return total


@njit(cache=True, inline="always")
def add_row(X: Rows, i: int, amount: float, w: Array) -> None:
    """w += amount × row i"""
    values, columns, starts = X
    for at in range(starts[i], starts[i + 1]):
        w[columns[at]] += amount * values[at]
