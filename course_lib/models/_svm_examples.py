"""Book-keeping that spares the linear SVM work without changing its answer."""

import numpy as np
from numba import njit
from scipy import sparse
from sklearn.utils.extmath import row_norms

from course_lib._types import Array, Matrix
from course_lib.models._rows import Rows, as_rows, dot


class Examples:
    """Facts about the rows, worked out once and shared by the problems of all the classes."""

    def __init__(self, X: Matrix, fit_intercept: bool) -> None:
        self.X = sparse.csr_array(X)
        self.rows = as_rows(self.X, float(fit_intercept))
        self.squared_length = row_norms(self.X, squared=True) + fit_intercept
        # Rows with the same two random projections are copies.
        projections = self.X @ np.random.default_rng(0).random((X.shape[1], 2))
        keys = np.ascontiguousarray(projections).view(complex)[:, 0]
        self._rank = np.unique(keys, return_inverse=True)[1]

    def merge_copies(self, codes: Array, weight: Array) -> tuple[Array, Array]:
        """One row for each distinct example, in an order of their own, and all weights.

        That row gets the weight of its copies, and they get none. The search then takes
        the same path however the rows were ordered or repeated.
        """
        keys = self._rank * (codes.max() + 1) + codes
        _, first, copy_of = np.unique(keys, return_index=True, return_inverse=True)
        merged = np.zeros(len(weight))
        merged[first] = np.bincount(copy_of, weight)
        return first[merged[first] > 0], merged


@njit(cache=True)
def shuffle_into(order: Array, rows: Array) -> None:
    """NumPy's permutation, from the same draws, but with no unpredictable branch."""
    for at in range(len(rows)):
        order[at] = rows[at]
    at, mask = len(rows) - 1, 2**32 - 1
    while at > 0:
        while mask >> 1 >= at:
            mask >>= 1
        while at > mask >> 1:
            draw = np.random.randint(0, 2**32) & mask
            other = min(draw, at)  # a draw that is too large changes nothing
            order[at], order[other] = order[other], order[at]
            at -= draw <= at


@njit(cache=True)
def update_clearance(
    X: Rows,
    y: Array,
    squared_length: Array,
    a: Array,
    w: Array,
    w_then: Array,
    clearance: Array,
) -> float:
    """Bring `clearance` and `w_then` up to date; return the worst breach of the margin.

    A score has moved by at most ‖x‖ ‖w − w_then‖, so most rows need no product.
    """
    drift, worst = 0.0, 0.0
    for j in range(len(w)):
        drift += (w[j] - w_then[j]) ** 2
        w_then[j] = w[j]
    for i in range(len(y)):
        clearance[i] -= np.sqrt(drift * squared_length[i])
        if a[i] > 0:
            clearance[i] = 0
        elif clearance[i] <= 0:
            clearance[i] = y[i] * dot(X, i, w) - 1
            worst = max(worst, -clearance[i])
    return worst
