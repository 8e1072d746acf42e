"""Logistic regression: binary, softmax and pivot (chapter 6)."""

import warnings
from collections.abc import Mapping
from typing import Self

import numpy as np
from scipy import sparse

from course_lib._types import Array, Label, Matrix, Vector
from course_lib._wording import suggestion
from course_lib.models._base import (
    LinearClassifier,
    check_number,
    check_sample_weight,
    one_hot,
    score_for_each_class,
    several_classes,
    weight_of_class,
)
from course_lib.models._lbfgs import minimise
from course_lib.models._newton import newton, suits_newton
from course_lib.models.logistic_math import log_softmax, softmax_loss


class SeparationWarning(UserWarning):
    """Some outcomes are predicted perfectly, so no finite estimate exists."""


class LogisticRegression(LinearClassifier):
    """Model P(c | d) directly, by weights that make the training labels probable.

    It minimises the summed log loss plus ‖w‖² / 2C, as scikit-learn's does; the
    intercepts are not penalised. For standard errors and tests, see
    `course_lib.odds.fit_logit`. A large penalised model is fitted by Newton's method
    with conjugate gradients, and any other by L-BFGS.

    Args:
        C: The inverse strength of the penalty. ``np.inf`` means no penalty.
        pivot: A class whose weights are fixed at 0, so that the others are log odds
            against it. By default three or more classes each get weights (softmax).
            With two classes the model is always the binary one.
        fit_intercept: Give each class an intercept.
        class_weight: ``"balanced"``, or a mapping from labels to weights.
        tol: Stop when no slope of the mean objective is steeper than this.
        max_iter: The most iterations; reaching it gives a warning.

    After fitting, ``coef_`` is classes × features and ``intercept_`` has one value for
    each class. With two classes there is a single row: the log odds of ``classes_[1]``.
    """

    def __init__(
        self,
        C: float = 1.0,
        *,
        pivot: Label | None = None,
        fit_intercept: bool = True,
        class_weight: str | Mapping[Label, float] | None = None,
        tol: float = 1e-7,
        max_iter: int = 2000,
    ) -> None:
        self.C = C
        self.pivot = pivot
        self.fit_intercept = fit_intercept
        self.class_weight = class_weight
        self.tol = tol
        self.max_iter = max_iter

    def fit(self, X: Matrix, y: Vector, sample_weight: Vector | None = None) -> Self:
        """Find the weights for the rows of `X` and their labels `y`."""
        check_number("C", self.C, infinity=True)
        X, y = self._training_data(X, y)
        classes = several_classes(self, y)
        free = self._classes_with_weights(classes)
        Y, weight = one_hot(y, classes), check_sample_weight(sample_weight, len(y))
        weight = weight * weight_of_class(self.class_weight, y, weight)
        W, b = self._best_weights(X, Y, weight, free)
        self.classes_ = classes
        self.coef_, self.intercept_ = (W[1:], b[1:]) if len(classes) == 2 else (W, b)
        if np.isinf(self.C):
            self._warn_if_separated(X[weight > 0], Y[weight > 0], W, b)
        return self

    def predict_log_proba(self, X: Matrix) -> Array:
        """ln P(c | d), documents × classes."""
        return log_softmax(score_for_each_class(self.decision_function(X)))

    def predict_proba(self, X: Matrix) -> Array:
        """P(c | d), documents × classes."""
        return np.exp(self.predict_log_proba(X))

    def _classes_with_weights(self, classes: Array) -> Array:
        if self.pivot is not None and self.pivot not in classes.tolist():
            raise ValueError(
                f"pivot={self.pivot!r} is not a class. {suggestion(self.pivot, classes)}"
            )
        # The binary model is the pivot model with the first class as its pivot.
        pivot = classes[0] if len(classes) == 2 else self.pivot
        return np.flatnonzero([label != pivot for label in classes])

    def _best_weights(
        self, X: Matrix, Y: Array, weight: Array, free: Array
    ) -> tuple[Array, Array]:
        """Minimise over the weights of the `free` classes; the others stay at 0."""
        solve = newton if suits_newton(X, len(free), self.C) else type(self)._lbfgs
        weights, intercepts, self.n_iter_ = solve(self, X, Y, weight, free)
        W, b = np.zeros((X.shape[1], Y.shape[1])), np.zeros(Y.shape[1])
        W[:, free], b[free] = weights, intercepts
        return W.T, b

    def _lbfgs(
        self, X: Matrix, Y: Array, weight: Array, free: Array
    ) -> tuple[Array, Array, Array]:
        total = weight.sum()
        scale = self._feature_scale(X, weight)

        def unpack(parameters: Array) -> tuple[Array, Array]:
            table = parameters.reshape(-1, len(free)) * scale
            return table[:-1], table[-1]

        def objective(parameters: Array) -> tuple[float, Array]:
            W, b = unpack(parameters)
            Z = np.zeros_like(Y)
            Z[:, free] = X @ W + b
            losses, slopes = softmax_loss(Z, Y)
            errors = weight[:, None] * slopes[:, free]
            value = weight @ losses + np.vdot(W, W) / (2 * self.C)
            gradient = np.vstack([X.T @ errors + W / self.C, errors.sum(axis=0)])
            return value / total, (gradient * scale).ravel() / total

        best, iterations = minimise(self, objective, len(scale) * len(free))
        return *unpack(best), iterations

    def _feature_scale(self, X: Matrix, weight: Array) -> Array:
        """The unit in which the optimiser sees each weight, the intercept last.

        Shrinking the steps for features with large values changes the path to the
        minimum, not the minimum; raw counts then need far fewer iterations.
        """
        mean_square = weight @ (X * X) / weight.sum()
        scale = 1 / np.sqrt(1 + 30 * np.append(mean_square, 1.0))
        scale[-1] *= self.fit_intercept
        return scale[:, None]

    def _warn_if_separated(self, X: Matrix, Y: Array, W: Array, b: Array) -> None:
        # Two cheap and sufficient signs; odds.fit_logit makes the exact test.
        rows = sparse.csr_array(X)
        positive, negative = Y.T @ (rows > 0), Y.T @ (rows < 0)
        one_sign = positive.any(axis=0) != negative.any(axis=0)
        lacking = np.flatnonzero(one_sign & ~(positive + negative).all(axis=0))
        scores = X @ W.T + b
        if (scores[Y == 1] > np.where(Y == 1, -np.inf, scores).max(axis=1)).all():
            cause = "the classes can be separated perfectly"
        elif lacking.size:
            cause = f"some class never has {self._feature_names(lacking)}"
        else:
            return
        warnings.warn(
            f"Without a penalty no finite best weights exist, because {cause}. These "
            "weights are only where the search stopped. Use a finite C.",
            SeparationWarning,
            stacklevel=3,
        )
