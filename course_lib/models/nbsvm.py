"""The SVM on naive Bayes features (chapter 10)."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numba import njit
from sklearn.utils import Tags
from sklearn.utils.validation import check_non_negative

from course_lib._types import Array, Label, Matrix, Vector
from course_lib.models._base import check_number, presence
from course_lib.models._rows import Rows
from course_lib.models._svm_examples import Examples
from course_lib.models.linear_svm import LinearSVM
from course_lib.models.naive_bayes import count_by_class, multinomial_log_probability


def log_count_ratio(X: Matrix, Y: Array, alpha: float) -> Array:
    """Naive Bayes's weight for each term; `Y` has columns for negative and positive."""
    negative, positive = multinomial_log_probability(count_by_class(X, Y), alpha)
    return positive - negative


@njit(cache=True, nogil=True)
def _scaled(X: Rows, factors: Array, weight: Array) -> tuple[Rows, Array, Array]:
    """X × factors; its rows' squared lengths; the columns that a weighted row has."""
    values, columns, starts = X
    scaled, squared_length = np.empty_like(values), np.empty_like(weight)
    occurs = np.zeros(len(factors), np.bool_)
    for i in range(len(weight)):
        total, counts = 0.0, weight[i] > 0
        for at in range(starts[i], starts[i + 1]):
            scaled[at] = value = values[at] * factors[columns[at]]
            total += value * value
            occurs[columns[at]] |= counts
        squared_length[i] = total
    return (scaled, columns, starts), squared_length, occurs


class NBSVM(LinearSVM):
    """An SVM on features scaled by naive Bayes's weights (Wang and Manning 2012).

    Args:
        C: As in `LinearSVM`, as are `loss`, `class_weight` and the solver's settings.
        alpha: The pseudo-count of the naive Bayes weights.
        beta: 1 is the SVM alone, 0 is naive Bayes, and the rest is a mixture.
        binary: Use only whether each value is above 0, as the paper does.
        fit_intercept: Mix the SVM's intercept with the log odds of the priors.
    """

    def __init__(
        self,
        C: float = 1.0,
        *,
        alpha: float = 1.0,
        beta: float = 0.25,
        binary: bool = True,
        loss: str = "squared_hinge",
        fit_intercept: bool = True,
        class_weight: str | Mapping[Label, float] | None = None,
        tol: float = 1e-4,
        max_iter: int = 5000,
        random_state: int | None = 0,
    ) -> None:
        super().__init__(
            C,
            loss=loss,
            fit_intercept=fit_intercept,
            class_weight=class_weight,
            tol=tol,
            max_iter=max_iter,
            random_state=random_state,
        )
        self.alpha = alpha
        self.beta = beta
        self.binary = binary

    def _fit_binary(
        self, examples: Examples, kept: Array, y: Array, cost: Array, weight: Array
    ) -> tuple[Array, int, bool]:
        Y = np.column_stack([y < 0, y > 0]) * weight[:, None]
        ratio = log_count_ratio(examples.X, Y, self.alpha)
        rows, squared_length, occurs = _scaled(
            examples.rows, np.append(ratio, 1), weight
        )
        w, passes, converged = self._solve(rows, squared_length, kept, y, cost)
        # Averaged over terms that occur, so that an empty column changes nothing.
        typical = abs(w[:-1])[occurs[:-1]].mean() if occurs[:-1].any() else 0.0
        prior = np.log(cost[y > 0].sum() + 1e-300) - np.log(cost[y < 0].sum() + 1e-300)
        bayes = typical * np.append(ratio, prior * self.fit_intercept)
        svm = w * np.append(ratio, 1)
        return (1 - self.beta) * bayes + self.beta * svm, passes, converged

    def _training_data(self, X: Matrix, y: Vector, reset: bool = True) -> Any:
        check_number("alpha", self.alpha)
        if not 0 <= self.beta <= 1:
            raise ValueError(f"beta must be from 0 to 1, not {self.beta!r}.")
        X, y = super()._training_data(X, y, reset)
        X = self._presence(X)
        check_non_negative(X, "NBSVM")
        return X, y

    def _new_data(self, X: Matrix) -> Matrix:
        return self._presence(super()._new_data(X))

    def _presence(self, X: Matrix) -> Matrix:
        return presence(X) if self.binary else X

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = not self.binary
        # scikit-learn's generic checks score on Gaussian blobs, which are not counts.
        tags.classifier_tags.poor_score = True
        return tags
