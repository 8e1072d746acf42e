"""How far apart two documents are (chapter 9). Each function compares all pairs of rows."""

import numpy as np
from sklearn.utils.extmath import row_norms, safe_sparse_dot

from course_lib._types import Array, Matrix

ROUNDING = 1e-13


def dot_products(A: Matrix, B: Matrix) -> Array:
    return safe_sparse_dot(A, B.T, dense_output=True)


def euclidean_distances(A: Matrix, B: Matrix) -> Array:
    """‖a − b‖, from ‖a‖² + ‖b‖² − 2 a·b, so that sparse rows stay sparse."""
    lengths = row_norms(A, squared=True)[:, None] + row_norms(B, squared=True)
    squared = lengths - 2 * dot_products(A, B)
    return np.sqrt(np.where(squared > ROUNDING * lengths, squared, 0))


def cosine_distances(A: Matrix, B: Matrix) -> Array:
    """1 − a·b / (‖a‖ ‖b‖). An empty document is at distance 1 from everything."""
    lengths = np.outer(row_norms(A), row_norms(B))
    distances = 1 - dot_products(A, B) / np.where(lengths > 0, lengths, 1)
    return np.where(distances > ROUNDING, distances, 0)


METRICS = {"cosine": cosine_distances, "euclidean": euclidean_distances}
