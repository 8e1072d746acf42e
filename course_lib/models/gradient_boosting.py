"""Gradient boosting: each tree is a step downhill on the log loss (chapter 12)."""

from collections import deque
from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from sklearn.base import is_classifier
from sklearn.utils import check_random_state

from course_lib._types import Array, Matrix, Vector
from course_lib.models._base import (
    MatrixClassifier,
    binary_if_two,
    check_count,
    check_number,
    one_hot,
    several_classes,
    warn_unconverged,
)
from course_lib.models._ensemble import seeded_clone
from course_lib.models._rows import Rows, as_rows
from course_lib.models._tree_growth import Cells, Tree
from course_lib.models._tree_splits import SQUARED_ERROR, Limits
from course_lib.models.logistic_math import log_softmax


def leaf_steps(leaves: Array, y: Array, p: Array) -> Array:
    """Newton's step for each leaf: its summed residuals over its summed curvature."""
    residual, curvature = np.bincount(leaves, y - p), np.bincount(leaves, p * (1 - p))
    return residual / np.where(curvature > 1e-150, curvature, np.inf)


class GradientBoosting(MatrixClassifier):
    """A sum of small regression trees, each fitted to what is still wrong (chapter 12).

    With more than two classes, each round grows one tree for each class.

    Args:
        n_estimators: The number of rounds.
        learning_rate: The share of each step that is taken.
        max_depth: The depth of each tree.
        min_samples_leaf: The fewest documents in a leaf.
        estimator: A scikit-learn regressor to use in place of our trees. One with
            leaves (an ``apply`` method) gets Newton's step in each; of any other, the
            predictions are the step.
        random_state: The seed of that regressor.

    After fitting, ``train_score_`` holds the mean training loss after each round.
    """

    def __init__(
        self,
        n_estimators: int = 100,
        *,
        learning_rate: float = 0.1,
        max_depth: int = 3,
        min_samples_leaf: int = 1,
        estimator: Any = None,
        random_state: int | None = 0,
    ) -> None:
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.estimator = estimator
        self.random_state = random_state

    def fit(self, X: Matrix, y: Vector) -> Self:
        """Run the rounds on the rows of `X` and their labels `y`."""
        for name in ("n_estimators", "max_depth", "min_samples_leaf"):
            check_count(name, getattr(self, name))
        check_number("learning_rate", self.learning_rate)
        if self.estimator is not None and is_classifier(self.estimator):
            raise ValueError(
                "estimator must be a regressor: it is fitted to residuals."
            )
        X, y = self._training_data(X, y)
        self.classes_ = several_classes(self, y)
        Y, K = one_hot(y, self.classes_), len(self.classes_)
        cells, random = Cells.of(X), check_random_state(self.random_state)
        rows = as_rows(X)
        self._start = np.log(Y.mean(axis=0))
        scores = np.tile(self._start, (len(y), 1))
        self.rounds_, losses = [], []
        for _ in range(self.n_estimators):
            P, steps = np.exp(log_softmax(scores)), []
            for c in range(K) if K > 2 else [1]:
                member = self._fit_member(X, cells, Y[:, c] - P[:, c], random)
                values = None
                if (
                    hasattr(member, "apply")
                    and (leaves := _leaves(member, X, rows)).ndim == 1
                ):
                    # K scores move at once but only their differences count.
                    values = leaf_steps(leaves, Y[:, c], P[:, c]) * (1 - (K > 2) / K)
                steps.append((c, member, values))
            self.rounds_.append(steps)
            scores = self._advance(scores, steps, X, rows)
            losses.append(-(Y * log_softmax(scores)).sum() / len(y))
        self.train_score_ = np.array(losses)
        if losses[-1] > min(losses) + 0.01:
            mend = "A step overshot and raised the loss. Lower learning_rate."
            warn_unconverged(self, f"{self.n_estimators} rounds", mend)
        return self

    def decision_function(self, X: Matrix) -> Array:
        """The summed scores; for two classes, the log odds of the second."""
        return binary_if_two(deque(self._running_scores(X), maxlen=1).pop())

    def predict_proba(self, X: Matrix) -> Array:
        """P(c | d), documents × classes."""
        return np.exp(log_softmax(deque(self._running_scores(X), maxlen=1).pop()))

    def predict(self, X: Matrix) -> Array:
        """The most probable class of each document."""
        return deque(self.staged_predict(X), maxlen=1).pop()

    def staged_predict(self, X: Matrix) -> Iterator[Array]:
        """The predictions after each round."""
        for scores in self._running_scores(X):
            yield self.classes_[scores.argmax(axis=1)]

    def _running_scores(self, X: Matrix) -> Iterator[Array]:
        X = self._new_data(X)
        scores, rows = np.tile(self._start, (X.shape[0], 1)), as_rows(X)
        for steps in self.rounds_:
            yield (scores := self._advance(scores, steps, X, rows))

    def _advance(self, scores: Array, steps: list[Any], X: Matrix, rows: Rows) -> Array:
        scores = scores.copy()
        for c, member, values in steps:
            step = (
                member.predict(X)
                if values is None
                else values[_leaves(member, X, rows)]
            )
            scores[:, c] += self.learning_rate * step
        return scores

    def _fit_member(
        self, X: Matrix, cells: Cells, residuals: Array, random: np.random.RandomState
    ) -> Any:
        if self.estimator is not None:
            return seeded_clone(self.estimator, random).fit(X, residuals)
        depth, leaf = int(self.max_depth), int(self.min_samples_leaf)
        limits = Limits(SQUARED_ERROR, depth, 2, leaf, 0.0, 0.0, cells.n_features)
        ones = np.ones_like(residuals)
        return cells.grow(0 * ones, residuals, ones, limits)


def _leaves(member: Any, X: Matrix, rows: Rows) -> Array:
    return member.leaves_of(rows) if isinstance(member, Tree) else member.apply(X)
