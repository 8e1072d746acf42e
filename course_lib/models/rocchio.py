"""The nearest-centroid classifier (chapter 9)."""

from typing import Self

import numpy as np

from course_lib._types import Array, Matrix, Vector
from course_lib._wording import check_choice
from course_lib.models._base import (
    MatrixClassifier,
    binary_if_two,
    one_hot,
    several_classes,
)
from course_lib.models.distances import METRICS


def centroids(X: Matrix, Y: Array) -> Array:
    """Classes × features: the mean of each class's rows."""
    return (Y.T @ X) / Y.sum(axis=0)[:, None]


class Rocchio(MatrixClassifier):
    """Give a document the class whose centroid is nearest (chapter 9).

    `metric` is ``"euclidean"``, as in scikit-learn's ``NearestCentroid``, or
    ``"cosine"``, which that class lacks. After fitting, ``centroids_`` is classes ×
    features.
    """

    def __init__(self, metric: str = "euclidean") -> None:
        self.metric = metric

    def fit(self, X: Matrix, y: Vector) -> Self:
        """Average the rows of `X` within each class of `y`."""
        check_choice("metric", self.metric, METRICS)
        X, y = self._training_data(X, y)
        self.classes_ = several_classes(self, y)
        self.centroids_ = centroids(X, one_hot(y, self.classes_))
        return self

    def distances(self, X: Matrix) -> Array:
        """Documents × classes: the distance to each centroid."""
        return METRICS[self.metric](self._new_data(X), self.centroids_)

    def decision_function(self, X: Matrix) -> Array:
        """Minus the distances; for two classes, how much nearer the second is."""
        return binary_if_two(-self.distances(X))

    def predict(self, X: Matrix) -> Array:
        """The class of the nearest centroid; a tie goes to the first class."""
        nearest = np.argmin(self.distances(X), axis=1)
        return self.classes_[nearest]
