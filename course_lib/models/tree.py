"""The decision tree (chapter 11)."""

from collections.abc import Mapping
from numbers import Integral
from typing import Self

import numpy as np
from sklearn.utils import check_random_state

from course_lib._types import Array, Label, Matrix, Vector
from course_lib._wording import check_choice
from course_lib.models._base import (
    MatrixClassifier,
    check_count,
    check_number,
    check_sample_weight,
    class_codes,
    distinct,
    weight_of_class,
)
from course_lib.models._rows import as_rows
from course_lib.models._tree_growth import LEAF, Cells
from course_lib.models._tree_splits import ENTROPY, GINI, Limits

CRITERIA = {"gini": GINI, "entropy": ENTROPY}


class DecisionTree(MatrixClassifier):
    """Ask of one feature at a time whether it exceeds a threshold (chapter 11).

    Equally good splits go to the first feature and the lowest threshold, where
    scikit-learn chooses at random. `course_lib.plots.tree` draws the result.

    Args:
        criterion: The impurity to lower: ``"gini"`` or ``"entropy"``.
        max_depth: The most questions on any path; None for no limit.
        min_samples_split: Do not split a node with fewer documents.
        min_samples_leaf: Do not make a leaf with fewer documents.
        min_weight_fraction_leaf: Nor one with a smaller share of all the weight.
        min_impurity_decrease: Do not split unless the fall in impurity, times the
            node's share of all the weight, is at least this.
        max_features: Features drawn at each node: a number, a share, ``"sqrt"``,
            ``"log2"``, or None for all. If none of them can split it, more are drawn.
        class_weight: ``"balanced"``, or a mapping from labels to weights.
        random_state: The seed for `max_features`.

    After fitting: ``tree_``, ``depth_``, ``n_leaves_`` and ``feature_importances_``,
    each feature's share of the total fall in impurity.
    """

    def __init__(
        self,
        *,
        criterion: str = "gini",
        max_depth: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        min_weight_fraction_leaf: float = 0.0,
        min_impurity_decrease: float = 0.0,
        max_features: float | str | None = None,
        class_weight: str | Mapping[Label, float] | None = None,
        random_state: int | None = 0,
    ) -> None:
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.min_weight_fraction_leaf = min_weight_fraction_leaf
        self.min_impurity_decrease = min_impurity_decrease
        self.max_features = max_features
        self.class_weight = class_weight
        self.random_state = random_state

    def fit(self, X: Matrix, y: Vector, sample_weight: Vector | None = None) -> Self:
        """Grow the tree on the rows of `X` and their labels `y`."""
        X, y = self._training_data(X, y)
        return self._grow(Cells.of(X), y, check_sample_weight(sample_weight, len(y)))

    def apply(self, X: Matrix) -> Array:
        """The number of the leaf that each document reaches."""
        X = self._new_data(X)
        return self.tree_.leaves_of(as_rows(X))

    def predict_proba(self, X: Matrix) -> Array:
        """The classes' shares of the training weight in each document's leaf."""
        return self._shares(self.apply(X))

    def predict(self, X: Matrix) -> Array:
        """The weightiest class in each document's leaf; a tie goes to the first."""
        return self._answers(self.apply(X))

    def _shares(self, leaves: Array) -> Array:
        counts = self.tree_.totals
        if len(counts) < len(leaves):
            return (counts / counts.sum(axis=1, keepdims=True))[leaves]
        return counts[leaves] / counts[leaves].sum(axis=1, keepdims=True)

    def _answers(self, leaves: Array) -> Array:
        reached, place = np.unique(leaves, return_inverse=True)
        return self.classes_[self._shares(reached).argmax(axis=1)][place]

    @property
    def feature_importances_(self) -> Array:
        tree = self.tree_
        splits = tree.feature != LEAF
        falls = np.bincount(
            tree.feature[splits], tree.decrease[splits], self.n_features_in_
        )
        return falls / (falls.sum() or 1)

    def _grow(self, cells: Cells, y: Array, weight: Array) -> Self:
        """Fit to cells that are already sorted, which a forest's trees can share."""
        check_choice("criterion", self.criterion, CRITERIA)
        check_count("min_samples_split", self.min_samples_split, least=2)
        check_count("min_samples_leaf", self.min_samples_leaf)
        for name in ("min_impurity_decrease", "min_weight_fraction_leaf"):
            check_number(name, getattr(self, name), zero=True)
        if self.max_depth is not None:
            check_count("max_depth", self.max_depth)
        self.classes_ = distinct(y)
        codes = class_codes(y, self.classes_)
        self.n_features_in_ = cells.n_features
        if self.class_weight is not None:
            weight = check_sample_weight(
                weight * weight_of_class(self.class_weight, y, None), len(y)
            )
        limits = Limits(
            CRITERIA[self.criterion],
            int(self.max_depth or len(y)),
            int(self.min_samples_split),
            int(self.min_samples_leaf),
            float(self.min_weight_fraction_leaf * weight.sum()),
            float(self.min_impurity_decrease * weight.sum()),
            self._features_to_draw(cells.n_features),
        )
        seed = check_random_state(self.random_state).randint(2**31 - 1)
        self.tree_ = cells.grow(codes, weight, weight, limits, seed)
        self.depth_ = int(self.tree_.depth.max())
        self.n_leaves_ = int((self.tree_.feature == LEAF).sum())
        return self

    def _features_to_draw(self, n_features: int) -> int:
        wanted = self.max_features
        if wanted is None or isinstance(wanted, str):
            rules = {
                None: n_features,
                "sqrt": n_features**0.5,
                "log2": np.log2(n_features),
            }
            check_choice("max_features", wanted, rules)
            return max(1, int(rules[wanted]))
        if isinstance(wanted, Integral):
            check_count("max_features", wanted)
            return int(wanted)
        if not 0 < wanted <= 1:
            raise ValueError(
                f"max_features as a share must be in (0, 1], not {wanted!r}."
            )
        return max(1, int(wanted * n_features))
