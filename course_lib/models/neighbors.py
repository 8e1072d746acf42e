"""The k-nearest-neighbours classifier (chapter 9)."""

import warnings
from collections.abc import Iterator
from typing import Self

import numpy as np
from scipy import sparse
from sklearn.utils import gen_batches
from sklearn.utils.validation import check_is_fitted

from course_lib._types import Array, Matrix, Vector
from course_lib._wording import check_choice, listing
from course_lib.models._base import MatrixClassifier, check_count, class_codes, distinct
from course_lib.models._shortlist import TermIndex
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
        self.classes_ = distinct(y)
        self._codes = class_codes(y, self.classes_)
        return self

    def kneighbors(self, X: Matrix) -> tuple[Array, Array]:
        """The distances and the training rows of each document's neighbours, in order."""
        distances, rows = [], []
        for block, stored in self._candidates(X):
            nearest = np.argsort(block, axis=1, kind="stable")[:, : self.n_neighbors]
            distances.append(np.take_along_axis(block, nearest, axis=1))
            rows.append(np.take_along_axis(stored, nearest, axis=1))
        return np.vstack(distances), np.vstack(rows)

    def vote_shares(self, X: Matrix, Y: Matrix) -> Array:
        """The neighbours' mean of any table `Y` that has a row for each training row."""
        return np.vstack([self._votes(*block) @ Y for block in self._candidates(X)])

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

    def _candidates(self, X: Matrix) -> Iterator[tuple[Array, Array]]:
        """In blocks: distances to all that may be neighbours, and their training rows."""
        X, n_stored = self._new_data(X), len(self._codes)
        if self.n_neighbors > n_stored:
            raise ValueError(
                f"n_neighbors is {self.n_neighbors}, but there are only {n_stored} "
                "training documents."
            )
        blocks = gen_batches(X.shape[0], max(1, BLOCK_CELLS // n_stored))
        if sparse.issparse(X) and sparse.issparse(self._X):
            index = TermIndex(self._X, self.metric)
            yield from (index.shortlist(X[b], self.n_neighbors, TIE) for b in blocks)
            return
        for block in blocks:
            distances = METRICS[self.metric](X[block], self._X)
            yield distances, np.broadcast_to(np.arange(n_stored), distances.shape)

    def _votes(self, distances: Array, stored: Array) -> sparse.csr_array:
        votes = plain = seats(distances, self.n_neighbors)
        if self.weights == "distance":
            copies = distances == 0
            inverse = votes / np.where(copies, 1, distances)
            votes = np.where(copies.any(axis=1, keepdims=True), copies, inverse)
        elif self.weights == "similarity":
            votes = votes * np.maximum(1 - distances, 0)
            votes = np.where(votes.any(axis=1, keepdims=True), votes, plain)
        votes, cast = votes / votes.sum(axis=1, keepdims=True), np.nonzero(votes)
        shape = len(votes), len(self._codes)
        return sparse.csr_array((votes[cast], (cast[0], stored[cast])), shape)

    def _decide(self, X: Matrix) -> tuple[Array, Array, Array]:
        """The shares of the vote, the winners, and where the tie rules ran out."""
        check_is_fitted(self)
        shares, leaders, sizes = [], [], np.bincount(self._codes)
        Y = sparse.eye_array(len(sizes), format="csr")[self._codes]
        for distances, stored in self._candidates(X):
            shares.append((self._votes(distances, stored) @ Y).toarray())
            leading = _best(shares[-1], True)
            tied = np.flatnonzero(leading.sum(axis=1) > 1)
            nearest = np.full((len(tied), len(sizes)), np.inf)
            places = np.arange(len(tied))[:, None], self._codes[stored[tied]]
            np.minimum.at(nearest, places, distances[tied])
            leading[tied] = _best(sizes, _best(-nearest, leading[tied]))
            leaders.append(leading)
        leading = np.vstack(leaders)
        return np.vstack(shares), leading.argmax(axis=1), leading.sum(axis=1) > 1


def _best(values: Array, among: Array | bool) -> Array:
    values = np.where(among, values, -np.inf)
    return np.isclose(values, values.max(axis=-1, keepdims=True), rtol=TIE, atol=0)
