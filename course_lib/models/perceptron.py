"""The perceptron, plain and averaged (chapter 8)."""

from typing import Self

import numpy as np
from numba import njit
from sklearn.utils import check_random_state

from course_lib._types import Array, Matrix, Vector
from course_lib.models._base import (
    LinearClassifier,
    check_count,
    class_codes,
    one_against_rest,
    several_classes,
    warn_unconverged,
)
from course_lib.models._rows import Rows, add_row, as_rows, dot


@njit(cache=True)
def perceptron_pass(
    X: Rows, y: Array, order: Array, w: Array, missed: Array, steps: int
) -> int:
    """Visit each document once, correct `w` at every mistake, and count the mistakes."""
    mistakes = 0
    for step, i in enumerate(order, steps):
        if y[i] * dot(X, i, w) <= 0:
            add_row(X, i, y[i], w)
            add_row(X, i, step * y[i], missed)  # for the average
            mistakes += 1
    return mistakes


class Perceptron(LinearClassifier):
    """A linear classifier that changes only when it is wrong (chapter 8).

    With more than two classes, each is learnt against the rest.

    Args:
        average: Use the mean of the weights over all steps, which is far steadier.
        max_iter: Passes over the data. The averaged perceptron makes them all. The
            plain one stops after a pass with no mistake, and warns if none comes.
        shuffle: Visit the documents in a new random order on each pass.
        fit_intercept: Add a feature that is always 1.
        random_state: The seed of the order.

    After fitting: ``coef_``, ``intercept_``, and ``mistakes_`` for each pass.
    """

    def __init__(
        self,
        *,
        average: bool = False,
        max_iter: int = 20,
        shuffle: bool = True,
        fit_intercept: bool = True,
        random_state: int | None = 0,
    ) -> None:
        self.average = average
        self.max_iter = max_iter
        self.shuffle = shuffle
        self.fit_intercept = fit_intercept
        self.random_state = random_state

    def fit(self, X: Matrix, y: Vector) -> Self:
        """Learn from the rows of `X` and their labels `y`."""
        check_count("max_iter", self.max_iter)
        X, y = self._training_data(X, y)
        self.classes_ = several_classes(self, y)
        rows, in_turn = as_rows(X, float(self.fit_intercept)), np.arange(len(y))
        codes = class_codes(y, self.classes_)
        problems = one_against_rest(codes, np.arange(len(self.classes_)))
        W, missed = np.zeros((2, len(problems), X.shape[1] + 1))
        random = check_random_state(self.random_state)
        self.mistakes_: list[int] = []
        for steps in range(0, self.max_iter * len(y), len(y)):
            order = random.permutation(len(y)) if self.shuffle else in_turn
            visited, labels = rows, problems
            if len(problems) > 8:  # then it pays to copy the rows into their order
                visited = as_rows(X[order], float(self.fit_intercept))
                labels, order = [signs[order] for signs in problems], in_turn
            self.mistakes_.append(
                sum(
                    perceptron_pass(visited, signs, order, W[c], missed[c], steps)
                    for c, signs in enumerate(labels)
                )
            )
            if not (self.mistakes_[-1] or self.average):
                break
        self.n_iter_ = len(self.mistakes_)
        if self.average:
            W = W - missed / (self.n_iter_ * len(y))
        elif self.mistakes_[-1]:
            mend = "The classes may overlap. Use average=True, or raise max_iter."
            warn_unconverged(self, f"{self.n_iter_} passes", mend)
        self.coef_, self.intercept_ = W[:, :-1], W[:, -1]
        return self
