"""`kernel_svm.smo` as a compiled loop, for the thousands of pairs of many classes."""

from typing import Any

import numpy as np
from numba import njit

from course_lib._types import Array
from course_lib.models._rows import Rows, add_row, dot

KERNELS = ["linear", "poly", "rbf"]


@njit(cache=True)
def _row(problem: Any, kernel: Any, cache: Any, i: int, keep: int) -> Array:
    """K(xᵢ, all). A full cache gives up its oldest row, unless that is `keep`."""
    X, members, squared, x = problem
    kind, gamma, coef0, degree = kernel
    table, slot_of, owner, following = cache
    if slot_of[i] < 0:
        slot = following[0]
        if keep >= 0 and owner[slot] == keep:
            slot = (slot + 1) % len(owner)
        if owner[slot] >= 0:
            slot_of[owner[slot]] = -1
        slot_of[i], owner[slot], following[0] = slot, i, (slot + 1) % len(owner)
        add_row(X, members[i], 1.0, x)
        for j in range(len(members)):
            value = dot(X, members[j], x)
            if kind == 1:
                value = (gamma * value + coef0) ** degree
            elif kind == 2:
                value = np.exp(-gamma * (squared[i] + squared[j] - 2 * value))
            table[slot, j] = value
        add_row(X, members[i], -1.0, x)
    return table[slot_of[i]]


@njit(cache=True, nogil=True, error_model="numpy")
def compiled_smo(
    problem: tuple[Rows, Array, Array, Array],
    kernel: tuple[int, float, float, int],
    table: Array,
    diagonal: Array,
    y: Array,
    cost: Array,
    tol: float,
    max_iter: int,
) -> tuple[Array, float, int, float]:
    """What `smo` returns, and ‖w‖².

    `problem` is the matrix, the rows of it to use, their squared lengths, and a row of
    zeros to work in. `table` is room for kernel rows.
    """
    n = len(y)
    cache = table, np.full(n, -1), np.full(len(table), -1), np.zeros(1, np.int64)
    low, high = np.minimum(0, y * cost), np.maximum(0, y * cost)
    v, wanted, steps = np.zeros(n), y.copy(), 0
    while True:
        i, most, least = 0, -np.inf, np.inf
        for k in range(n):
            if (wanted[k] if v[k] < high[k] else -np.inf) > most:
                i, most = k, wanted[k]
            least = min(least, wanted[k] if v[k] > low[k] else np.inf)
        if wanted[i] - least < tol or steps == max_iter:
            break
        row_i = _row(problem, kernel, cache, i, -1)
        j, best, step = 0, -1.0, 0.0
        for k in range(n):
            gap = max(wanted[i] - wanted[k], 0.0) if v[k] > low[k] else 0.0
            curvature = max(diagonal[i] + diagonal[k] - 2 * row_i[k], 1e-12)
            if gap * gap / curvature > best:
                j, best, step = k, gap * gap / curvature, gap / curvature
        step = min(step, high[i] - v[i], v[j] - low[j])
        v[i], v[j] = min(v[i] + step, high[i]), max(v[j] - step, low[j])
        row_j = _row(problem, kernel, cache, j, i)
        for k in range(n):
            wanted[k] -= step * (row_i[k] - row_j[k])
        steps += 1
    total, on_margin, w_squared = 0.0, 0, 0.0
    for k in range(n):
        w_squared += v[k] * (y[k] - wanted[k])
        if low[k] < v[k] < high[k]:
            total, on_margin = total + wanted[k], on_margin + 1
    b = total / on_margin if on_margin else (wanted[i] + least) / 2
    return v, b, steps, w_squared
