"""Maximum entropy models, with features of the text and the class (chapter 8)."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from course_lib._types import Array, Label, Matrix, Vector
from course_lib.models._base import (
    MatrixClassifier,
    check_number,
    one_hot,
    several_classes,
    texts_and_labels,
)
from course_lib.models._lbfgs import minimise
from course_lib.models._newton import newton, suits_newton
from course_lib.models.logistic_math import log_softmax, softmax_loss
from course_lib.text._validation import each_text
from course_lib.text.bag_of_words import OpenVocabulary
from course_lib.text.feature_functions import feature_value, name_functions

JointFeature = Callable[[str, Label], Any]


class JointFeatures:
    """Feature values with one row for each pair of a document and a class."""

    def __init__(self, values: Matrix, n_classes: int) -> None:
        self.values, self.n_classes, self.size = values, n_classes, values.shape[1]

    def scores(self, weights: Array) -> Array:
        """Documents × classes: the weighted sum of the features of each pair."""
        return (self.values @ weights).reshape(-1, self.n_classes)

    def totals(self, P: Array) -> Array:
        """Each feature's total, with each pair counted as often as `P` says."""
        return self.values.T @ P.ravel()


class CrossedFeatures(JointFeatures):
    """Every column of a matrix paired with every class, without storing the pairs."""

    def __init__(self, X: Matrix, n_classes: int) -> None:
        self.values, self.n_classes, self.size = X, n_classes, X.shape[1] * n_classes

    def scores(self, weights: Array) -> Array:
        return self.values @ weights.reshape(-1, self.n_classes)

    def totals(self, P: Array) -> Array:
        return (self.values.T @ P).ravel()


class Maxent(MatrixClassifier):
    """A softmax over classes of a weighted sum of features f(text, class) (chapter 8).

    Args:
        features: Functions of a text and a class, as a list or a mapping from names.
            Each returns a number, or a mapping from feature names to numbers, so that
            one function can stand for a whole family. ``X`` is then raw texts. With
            None, ``X`` is a matrix, and each column is paired with each class.
        C: The inverse strength of the L2 penalty. ``np.inf`` means no penalty.
        fit_intercept: Give each class an unpenalised score of its own.
        tol: Stop when no slope of the mean objective is steeper than this.
        max_iter: The most iterations; reaching it gives a warning.

    After fitting, ``weights_`` is a series with each feature's weight.
    """

    def __init__(
        self,
        features: Mapping[str, JointFeature] | Sequence[JointFeature] | None = None,
        *,
        C: float = 1.0,
        fit_intercept: bool = True,
        tol: float = 1e-7,
        max_iter: int = 2000,
    ) -> None:
        self.features = features
        self.C = C
        self.fit_intercept = fit_intercept
        self.tol = tol
        self.max_iter = max_iter

    def fit(self, X: Matrix, y: Vector) -> Self:
        """Find the weights at which expected feature totals meet the observed ones."""
        check_number("C", self.C, infinity=True)
        read = self._training_data if self.features is None else texts_and_labels
        X, y = read(X, y)
        self.classes_ = several_classes(self, y)
        names = OpenVocabulary()
        F, Y = self._evaluate(X, names), one_hot(y, self.classes_)
        if self.features is None and suits_newton(X, len(self.classes_), self.C):
            best, self.n_iter_ = self._newton(X, Y)
        else:
            best, self.n_iter_ = self._lbfgs(F, Y)
        self._columns = dict(names)
        index = pd.Index(list(names), dtype=object, tupleize_cols=False)
        if self.features is None:
            index = pd.MultiIndex.from_product([range(X.shape[1]), self.classes_])
        self.weights_, self.intercept_ = (
            pd.Series(best[: F.size], index),
            best[F.size :],
        )
        return self

    @property
    def coef_(self) -> Array:
        """Classes × columns, for a model of a matrix."""
        if self.features is not None:
            raise AttributeError("With feature functions, the weights are in weights_.")
        return self.weights_.to_numpy().reshape(-1, len(self.classes_)).T

    def predict_log_proba(self, X: Matrix) -> Array:
        """ln P(c | d), documents × classes."""
        check_is_fitted(self)
        X = self._new_data(X) if self.features is None else list(each_text(X))
        scores = self._evaluate(X, self._columns).scores(self.weights_.to_numpy())
        return log_softmax(scores + self.intercept_)

    def predict_proba(self, X: Matrix) -> Array:
        """P(c | d), documents × classes."""
        return np.exp(self.predict_log_proba(X))

    def predict(self, X: Matrix) -> Array:
        """The most probable class of each document; a tie goes to the first class."""
        best = self.predict_log_proba(X).argmax(axis=1)
        return self.classes_[best]

    def _newton(self, X: Matrix, Y: Array) -> tuple[Array, Array]:
        weight, everyone = np.ones(len(Y)), np.arange(Y.shape[1])
        if len(everyone) > 2:
            W, b, steps = newton(self, X, Y, weight, everyone)
            return np.append(W, b), steps
        # Two classes get −w/2 and w/2, whose squares cost half as much as those of w.
        binary = clone(self).set_params(C=2 * self.C)
        w, b, steps = newton(binary, X, Y, weight, everyone[1:])
        return np.append(w * [-0.5, 0.5], b * [-0.5, 0.5]), steps

    def _lbfgs(self, F: JointFeatures, Y: Array) -> tuple[Array, Array]:
        def objective(parameters: Array) -> tuple[float, Array]:
            weights, intercept = np.split(parameters, [F.size])
            losses, errors = softmax_loss(F.scores(weights) + intercept, Y)
            value = losses.sum() + weights @ weights / (2 * self.C)
            gradient = np.append(
                F.totals(errors) + weights / self.C,
                errors.sum(axis=0) * self.fit_intercept,
            )
            return value / len(Y), gradient / len(Y)

        return minimise(self, objective, F.size + Y.shape[1])

    def _evaluate(self, X: Matrix, columns: dict[str, int]) -> JointFeatures:
        if self.features is None:
            return CrossedFeatures(X, len(self.classes_))
        functions = name_functions(self.features)
        values, places, row_starts = [], [], [0]
        for position, text in enumerate(X):
            for label in self.classes_.tolist():
                for name, value in _active(functions, text, label, position):
                    if name in columns:
                        values.append(value)
                        places.append(columns[name])
                row_starts.append(len(values))
        shape = (len(row_starts) - 1, len(columns))
        matrix = sparse.csr_array((values, places, row_starts), shape, dtype=float)
        return JointFeatures(matrix, len(self.classes_))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = self.features is not None
        tags.input_tags.two_d_array = self.features is None
        return tags


def _active(
    functions: dict[str, JointFeature], text: str, label: Label, position: int
) -> Iterator[tuple[str, float]]:
    for own_name, function in functions.items():
        result = function(text, label)
        for name, value in (
            result.items() if isinstance(result, Mapping) else [(own_name, result)]
        ):
            if value := feature_value(name, value, position):
                yield name, value
