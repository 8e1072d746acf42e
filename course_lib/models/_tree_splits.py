"""The compiled search for a node's best split; `_tree_growth` describes the layout."""

from typing import Any, NamedTuple

import numpy as np
from numba import njit

from course_lib._types import Array
from course_lib.models.impurity import entropy, gini_impurity

GINI, ENTROPY, SQUARED_ERROR = range(3)


class Limits(NamedTuple):
    criterion: int
    max_depth: int
    min_samples_split: int
    min_samples_leaf: int
    min_weight_leaf: float
    min_decrease: float
    max_features: int


@njit(cache=True)
def group_cost(totals: Array, weight: float, criterion: int) -> float:
    """A group's impurity times its weight; for squared error, less a constant."""
    if weight <= 0:
        return 0.0
    if criterion == SQUARED_ERROR:
        return -(totals[0] ** 2) / weight
    if totals.sum() <= 0:
        return 0.0
    return weight * (gini_impurity(totals) if criterion == GINI else entropy(totals))


@njit(cache=True)
def _split_cost(
    moved: Array, moved_weight: float, node: Any, rest: Array, criterion: int
) -> float:
    totals, node_weight, _, _ = node
    for k in range(len(totals)):
        rest[k] = totals[k] - moved[k]
    cost = group_cost(moved, moved_weight, criterion)
    return cost + group_cost(rest, node_weight - moved_weight, criterion)


@njit(cache=True)
def _features_present(feature: Array, edges: Array) -> int:
    """Count them, and put where each one's cells start into `edges`."""
    present, previous = 0, -1
    for at in range(len(feature)):
        edges[present] = at
        present += feature[at] != previous
        previous = feature[at]
    edges[present] = len(feature)
    return present


@njit(cache=True, error_model="numpy")
def best_split(
    cells: Any, targets: Any, node: Any, edges: Array, limits: Limits
) -> tuple[float, float, int, int]:
    """The cost and threshold of the best split, and the cells of its feature.

    Among equals, the first feature tried wins, at its lowest threshold.
    """
    feature, value, row = cells
    slot, amount, weight = targets
    totals, node_weight, size, tie = node
    n_features, present = len(edges) - 1, _features_present(feature, edges)
    order, to_try = np.arange(present), present
    if present and limits.max_features < n_features:
        # Of max_features drawn from all the features, this many occur in the node.
        to_try = np.random.hypergeometric(
            present, n_features - present, limits.max_features
        )
    moved, rest = np.zeros(len(totals)), np.zeros(len(totals))
    # Gini and squared error both cost a constant, less each side's squared totals over
    # its weight. Running sums of those rule out most cuts without a loop over classes.
    node_squares = 0.0
    for total in totals:
        node_squares += total * total
    constant = node_weight if limits.criterion == GINI else 0.0
    rounding = 1e3 * tie * node_weight
    best = (np.inf, 0.0, 0, 0)
    for tried in range(present):
        if tried >= to_try and best[0] < np.inf:
            break
        if to_try < present:
            other = np.random.randint(tried, present)
            order[tried], order[other] = order[other], order[tried]
        start, end = edges[order[tried]], edges[order[tried] + 1]
        has_zeros, lowest, threshold = end - start < size, np.inf, 0.0
        # Negative values are peeled off from below, and positive ones from above.
        for step in (1, -1):
            at, stop = (start, end) if step == 1 else (end - 1, start - 1)
            first, count, moved_weight, squares, shared = at, 0, 0.0, 0.0, 0.0
            while at != stop and value[np.uint64(at)] * step < 0:
                i, here = row[np.uint64(at)], value[np.uint64(at)]
                squares += amount[i] * (2 * moved[slot[i]] + amount[i])
                shared += amount[i] * totals[slot[i]]
                moved[slot[i]] += amount[i]
                moved_weight += weight[i]
                at, count = at + step, count + 1
                rest_weight = node_weight - moved_weight
                rest_squares = node_squares - 2 * shared + squares + rounding
                needed = (constant - min(best[0], lowest) - 4 * tie) * moved_weight
                if (
                    squares * rest_weight + rest_squares * moved_weight
                    < needed * rest_weight
                    and rest_weight > 0
                    and limits.criterion != ENTROPY
                ):
                    continue
                more = at != stop and (value[at] * step < 0 or not has_zeros)
                following = value[at] if more else 0.0
                if (
                    following == here
                    or min(count, size - count) < limits.min_samples_leaf
                    or max(min(moved_weight, rest_weight), 0) < limits.min_weight_leaf
                ):
                    continue
                cost = _split_cost(moved, moved_weight, node, rest, limits.criterion)
                middle = here / 2 + following / 2
                if middle == max(here, following):  # neighbouring floats
                    middle = min(here, following)
                if cost < lowest - tie or (cost <= lowest + tie and middle < threshold):
                    lowest, threshold = cost, middle
            if count > len(moved) // 8:
                moved[:] = 0
            else:
                for k in range(count):
                    moved[slot[row[first + k * step]]] = 0
        if lowest < best[0] - tie:
            best = (lowest, threshold, start, end)
    return best
