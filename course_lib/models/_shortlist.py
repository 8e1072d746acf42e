"""Finding the few sparse rows that could be a document's nearest neighbours.

The distances are those of `distances.py`, but no table of all pairs is ever stored.
"""

from typing import Any

import numpy as np
from numba import njit
from scipy import sparse
from sklearn.utils.extmath import row_norms

from course_lib._types import Array
from course_lib.models._rows import Rows, add_row, as_rows
from course_lib.models.distances import ROUNDING

# A term in at least this share of the documents is quicker to add as a dense row.
COMMON = 0.15
FAR = 1e300


class TermIndex:
    """For each term, the stored documents that have it."""

    def __init__(self, stored: sparse.csr_array, metric: str) -> None:
        self.cosine = metric == "cosine"
        self.sizes = row_norms(stored, squared=not self.cosine)
        by_term = stored.T.tocsr()
        common = np.flatnonzero(np.diff(by_term.indptr) >= COMMON * stored.shape[0])
        place = np.full(stored.shape[1], -1)
        place[common] = np.arange(len(common))
        self.tables = as_rows(by_term), by_term[common].toarray(), place

    def shortlist(self, X: sparse.csr_array, k: int, tie: float) -> tuple[Array, Array]:
        """Each row's distances to its k nearest and any tied with them, and their rows.

        Shorter lists are filled up with `FAR`.
        """
        sizes = row_norms(X, squared=not self.cosine), self.sizes
        return _shortlist(as_rows(X), self.tables, sizes, self.cosine, int(k), tie)


@njit(cache=True, error_model="numpy")
def _distances(
    X: Rows, i: int, tables: Any, sizes: Any, cosine: bool, out: Array
) -> None:
    values, columns, starts = X
    by_term, dense, place = tables
    out[:] = 0
    for at in range(starts[i], starts[i + 1]):
        term, value = int(columns[at]), values[at]
        if place[term] < 0:
            add_row(by_term, term, value, out)
        else:
            row = dense[place[term]]
            for j in range(len(out)):
                out[j] += value * row[j]
    own, others = sizes[0][i], sizes[1]
    if cosine:
        for j in range(len(out)):
            lengths = own * others[j]
            distance = 1 - out[j] / (lengths if lengths > 0 else 1.0)
            out[j] = distance if distance > ROUNDING else 0.0
    else:
        for j in range(len(out)):
            lengths = own + others[j]
            squared = lengths - 2 * out[j]
            out[j] = np.sqrt(squared) if squared > ROUNDING * lengths else 0.0


@njit(cache=True, nogil=True)
def _shortlist(
    X: Rows, tables: Any, sizes: Any, cosine: bool, k: int, tie: float
) -> tuple[Array, Array]:
    n, n_stored = len(sizes[0]), len(sizes[1])
    found, rows = np.empty(n * n_stored), np.empty(n * n_stored, np.int32)
    distances, nearest, ends = (
        np.empty(n_stored),
        np.empty(k),
        np.zeros(n + 1, np.int64),
    )
    widest = 0
    for i in range(n):
        _distances(X, i, tables, sizes, cosine, distances)
        nearest[:], limit, end = np.inf, np.inf, ends[i]
        for j in range(n_stored):
            distance = distances[j]
            if not distance > limit:
                found[end], rows[end] = distance, j
                end += 1
                if distance < nearest[k - 1]:
                    _insert(nearest, distance)
                    limit = nearest[k - 1] * (1 + 2 * tie)
        kept = ends[i]
        for at in range(ends[i], end):
            found[kept], rows[kept] = found[at], rows[at]
            kept += not found[at] > limit
        ends[i + 1], widest = kept, max(widest, kept - ends[i])
    table, table_rows = np.full((n, widest), FAR), np.zeros((n, widest), np.int64)
    for i in range(n):
        for at in range(ends[i], ends[i + 1]):
            table[i, at - ends[i]], table_rows[i, at - ends[i]] = found[at], rows[at]
    return table, table_rows


@njit(cache=True)
def _insert(ordered: Array, value: float) -> None:
    """Put `value` in its place, and let the largest drop out."""
    at = len(ordered) - 1
    while at and ordered[at - 1] > value:
        ordered[at] = ordered[at - 1]
        at -= 1
    ordered[at] = value
