"""The k-nearest-neighbours classifier (chapter 9)."""

import warnings
from collections.abc import Iterator
from typing import Self

import numpy as np
from scipy import sparse
from sklearn.utils import gen_batches

from course_lib._types import Array, Matrix, Vector
from course_lib._wording import check_choice, listing
from course_lib.models._base import MatrixClassifier, check_count
from course_lib.models.distances import METRICS

# Distances held at once. Each of a block's few temporary tables takes 16 MB.
BLOCK_CELLS = 2_000_000
TIE = 1e-9


class TieWarning(UserWarning):
    """Nothing in the data could choose between two classes."""


def seats(distances: Array, k: int) -> Array:
    """1 for each of a row's k nearest; those tied for the last seats share them."""
    last = np.partition(distances, k - 1, axis=1)[:, [k - 1]]
    tied = abs(distances - last) <= TIE * last
    nearer = (distances < last) & ~tied
    seats_left = k - nearer.sum(axis=1, keepdims=True)
    return nearer + tied * (seats_left / tied.sum(axis=1, keepdims=True))


class KNearestNeighbors(MatrixClassifier):
    """Let a document's nearest training documents vote on its class (chapter 9).

    Unlike in scikit-learn, the order of the rows never matters. Neighbours tied for
    the last place share its vote. A tied vote goes to the class with the nearest
    member, and then to the larger class. If even that ties, the first class is given,
    with a `TieWarning`. Distances are computed in blocks, so memory stays bounded.

    Args:
        n_neighbors: How many neighbours vote.
        weights: ``"uniform"``; ``"distance"`` for 1 / distance, where an exact copy
            takes the whole vote; or ``"similarity"`` for the cosine itself.
        metric: ``"cosine"`` or ``"euclidean"``.
    """

    def __init__(
        self, n_neighbors: int = 5, *, weights: str = "uniform", metric: str = "cosine"
    ) -> None:
        self.n_neighbors = n_neighbors
        self.weights = weights
        self.metric = metric

    def fit(self, X: Matrix, y: Vector) -> Self:
        """Store the rows of `X` and their labels `y`."""
        check_count("n_neighbors", self.n_neighbors)
        check_choice("metric", self.metric, METRICS)
        check_choice("weights", self.weights, ["uniform", "distance", "similarity"])
        if self.weights == "similarity" and self.metric != "cosine":
            raise ValueError("weights='similarity' needs metric='cosine'.")
        self._X, y = self._training_data(X, y)
        self.classes_, self._codes = np.unique(y, return_inverse=True)
        return self

    def kneighbors(self, X: Matrix) -> tuple[Array, Array]:
        """The distances and the training rows of each document's neighbours, in order."""
        distances, rows = [], []
        for block in self._distances(X):
            nearest = np.argsort(block, axis=1, kind="stable")[
                :, : self.n_neighbors
            ].copy()
            distances.append(np.take_along_axis(block, nearest, axis=1))
            rows.append(nearest)
        return np.vstack(distances), np.vstack(rows)

    def vote_shares(self, X: Matrix, Y: Matrix) -> Array:
        """The neighbours' mean of any table `Y` that has a row for each training row."""
        return np.vstack([self._votes(block) @ Y for block in self._distances(X)])

    def predict_proba(self, X: Matrix) -> Array:
        """Each class's share of the vote, documents × classes."""
        shares, winners, _ = self._decide(X)
        # The smallest possible nudge, so that the largest share is always the prediction.
        shares[np.arange(len(shares)), winners] = np.nextafter(shares.max(axis=1), 2)
        return shares.clip(0, 1)

    def predict(self, X: Matrix) -> Array:
        """The class with the most votes."""
        _, winners, undecided = self._decide(X)
        if undecided.any():
            warnings.warn(
                f"Classes are exactly tied for row {listing(np.flatnonzero(undecided))}; "
                "the first was given.",
                TieWarning,
                stacklevel=2,
            )
        return self.classes_[winners]

    def _distances(self, X: Matrix) -> Iterator[Array]:
        X, n_stored = self._new_data(X), len(self._codes)
        if self.n_neighbors > n_stored:
            raise ValueError(
                f"n_neighbors is {self.n_neighbors}, but there are only {n_stored} "
                "training documents."
            )
        for block in gen_batches(X.shape[0], max(1, BLOCK_CELLS // n_stored)):
            yield METRICS[self.metric](X[block], self._X)

    def _votes(self, distances: Array) -> sparse.csr_array:
        votes = plain = seats(distances, self.n_neighbors)
        if self.weights == "distance":
            copies = distances == 0
            inverse = votes / np.where(copies, 1, distances)
            votes = np.where(copies.any(axis=1, keepdims=True), copies, inverse)
        elif self.weights == "similarity":
            votes = votes * np.maximum(1 - distances, 0)
            votes = np.where(votes.any(axis=1, keepdims=True), votes, plain)
        return sparse.csr_array(votes / votes.sum(axis=1, keepdims=True))

    def _decide(self, X: Matrix) -> tuple[Array, Array, Array]:
        """The shares of the vote, the winners, and where the tie rules ran out."""
        shares, leaders = [], []
        for block in self._distances(X):
            Y = self._codes[:, None] == np.arange(len(self.classes_))
            shares.append(self._votes(block) @ Y.astype(float))
            leading = _best(shares[-1], True)
            for row in np.flatnonzero(leading.sum(axis=1) > 1):
                nearest = np.full(Y.shape[1], np.inf)
                np.minimum.at(nearest, self._codes, block[row])
                leading[row] = _best(Y.sum(axis=0), _best(-nearest, leading[row]))
            leaders.append(leading)
        leading = np.vstack(leaders)
        return np.vstack(shares), leading.argmax(axis=1), leading.sum(axis=1) > 1


def _best(values: Array, among: Array | bool) -> Array:
    values = np.where(among, values, -np.inf)
    return np.isclose(values, values.max(axis=-1, keepdims=True), rtol=TIE, atol=0)
