"""Linear support vector machines, by dual coordinate descent (chapter 10)."""

from collections.abc import Mapping
from typing import Self

import numpy as np
from numba import njit
from scipy import sparse
from sklearn.utils import check_random_state
from sklearn.utils.extmath import row_norms

from course_lib._types import Array, Label, Matrix, Vector
from course_lib._wording import check_choice
from course_lib.models._base import (
    LinearClassifier,
    check_count,
    check_number,
    check_sample_weight,
    one_against_rest,
    several_classes,
    warn_unconverged,
    weight_of_class,
)
from course_lib.models._rows import Rows, add_row, as_rows, dot


@njit(cache=True, nogil=True)
def coordinate_pass(
    X: Rows,
    y: Array,
    order: Array,
    squared_length: Array,
    ceiling: Array,
    give: Array,
    a: Array,
    w: Array,
) -> float:
    """Move each multiplier a[i] to its best value; return the steepest slope met."""
    steepest = 0.0
    for i in order:
        slope = 1 - y[i] * dot(X, i, w) - give[i] * a[i]
        best = min(max(a[i] + slope / (squared_length[i] + give[i]), 0.0), ceiling[i])
        if best != a[i]:
            add_row(X, i, (best - a[i]) * y[i], w)
            a[i] = best
            steepest = max(steepest, abs(slope))
    return steepest


class LinearSVM(LinearClassifier):
    """The widest soft margin between each class and the rest (chapter 10).

    It solves the problem of scikit-learn's ``LinearSVC``, in which the intercept is
    the weight of a constant feature, and so is penalised too.

    Args:
        C: The weight of the total loss against ‖w‖² / 2.
        loss: ``"squared_hinge"`` or ``"hinge"``.
        fit_intercept: Add a feature that is always 1.
        class_weight: ``"balanced"``, or a mapping from labels to multiples of `C`. With
            more than two classes it applies to a class only where that is the positive.
        tol: Stop when no multiplier's slope is steeper than this.
        max_iter: The most passes over the data; reaching it gives a warning.
        random_state: The seed of the order in which documents are visited.

    After fitting: ``coef_``, ``intercept_``, ``n_iter_`` and ``margin_``, the full
    width 2 / ‖w‖ for each row of ``coef_``.
    """

    def __init__(
        self,
        C: float = 1.0,
        *,
        loss: str = "squared_hinge",
        fit_intercept: bool = True,
        class_weight: str | Mapping[Label, float] | None = None,
        tol: float = 1e-4,
        max_iter: int = 5000,
        random_state: int | None = 0,
    ) -> None:
        self.C = C
        self.loss = loss
        self.fit_intercept = fit_intercept
        self.class_weight = class_weight
        self.tol = tol
        self.max_iter = max_iter
        self.random_state = random_state

    def fit(self, X: Matrix, y: Vector, sample_weight: Vector | None = None) -> Self:
        """Find the weights for the rows of `X` and their labels `y`."""
        check_number("C", self.C)
        check_number("tol", self.tol)
        check_count("max_iter", self.max_iter)
        check_choice("loss", self.loss, ["squared_hinge", "hinge"])
        X, y = self._training_data(X, y)
        self.classes_ = several_classes(self, y)
        weight = check_sample_weight(sample_weight, len(y))
        by_class = weight_of_class(self.class_weight, y, weight)
        X = sparse.csr_array(X)
        kept, weight = _merge_copies(X, y, weight)
        X, y, by_class = X[kept], y[kept], by_class[kept]

        fits, binary = [], len(self.classes_) == 2
        for signs in one_against_rest(y, self.classes_):
            cost = self.C * weight * np.where((signs > 0) | binary, by_class, 1)
            fits.append(self._fit_binary(X, signs, cost, weight))
        W, passes, converged = map(np.array, zip(*fits, strict=True))
        self.coef_, self.intercept_, self.n_iter_ = (
            W[:, :-1],
            W[:, -1],
            int(passes.max()),
        )
        if not converged.all():
            mend = "Raise max_iter, lower C, or scale the rows, as TfIdf does."
            warn_unconverged(self, f"{self.max_iter} passes", mend)
        return self

    @property
    def margin_(self) -> Array:
        with np.errstate(divide="ignore"):
            return 2 / row_norms(self.coef_)

    def _fit_binary(
        self, X: Matrix, y: Array, cost: Array, weight: Array
    ) -> tuple[Array, int, bool]:
        """The weights, with the intercept last; the passes made; whether it converged."""
        rows = as_rows(X, float(self.fit_intercept))
        squared_length = row_norms(X, squared=True) + self.fit_intercept
        # The squared hinge has no ceiling on a multiplier, but charges for its size.
        ceiling, give = cost, np.zeros(len(y))
        if self.loss == "squared_hinge":
            ceiling, give = np.full(len(y), np.inf), 0.5 / np.maximum(cost, 1e-300)
        a, w = np.zeros(len(y)), np.zeros(X.shape[1] + 1)
        everyone = active = np.flatnonzero((squared_length > 0) & (cost > 0))
        random = check_random_state(self.random_state)
        for passes in range(1, self.max_iter + 1):
            order = random.permutation(active)
            slope = coordinate_pass(rows, y, order, squared_length, ceiling, give, a, w)
            if slope < self.tol and len(active) == len(everyone):
                return w, passes, True
            # Most multipliers settle at a bound, so most passes can leave those out.
            recheck = slope < self.tol or passes % 10 == 0
            active = everyone if recheck else np.flatnonzero((a > 0) & (a < ceiling))
        return w, self.max_iter, False


def _merge_copies(X: Matrix, y: Array, weight: Array) -> tuple[Array, Array]:
    """One row for each distinct example, in an order of their own, and their weights.

    The search then takes the same path however the rows were ordered or repeated.
    """
    projections = X @ np.random.default_rng(0).random((X.shape[1], 2))
    keys = np.column_stack([projections, np.unique(y, return_inverse=True)[1]])
    _, first, copy_of = np.unique(keys, axis=0, return_index=True, return_inverse=True)
    merged = np.bincount(copy_of, weight)
    return first[merged > 0], merged[merged > 0]
