"""The compiled loops that grow a tree on sparse data, and walk it.

The matrix's non-zero cells are sorted once, by feature and then by value. Each node owns
a stretch of them, and a split divides that stretch without disturbing the order. So a
node costs time in proportion to its own non-zero cells, and zeros are never visited.

A row adds `amount` to entry `slot` of its node's totals: its weight to its class's count,
or, in a regression tree, its target to the only entry.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from scipy import sparse

from course_lib._types import Array, Matrix
from course_lib.models._rows import Rows, as_rows
from course_lib.models._tree_splits import Limits, best_split, group_cost
from course_lib.text._validation import canonical

LEAF = -1
# In a tree no deeper than this, looking a row's values up beats spreading them out.
SHALLOW = 12


class Tree(NamedTuple):
    """One entry for each node. The root is node 0, and a leaf has ``feature`` −1.

    Values up to ``threshold`` go to the node ``left``, and the rest to ``left + 1``.
    """

    feature: Array
    threshold: Array
    left: Array
    depth: Array
    decrease: Array
    totals: Array

    def apply(self, X: Matrix) -> Array:
        """The leaf that each row reaches."""
        return self.leaves_of(as_rows(canonical(X)))

    def leaves_of(self, rows: Rows) -> Array:
        """`apply`, for rows that are already checked and laid out."""
        walk = _walk_by_search if self.depth.max() <= SHALLOW else _walk
        return walk(rows, self.feature, self.threshold, self.left)


class Cells(NamedTuple):
    feature: Array
    value: Array
    row: Array
    n_features: int

    @classmethod
    def of(cls, X: Matrix) -> "Cells":
        values, columns, starts = as_rows(X)
        rows = np.repeat(
            np.arange(X.shape[0], dtype=np.uint32), np.diff(starts).astype(int)
        )
        by_value = np.argsort(values)
        # Building a sparse matrix is a stable sort by feature, in linear time.
        places = columns[by_value].view(np.int32), np.arange(len(values))
        order = sparse.csr_array((by_value, places), (X.shape[1], len(values) + 1)).data
        return cls(columns[order], values[order], rows[order], X.shape[1])

    def grow(
        self, slot: Array, amount: Array, weight: Array, limits: Limits, seed: int = 0
    ) -> Tree:
        targets = slot.astype("uint32"), amount.astype(float), weight.astype(float)
        return Tree(*_grow(self[:3], targets, self.n_features, limits, seed))


@njit(cache=True)
def _stretch(cells: Any, start: int, end: int) -> Any:
    return cells[0][start:end], cells[1][start:end], cells[2][start:end]


@njit(cache=True)
def _room(size: int) -> Any:
    return np.empty(size, np.uint32), np.empty(size), np.empty(size, np.uint32)


@njit(cache=True)
def _divide(cells: Any, goes_left: Array, middle: int, into: Any) -> None:
    """Copy the cells in order: those whose row goes left before `middle`, the rest after."""
    feature, value, row = cells
    new_feature, new_value, new_row = into
    lefts = np.uint64(0)
    for at in range(len(row)):
        left = np.uint64(goes_left[row[at]])
        right = np.uint64(middle + at) - lefts
        place = right + left * (
            lefts - right
        )  # arithmetic, since a branch is a coin toss
        new_feature[place], new_value[place] = feature[at], value[at]
        new_row[place] = row[at]
        lefts += left


@njit(cache=True)
def _divide_rows(rows: Array, goes_left: Array, lengths: Array) -> tuple[int, int]:
    """Move the rows that go left to the front; count them, and their cells."""
    rest, kept, set_aside, n_cells = np.empty_like(rows), 0, 0, 0
    for i in rows:
        if goes_left[i]:
            rows[kept], kept, n_cells = i, kept + 1, n_cells + lengths[i]
        else:
            rest[set_aside], set_aside = i, set_aside + 1
    for at in range(set_aside):
        rows[kept + at] = rest[at]
    return kept, n_cells


@njit(cache=True, nogil=True)
def _grow(shared: Any, targets: Any, n_features: int, limits: Limits, seed: int) -> Any:
    np.random.seed(seed)
    slot, amount, weight = targets
    rows, goes_left = np.arange(len(weight)), weight > 0
    lengths, edges = np.zeros(len(weight), np.int64), np.empty(n_features + 1, np.int64)
    for i in shared[2]:
        lengths[i] += 1
    n_rows, n_cells = _divide_rows(rows, goes_left, lengths)
    # A split copies its node's cells from one store to another; `shared` is only read.
    stores, store = (shared, _room(len(shared[2])), _room(len(shared[2]))), 0
    if n_rows < len(rows):
        _divide(shared, goes_left, n_cells, stores[1])
        store = 1
    most = 2 * min(n_rows, 1 << min(limits.max_depth, 40))
    feature, left, depth = (
        np.full(most, LEAF),
        np.zeros(most, np.int64),
        np.zeros(most, np.int64),
    )
    threshold, decrease = np.zeros(most), np.zeros(most)
    totals = np.zeros((most, int(slot.max()) + 1))

    stack, n_nodes = [(0, 0, n_rows, store, 0, n_cells)], 1
    while stack:
        at, first, last, store, start, end = stack.pop()
        node_weight, magnitude, pure = 0.0, 0.0, True
        for i in rows[first:last]:
            totals[at, slot[i]] += amount[i]
            node_weight += weight[i]
            magnitude += amount[i] ** 2 / weight[i]
            alike = amount[i] / weight[i] == amount[rows[first]] / weight[rows[first]]
            pure = pure and alike and slot[i] == slot[rows[first]]
        if (
            pure
            or depth[at] >= limits.max_depth
            or last - first < limits.min_samples_split
        ):
            continue
        node = (totals[at], node_weight, last - first, 1e-12 * magnitude)
        cells = cell_feature, cell_value, cell_row = _stretch(stores[store], start, end)
        cost, cut, low, high = best_split(cells, targets, node, edges, limits)
        gain = group_cost(totals[at], node_weight, limits.criterion) - cost
        if gain + node[3] < limits.min_decrease:
            continue

        feature[at], threshold[at], decrease[at] = (
            cell_feature[low],
            cut,
            max(gain, 0.0),
        )
        for i in rows[first:last]:
            goes_left[i] = cut >= 0
        for cell in range(low, high):
            goes_left[cell_row[cell]] = cell_value[cell] <= cut
        n_rows, n_cells = _divide_rows(rows[first:last], goes_left, lengths)
        store = 2 if store == 1 else 1
        if depth[at] + 1 < limits.max_depth:
            _divide(cells, goes_left, n_cells, _stretch(stores[store], start, end))
        left[at] = n_nodes
        depth[n_nodes] = depth[n_nodes + 1] = depth[at] + 1
        stack.append((n_nodes + 1, first + n_rows, last, store, start + n_cells, end))
        stack.append((n_nodes, first, first + n_rows, store, start, start + n_cells))
        n_nodes += 2
    n = n_nodes
    return (
        feature[:n],
        threshold[:n],
        left[:n],
        depth[:n],
        decrease[:n],
        totals[:n].copy(),
    )


@njit(cache=True, nogil=True)
def _walk(X: Rows, feature: Array, threshold: Array, left: Array) -> Array:
    values, columns, starts = X
    x = np.zeros(max(feature.max(), 0) + 1)
    leaves = np.zeros(len(starts) - 1, np.int64)
    for i in range(len(leaves)):
        for at in range(starts[i], starts[i + 1]):
            if columns[at] < len(x):
                x[columns[at]] = values[at]
        node = 0
        while feature[node] != LEAF:
            node = left[node] + (x[feature[node]] > threshold[node])
        leaves[i] = node
        for at in range(starts[i], starts[i + 1]):
            if columns[at] < len(x):
                x[columns[at]] = 0
    return leaves


@njit(cache=True, nogil=True)
def _walk_by_search(X: Rows, feature: Array, threshold: Array, left: Array) -> Array:
    values, columns, starts = X
    leaves = np.zeros(len(starts) - 1, np.int64)
    for i in range(len(leaves)):
        node, end = 0, np.int64(starts[i + 1])
        while feature[node] != LEAF:
            low, high = np.int64(starts[i]), end
            while low < high:
                middle = (low + high) >> 1
                before = columns[middle] < feature[node]
                low, high = (middle + 1, high) if before else (low, middle)
            x = values[low] if low < end and columns[low] == feature[node] else 0.0
            node = left[node] + (x > threshold[node])
        leaves[i] = node
    return leaves
