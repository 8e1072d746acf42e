"""How mixed a group of documents is (chapter 11). `counts` has one entry per class."""

import numpy as np
from numba import njit

from course_lib._types import Array, Matrix


@njit(cache=True)
def gini_impurity(counts: Array) -> float:
    """The chance that two documents drawn from the group differ in class."""
    total, same = counts.sum(), 0.0
    for count in counts:
        same += (count / total) ** 2
    return 1 - same


@njit(cache=True)
def entropy(counts: Array) -> float:
    """The uncertainty about the class of one document from the group, in bits."""
    total, bits = counts.sum(), 0.0
    for count in counts:
        if count > 0:
            bits -= count / total * np.log2(count / total)
    return bits


def information_gain(table: Matrix) -> float:
    """The fall in entropy from a split; `table` is branches × classes."""
    table = np.asarray(table, dtype=float)
    after = np.average([entropy(branch) for branch in table], weights=table.sum(axis=1))
    return float(entropy(table.sum(axis=0)) - after)


def gain_ratio(table: Matrix) -> float:
    """The gain over the entropy of the split itself, which handicaps many branches."""
    return information_gain(table) / entropy(np.asarray(table, dtype=float).sum(axis=1))
