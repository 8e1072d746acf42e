"""Linear support vector machines, by dual coordinate descent (chapter 10)."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any, Self

import numpy as np
from numba import njit
from sklearn.utils import check_random_state
from sklearn.utils.extmath import row_norms

from course_lib._types import Array, Label, Matrix, Vector
from course_lib._wording import check_choice
from course_lib.models._base import (
    LinearClassifier,
    check_count,
    check_number,
    check_sample_weight,
    class_codes,
    one_against_rest,
    several_classes,
    warn_unconverged,
    weight_of_class,
)
from course_lib.models._rows import Rows, add_row, dot
from course_lib.models._svm_examples import Examples, shuffle_into, update_clearance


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


@njit(cache=True, nogil=True)
def _descend(
    X: Rows,
    y: Array,
    everyone: Array,
    squared_length: Array,
    ceiling: Array,
    give: Array,
    w: Array,
    tol: float,
    max_iter: int,
    seed: int,
) -> tuple[int, bool]:
    """Make shuffled passes until no slope is steep; the passes, and whether that came."""
    np.random.seed(seed)
    a, active, order = np.zeros(len(y)), everyone.copy(), everyone.copy()
    # Rows whose multiplier is 0 lie at least `clearance` beyond the margin of `w_then`.
    clearance, w_then, danger = np.full(len(y), np.inf), w.copy(), np.inf
    for i in everyone:
        clearance[i] = 0
    size = len(everyone)
    for passes in range(1, max_iter + 1):
        shuffle_into(order, active[:size])
        visits = 0
        for i in order[:size]:
            order[visits] = i
            visits += (a[i] > 0) | (clearance[i] <= danger)
        slope = coordinate_pass(
            X, y, order[:visits], squared_length, ceiling, give, a, w
        )
        if slope < tol and size == len(everyone):
            return passes, True
        # Most multipliers settle at a bound, so most passes can leave those out.
        recheck = slope < tol or passes % 10 == 0
        candidates, size = everyone if recheck else active[:size], 0
        for i in candidates:
            active[size] = i
            size += recheck | ((a[i] > 0) & (a[i] < ceiling[i]))
        if recheck:
            worst = update_clearance(X, y, squared_length, a, w, w_then, clearance)
            danger = 2 * max(worst, slope)
    return max_iter, False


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
        examples, y = self._examples(X, y)
        return self._fit_examples(examples, y, sample_weight)

    def _examples(self, X: Matrix, y: Vector) -> tuple[Examples, Array]:
        check_number("C", self.C)
        check_number("tol", self.tol)
        check_count("max_iter", self.max_iter)
        check_choice("loss", self.loss, ["squared_hinge", "hinge"])
        X, y = self._training_data(X, y)
        return Examples(X, self.fit_intercept), y

    def _fit_examples(
        self, examples: Examples, y: Array, sample_weight: Vector | None = None
    ) -> Self:
        """Fit to rows that are already prepared, which `OneVsRest`'s members share."""
        self.classes_ = several_classes(self, y)
        self.n_features_in_ = examples.X.shape[1]
        codes = class_codes(y, self.classes_)
        weight = check_sample_weight(sample_weight, len(y))
        by_class = weight_of_class(self.class_weight, y, weight)
        kept, weight = examples.merge_copies(codes, weight)

        fits, binary = [], len(self.classes_) == 2
        for signs in one_against_rest(codes, np.arange(len(self.classes_))):
            cost = self.C * weight * np.where((signs > 0) | binary, by_class, 1)
            fits.append(self._fit_binary(examples, kept, signs, cost, weight))
        W, passes, converged = map(np.array, zip(*fits, strict=True))
        W = np.asfortranarray(W)  # the layout in which prediction reads it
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
        self, examples: Examples, kept: Array, y: Array, cost: Array, weight: Array
    ) -> tuple[Array, int, bool]:
        """The weights, with the intercept last; the passes made; whether it converged."""
        return self._solve(examples.rows, examples.squared_length, kept, y, cost)

    def _solve(
        self, X: Rows, squared_length: Array, kept: Array, y: Array, cost: Array
    ) -> tuple[Array, int, bool]:
        # The squared hinge has no ceiling on a multiplier, but charges for its size.
        ceiling, give = cost, np.zeros(len(y))
        if self.loss == "squared_hinge":
            ceiling, give = np.full(len(y), np.inf), 0.5 / np.maximum(cost, 1e-300)
        w = np.zeros(self.n_features_in_ + 1)
        everyone = kept[((squared_length > 0) & (cost > 0))[kept]].astype(np.uint32)
        settings = float(self.tol), int(self.max_iter), _seed(self.random_state)
        passes, converged = _descend(
            X, y, everyone, squared_length, ceiling, give, w, *settings
        )
        return w, passes, converged


def _seed(random_state: Any) -> int:
    if isinstance(random_state, Integral) and 0 <= int(random_state) < 2**32:
        return int(random_state)
    return check_random_state(random_state).randint(2**31 - 1)
