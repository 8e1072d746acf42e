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
from course_lib.models.impurity import entropy, gini_impurity

GINI, ENTROPY, SQUARED_ERROR = range(3)
LEAF = -1


class Limits(NamedTuple):
    criterion: int
    max_depth: int
    min_samples_split: int
    min_samples_leaf: int
    min_weight_leaf: float
    min_decrease: float
    max_features: int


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
        return _walk(as_rows(X), self.feature, self.threshold, self.left)


class Cells(NamedTuple):
    feature: Array
    value: Array
    row: Array
    n_features: int

    @classmethod
    def of(cls, X: Matrix) -> "Cells":
        columns = sparse.csc_array(X).tocoo()
        order: Any = slice(None)
        if columns.nnz and np.ptp(columns.data):
            order = np.lexsort([columns.data, columns.col])
        feature, row = (a[order].astype("int32") for a in (columns.col, columns.row))
        return cls(feature, columns.data[order].astype(float), row, X.shape[1])

    def grow(
        self, slot: Array, amount: Array, weight: Array, limits: Limits, seed: int = 0
    ) -> Tree:
        used = weight[self.row] > 0
        cells = self.feature[used], self.value[used], self.row[used]
        targets = slot.astype("int64"), amount.astype(float), weight.astype(float)
        return Tree(*_grow(cells, targets, self.n_features, limits, seed))


@njit(cache=True)
def _cost(totals: Array, weight: float, criterion: int) -> float:
    """A group's impurity times its weight; for squared error, less a constant."""
    if weight <= 0:
        return 0.0
    if criterion == SQUARED_ERROR:
        return -(totals[0] ** 2) / weight
    if totals.sum() <= 0:
        return 0.0
    return weight * (gini_impurity(totals) if criterion == GINI else entropy(totals))


@njit(cache=True)
def _best_threshold(
    cells: Any, start: int, end: int, targets: Any, node: Any, limits: Limits, work: Any
) -> tuple[float, float]:
    """The lowest cost of a split on one feature, and its threshold (the lowest, if tied)."""
    _, value, row = cells
    slot, amount, weight = targets
    totals, node_weight, size, tie = node
    moved, rest = work
    has_zeros = end - start < size
    best, threshold = np.inf, 0.0
    # Negative values are peeled off from below, and positive ones from above.
    for first, stop, step in ((start, end, 1), (end - 1, start - 1, -1)):
        moved[:] = 0
        moved_weight = 0.0
        for at in range(first, stop, step):
            if value[at] * step > 0:
                break
            moved[slot[row[at]]] += amount[row[at]]
            moved_weight += weight[row[at]]
            more = at + step != stop and (value[at + step] * step < 0 or not has_zeros)
            following = value[at + step] if more else 0.0
            count = abs(at - first) + 1
            if (
                following == value[at]
                or min(count, size - count) < limits.min_samples_leaf
            ):
                continue
            lighter = min(moved_weight, node_weight - moved_weight)
            if max(lighter, 0) < limits.min_weight_leaf:
                continue
            for k in range(len(totals)):
                rest[k] = totals[k] - moved[k]
            cost = _cost(moved, moved_weight, limits.criterion)
            cost += _cost(rest, node_weight - moved_weight, limits.criterion)
            middle = value[at] / 2 + following / 2
            if middle == max(value[at], following):  # neighbouring floats
                middle = min(value[at], following)
            if cost < best - tie or (cost <= best + tie and middle < threshold):
                best, threshold = cost, middle
    return best, threshold


@njit(cache=True)
def _best_split(
    cells: Any,
    start: int,
    end: int,
    targets: Any,
    node: Any,
    n_features: int,
    limits: Limits,
) -> tuple[float, float, int, int]:
    """The cost and threshold of the best split, and the cells of its feature."""
    feature, tie = cells[0], node[3]
    edges = np.empty(min(end - start, n_features) + 1, np.int64)
    present = 0
    for at in range(start, end):
        if at == start or feature[at] != feature[at - 1]:
            edges[present] = at
            present += 1
    edges[present] = end
    order, to_try = np.arange(present), present
    if present and limits.max_features < n_features:
        # Of max_features drawn from all the features, this many occur in the node.
        to_try = np.random.hypergeometric(
            present, n_features - present, limits.max_features
        )
    work = np.empty_like(node[0]), np.empty_like(node[0])
    best = (np.inf, 0.0, 0, 0)
    for tried in range(present):
        if tried >= to_try and best[0] < np.inf:
            break
        if to_try < present:
            other = np.random.randint(tried, present)
            order[tried], order[other] = order[other], order[tried]
        low, high = edges[order[tried]], edges[order[tried] + 1]
        cost, threshold = _best_threshold(cells, low, high, targets, node, limits, work)
        if cost < best[0] - tie:
            best = (cost, threshold, low, high)
    return best


@njit(cache=True)
def _divide(
    array: Any, rows: Array, start: int, end: int, left: Array, spare: Any
) -> int:
    """Move the entries whose row goes left to the front, keeping both sides in order."""
    kept, set_aside = start, 0
    for at in range(start, end):
        if left[rows[at]]:
            array[kept] = array[at]
            kept += 1
        else:
            spare[set_aside] = array[at]
            set_aside += 1
    for at in range(set_aside):
        array[kept + at] = spare[at]
    return kept


@njit(cache=True, nogil=True)
def _grow(cells: Any, targets: Any, n_features: int, limits: Limits, seed: int) -> Any:
    np.random.seed(seed)
    cell_feature, cell_value, cell_row = cells
    slot, amount, weight = targets
    rows = np.flatnonzero(weight > 0).astype(np.int32)
    most = 2 * len(rows)
    feature, left, depth = (
        np.full(most, LEAF),
        np.zeros(most, np.int64),
        np.zeros(most, np.int64),
    )
    threshold, decrease = np.zeros(most), np.zeros(most)
    totals = np.zeros((most, slot.max() + 1))
    goes_left = np.zeros(len(weight), np.bool_)
    spare, spare_values = (
        np.empty(len(cell_row) + most, np.int32),
        np.empty(len(cell_row)),
    )

    stack, n_nodes = [(0, 0, len(rows), 0, len(cell_row))], 1
    while stack:
        at, first, last, start, end = stack.pop()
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
        cost, cut, low, high = _best_split(
            cells, start, end, targets, node, n_features, limits
        )
        gain = _cost(totals[at], node_weight, limits.criterion) - cost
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
        _divide(cell_value, cell_row, start, end, goes_left, spare_values)
        _divide(cell_feature, cell_row, start, end, goes_left, spare)
        middle = _divide(cell_row, cell_row, start, end, goes_left, spare)
        divider = _divide(rows, rows, first, last, goes_left, spare)
        left[at] = n_nodes
        depth[n_nodes] = depth[n_nodes + 1] = depth[at] + 1
        stack.append((n_nodes + 1, divider, last, middle, end))
        stack.append((n_nodes, first, divider, start, middle))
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
