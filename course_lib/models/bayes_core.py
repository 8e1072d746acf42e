"""The steps that every naive Bayes model shares: count, smooth, score (chapter 5)."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np

from course_lib._types import Array, Matrix, Vector
from course_lib.models._base import (
    MatrixClassifier,
    check_class_prior,
    check_sample_weight,
    declared_classes,
    distinct,
    one_hot,
)
from course_lib.models.bayes_rule import BayesRuleMixin


class NaiveBayes(BayesRuleMixin, MatrixClassifier, ABC):
    """A variant supplies its counts, its estimates and its likelihood."""

    feature_log_prob_: Array

    def fit(self, X: Matrix, y: Vector, sample_weight: Vector | None = None) -> Self:
        """Learn from the rows of `X` and their labels `y`, forgetting earlier ones."""
        X, y = self._training_data(X, y)
        return self._learn(X, y, distinct(y), sample_weight, afresh=True)

    def partial_fit(
        self,
        X: Matrix,
        y: Vector,
        classes: Vector | None = None,
        sample_weight: Vector | None = None,
    ) -> Self:
        """Add a batch to the counts. The first call must list all the `classes`."""
        afresh = not hasattr(self, "classes_")
        X, y = self._training_data(X, y, reset=afresh)
        return self._learn(X, y, declared_classes(self, classes), sample_weight, afresh)

    def predict_joint_log_proba(self, X: Matrix) -> Array:
        """ln P(c, d), documents × classes, up to a constant for each document."""
        X = self._features(self._new_data(X))
        return self.class_log_prior_ + self._log_likelihood(X)

    def _learn(
        self, X: Matrix, y: Array, classes: Array, weight: Vector | None, afresh: bool
    ) -> Self:
        self._check_settings()
        X = self._features(X)
        Y = one_hot(y, classes) * check_sample_weight(weight, len(y))[:, None]
        if afresh:
            self.classes_, self.class_count_ = classes, np.zeros(len(classes))
            self._start(len(classes), X.shape[1])
        self._count(X, Y)
        self.class_count_ += Y.sum(axis=0)
        return self._estimate()

    def _estimate(self) -> Self:
        with np.errstate(divide="ignore", invalid="ignore"):
            self.class_log_prior_ = np.log(self._prior())
            self._smooth()
        return self

    def _choose_prior(self, name: str, given: Vector | None, fitted: bool) -> Array:
        if given is not None:
            return check_class_prior(name, given, self.classes_)
        sizes = self.class_count_ if fitted else np.ones(len(self.classes_))
        return sizes / sizes.sum()

    def _features(self, X: Matrix) -> Matrix:
        return X

    @abstractmethod
    def _check_settings(self) -> None: ...

    @abstractmethod
    def _start(self, n_classes: int, n_features: int) -> None: ...

    @abstractmethod
    def _count(self, X: Matrix, Y: Array) -> None: ...

    @abstractmethod
    def _prior(self) -> Array: ...

    @abstractmethod
    def _smooth(self) -> None: ...

    @abstractmethod
    def _log_likelihood(self, X: Matrix) -> Array: ...
