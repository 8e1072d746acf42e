"""Support vector machines with kernels, by sequential minimal optimisation (chapter 10)."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import combinations
from typing import Self

import numpy as np
from scipy import sparse
from sklearn.utils import gen_batches
from sklearn.utils.extmath import row_norms

from course_lib._types import Array, Label, Matrix, Vector
from course_lib._wording import check_choice
from course_lib.models._base import (
    MatrixClassifier,
    check_count,
    check_number,
    class_codes,
    score_for_each_class,
    several_classes,
    warn_unconverged,
    weight_of_class,
)
from course_lib.models._compiled_smo import KERNELS, compiled_smo
from course_lib.models._rows import as_rows
from course_lib.models.distances import dot_products

# Kernel values held at once: 200 MB while training, and less while predicting.
CACHE_CELLS = 25_000_000
MANY_CLASSES = 4  # from here on, the pairs are solved by a compiled twin of `smo`

Solution = tuple[Array, float, int, float]  # v, the intercept, the steps, ‖w‖²


def smo(
    row: Callable[[int], Array],
    diagonal: Array,
    y: Array,
    cost: Array,
    tol: float,
    max_iter: int,
) -> tuple[Array, float, int]:
    """Solve the dual for v = a·y, two multipliers at a time. `row(i)` is K(xᵢ, all).

    Returns v, the intercept, and the number of steps.
    """
    low, high = np.minimum(0, y * cost), np.maximum(0, y * cost)
    v, wanted, steps = np.zeros(len(y)), y.copy(), 0  # wanted = y − Σ v K
    while True:
        can_rise, can_fall = v < high, v > low
        i = int(np.where(can_rise, wanted, -np.inf).argmax())
        gap = np.where(can_fall, wanted[i] - wanted, -np.inf)
        if gap.max() < tol or steps == max_iter:
            break
        curvature = np.maximum(diagonal[i] + diagonal - 2 * row(i), 1e-12)
        j = int((np.maximum(gap, 0) ** 2 / curvature).argmax())
        step = min(gap[j] / curvature[j], high[i] - v[i], v[j] - low[j])
        v[i], v[j] = min(v[i] + step, high[i]), max(v[j] - step, low[j])
        wanted -= step * (row(i) - row(j))
        steps += 1
    on_margin = can_rise & can_fall
    b = wanted[on_margin].mean() if on_margin.any() else wanted[i] - gap.max() / 2
    return v, b, steps


class KernelSVM(MatrixClassifier):
    """A soft-margin SVM with a linear, polynomial or RBF kernel (chapter 10).

    It solves the problem of scikit-learn's ``SVC``: hinge loss, a free intercept, and
    one machine for each pair of classes. A tied vote goes to the more confident class.

    Args:
        C: The weight of the total hinge loss against ‖w‖² / 2.
        kernel: ``"linear"``, ``"poly"`` or ``"rbf"``.
        degree: The power of the polynomial kernel, (γ a·b + coef0) ^ degree.
        gamma: γ: a number, ``"scale"`` for 1 / (features × the variance of X), or
            ``"auto"`` for 1 / features.
        coef0: The constant of the polynomial kernel.
        class_weight: ``"balanced"``, or a mapping from labels to multiples of `C`.
        tol: Stop when no pair of multipliers has a larger gap than this.
        max_iter: The most steps for one machine; reaching it gives a warning.

    After fitting, ``support_`` holds the rows of the ``support_vectors_``. For each of
    the ``pairs_`` of classes there is a row of ``dual_coef_`` (multiplier × label, the
    second class positive), an ``intercept_`` and a ``margin_``, the full width 2 / ‖w‖.
    A linear machine for two classes also has ``coef_``.
    """

    def __init__(
        self,
        C: float = 1.0,
        *,
        kernel: str = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        class_weight: str | Mapping[Label, float] | None = None,
        tol: float = 1e-3,
        max_iter: int = 200_000,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.class_weight = class_weight
        self.tol = tol
        self.max_iter = max_iter

    def fit(self, X: Matrix, y: Vector) -> Self:
        """Find the support vectors among the rows of `X`."""
        check_number("C", self.C)
        check_number("tol", self.tol)
        check_count("degree", self.degree)
        check_count("max_iter", self.max_iter)
        check_choice("kernel", self.kernel, KERNELS)
        X, y = self._training_data(X, y)
        self.classes_ = several_classes(self, y)
        self.gamma_ = self._choose_gamma(X)
        cost = self.C * weight_of_class(self.class_weight, y, None)
        if not cost.min() > 0:
            raise ValueError("class_weight must be above 0 for every class.")
        self.pairs_ = list(combinations(self.classes_.tolist(), 2))

        codes, fits, duals = class_codes(y, self.classes_), [], []
        solve = self._solver(X)
        for first, second in combinations(range(len(self.classes_)), 2):
            rows = np.flatnonzero((codes == first) | (codes == second))
            signs = np.where(codes[rows] == second, 1.0, -1.0)
            v, b, steps, w_squared = solve(rows, signs, cost[rows])
            duals.append((v[v != 0], rows[v != 0]))
            fits.append((b, steps, 2 / np.sqrt(w_squared) if w_squared > 0 else np.inf))
        self.intercept_, self.n_iter_, self.margin_ = map(
            np.array, zip(*fits, strict=True)
        )
        values, columns = (np.concatenate(part) for part in zip(*duals, strict=True))
        starts = np.cumsum([0, *(len(v) for v, _ in duals)])
        dual = sparse.csr_array((values, columns, starts), (len(duals), len(y)))
        self.support_ = np.unique(dual.indices)
        self.support_vectors_, self._dual = X[self.support_], dual[:, self.support_]
        if self.n_iter_.max() == self.max_iter:
            warn_unconverged(
                self, f"{self.max_iter} steps", "Raise max_iter, or lower C."
            )
        return self

    @property
    def dual_coef_(self) -> Array:
        return self._dual.toarray()

    @property
    def coef_(self) -> Array:
        if self.kernel != "linear" or len(self.classes_) > 2:
            raise AttributeError("coef_ needs kernel='linear' and two classes.")
        return self.dual_coef_ @ self.support_vectors_

    def decision_function(self, X: Matrix) -> Array:
        """For two classes the score; for more, each class's votes, ± ⅓ for confidence."""
        X, vectors = self._new_data(X), self.support_vectors_
        size = max(1, CACHE_CELLS // 10 // max(vectors.shape[0], len(self.pairs_)))
        return np.concatenate(
            [self._scores(X[block]) for block in gen_batches(X.shape[0], size)]
        )

    def predict(self, X: Matrix) -> Array:
        """The class that wins the most pairs."""
        best = score_for_each_class(self.decision_function(X)).argmax(axis=1)
        return self.classes_[best]

    def _kernel(self, dots: Array, a_squared: Array, b_squared: Array) -> Array:
        """K(a, b), from a·b and the two squared lengths."""
        if self.kernel == "poly":
            return (self.gamma_ * dots + self.coef0) ** self.degree
        if self.kernel == "rbf":
            return np.exp(-self.gamma_ * (a_squared + b_squared - 2 * dots))
        return dots

    def _solver(self, X: Matrix) -> Callable[[Array, Array, Array], Solution]:
        """A function that fits one machine, given its rows, labels and costs."""
        if len(self.classes_) < MANY_CLASSES:
            return lambda rows, y, cost: self._fit_pair(X[rows], y, cost)
        matrix, squared = as_rows(X), row_norms(X, squared=True)
        diagonal, x = self._kernel(squared, squared, squared), np.zeros(X.shape[1])
        numbers = float(self.gamma_), float(self.coef0), int(self.degree)
        kernel = KERNELS.index(self.kernel), *numbers
        room = np.empty(max(min(CACHE_CELLS, len(squared) ** 2), 2 * len(squared)))

        def solve(rows: Array, y: Array, cost: Array) -> Solution:
            n, limits = len(rows), (float(self.tol), int(self.max_iter))
            table = room[: min(n, len(room) // n) * n].reshape(-1, n)
            problem = matrix, rows, squared[rows], x
            return compiled_smo(
                problem, kernel, table, diagonal[rows], y, cost, *limits
            )

        return solve

    def _fit_pair(self, X: Matrix, y: Array, cost: Array) -> Solution:
        X, squared = sparse.csr_array(X), row_norms(X, squared=True)

        @lru_cache(maxsize=max(2, CACHE_CELLS // len(y)))
        def row(i: int) -> Array:
            x, cells = np.zeros(X.shape[1]), slice(*X.indptr[i : i + 2])
            x[X.indices[cells]] = X.data[cells]
            return self._kernel(X @ x, squared[i], squared)

        diagonal = self._kernel(squared, squared, squared)
        v, b, steps = smo(row, diagonal, y, cost, self.tol, self.max_iter)
        w_squared = sum(v[i] * (row(i) @ v) for i in np.flatnonzero(v).tolist())
        return v, b, steps, w_squared

    def _scores(self, X: Matrix) -> Array:
        vectors = self.support_vectors_
        squared = row_norms(X, squared=True)[:, None], row_norms(vectors, squared=True)
        by_pair = self._kernel(dot_products(X, vectors), *squared) @ self._dual.T
        by_pair += self.intercept_
        if len(self.classes_) == 2:
            return by_pair[:, 0]
        first, second = (
            np.eye(len(self.classes_))[c]
            for c in np.triu_indices(len(self.classes_), 1)
        )
        votes = (by_pair > 0) @ second + (by_pair <= 0) @ first
        confidence = by_pair @ (second - first)
        return votes + confidence / (3 * (abs(confidence) + 1))

    def _choose_gamma(self, X: Matrix) -> float:
        if not isinstance(self.gamma, str):
            check_number("gamma", self.gamma)
            return self.gamma
        check_choice("gamma", self.gamma, ["scale", "auto"])
        variance = (X * X).mean() - X.mean() ** 2 if self.gamma == "scale" else 1
        return 1 / (X.shape[1] * variance) if variance > 0 else 1.0
