"""AdaBoost: each model attends to what the earlier ones got wrong (chapter 12)."""

from collections import deque
from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from sklearn.utils import check_random_state
from sklearn.utils.validation import has_fit_parameter

from course_lib._types import Array, Matrix, Vector
from course_lib.models._base import (
    binary_if_two,
    check_count,
    check_number,
    check_sample_weight,
    several_classes,
)
from course_lib.models._ensemble import (
    Ensemble,
    answers_of,
    fit_member,
    is_tree_on_matrix,
    seeded_clone,
    votes_of,
)
from course_lib.models._tree_growth import Cells
from course_lib.models.tree import DecisionTree


def boost(
    weights: Array, wrong: Array, n_classes: int = 2, rate: float = 1.0
) -> tuple[float, Array]:
    """One round: the say of a model with these mistakes, and the documents' new weights."""
    error = weights[wrong].sum()
    say = rate * (np.log((1 - error) / error) + np.log(n_classes - 1)) / 2
    weights = weights * np.exp(np.where(wrong, say, -say))
    return say, weights / weights.sum()


class AdaBoost(Ensemble):
    """A weighted vote of weak models, trained in turn on reweighted data (chapter 12).

    It predicts as scikit-learn's does, but ``estimator_weights_`` are the textbook
    ½ ln((1 − e) / e), which is half of that library's. It stops early at a model that
    is perfect, or no better than chance.

    Args:
        estimator: The weak model; a tree of one question by default. One that takes no
            ``sample_weight`` is given a sample drawn by weight.
        n_estimators: The most rounds.
        learning_rate: A factor on every model's say.
        random_state: The seed of the members and of any samples.

    After fitting: ``estimators_``, ``estimator_weights_``, ``estimator_errors_``, and
    the training documents' final ``document_weights_``.
    """

    def __init__(
        self,
        estimator: Any = None,
        n_estimators: int = 50,
        *,
        learning_rate: float = 1.0,
        random_state: int | None = 0,
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.random_state = random_state

    def fit(self, X: Matrix, y: Vector) -> Self:
        """Run the rounds on `X` and its labels `y`."""
        check_count("n_estimators", self.n_estimators)
        check_number("learning_rate", self.learning_rate)
        X, y = self._training_data(X, y)
        self.classes_ = several_classes(self, y)
        random, weights = (
            check_random_state(self.random_state),
            np.full(len(y), 1 / len(y)),
        )
        rounds: list[tuple[Any, float, float]] = []
        template = (
            DecisionTree(max_depth=1) if self.estimator is None else self.estimator
        )
        cells = Cells.of(X) if is_tree_on_matrix(template, X) else None
        for _ in range(self.n_estimators):
            member = seeded_clone(template, random)
            if cells is None:
                member = _fit_weighted(member, X, y, weights, random)
            else:
                member._grow(cells, y, check_sample_weight(weights, len(y)))
            wrong = answers_of(member, X) != y
            error = weights[wrong].sum()
            if error == 0:
                # Its say would be infinite; outvoting all the others does the same.
                rounds.append((member, 1 + sum(say for _, say, _ in rounds), 0.0))
            if error == 0 or error >= 1 - 1 / len(self.classes_) - 1e-12:
                break
            say, weights = boost(weights, wrong, len(self.classes_), self.learning_rate)
            rounds.append((member, say, error))
        if not rounds:
            raise ValueError(
                "The first model is no better than chance. Use a stronger one."
            )
        members, says, errors = zip(*rounds, strict=True)
        self.estimators_, self.document_weights_ = list(members), weights
        self.estimator_weights_, self.estimator_errors_ = (
            np.array(says),
            np.array(errors),
        )
        return self

    def decision_function(self, X: Matrix) -> Array:
        """The total say for each class; for two classes, the second's lead."""
        return binary_if_two(deque(self._running_totals(X), maxlen=1).pop())

    def predict(self, X: Matrix) -> Array:
        """The class with the most say."""
        totals = deque(self._running_totals(X), maxlen=1).pop()
        return self.classes_[totals.argmax(axis=1)]

    def staged_predict(self, X: Matrix) -> Iterator[Array]:
        """The predictions after each round."""
        for totals in self._running_totals(X):
            yield self.classes_[totals.argmax(axis=1)]

    def _running_totals(self, X: Matrix) -> Iterator[Array]:
        X, totals = self._new_data(X), np.zeros(1)
        for member, say in zip(self.estimators_, self.estimator_weights_, strict=True):
            totals = totals + say * votes_of(member, X, self.classes_, soft=False)
            yield totals


def _fit_weighted(
    member: Any, X: Matrix, y: Array, weights: Array, random: np.random.RandomState
) -> Any:
    if has_fit_parameter(member, "sample_weight"):
        return member.fit(X, y, sample_weight=weights)
    rows = random.choice(len(y), len(y), p=weights)
    return fit_member(member, X[rows], y[rows])
