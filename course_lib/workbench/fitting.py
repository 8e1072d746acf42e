"""Fitting the candidates that share some features to some rows. Workers run these."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from course_lib._types import Array
from course_lib.workbench.candidates import FEATURES, Candidate, fit_linear
from course_lib.workbench.features import Weighting, learn, weigh

# Added to the score of a class that the training rows never have, or always have.
DECISIVE = 1e6


@dataclass(frozen=True)
class Data:
    counts: dict[str, sparse.csr_array]
    Y: Array
    multilabel: bool

    def settled(self, train: Array) -> Array:
        """What to add to each class's score where the rows leave nothing to learn."""
        Y = self.Y[train]
        return DECISIVE * (Y.all(axis=0) * 1.0 - ~Y.any(axis=0))


def by_features(candidates: list[Candidate]) -> list[list[Candidate]]:
    groups = (
        [c for c in candidates if c.features == features] for features in FEATURES
    )
    return [group for group in groups if group]


def _fits(
    data: Data, group: list[Candidate], train: Array
) -> tuple[list[Weighting], Iterator[tuple[Array, Array]]]:
    Y = data.Y[train]
    n_classes = max(int(Y.any(axis=0).sum()), 1)
    learnt = [
        learn(data.counts[block[0]][train], block, n_classes)
        for block in FEATURES[group[0].features]
    ]
    X = sparse.hstack([rows for _, rows in learnt], format="csr")
    fits = (fit_linear(candidate.model, X, Y, data.multilabel) for candidate in group)
    return [weighting for weighting, _ in learnt], fits


def score_rows(
    data: Data, group: list[Candidate], train: Array, test: Array
) -> list[Array]:
    """Each candidate's scores, test rows × classes, after learning from `train` alone."""
    weightings, fits = _fits(data, group, train)
    kinds = [kind for kind, _ in FEATURES[group[0].features]]
    X = sparse.hstack(
        [
            weigh(data.counts[kind][test][:, weighting.columns], weighting.idf)
            for kind, weighting in zip(kinds, weightings, strict=True)
        ],
        format="csr",
        dtype=np.float32,
    )
    return [(X @ W + b).astype(np.float32) for W, b in fits]


def blended_weights(
    data: Data, group: list[Candidate], train: Array, shares: list[float]
) -> tuple[list[tuple[Weighting, Array]], Array]:
    """The sum of the candidates' weights, each times its share: by block, and intercepts."""
    weightings, fits = _fits(data, group, train)
    sizes = [len(weighting.columns) for weighting in weightings]
    total = np.zeros((sum(sizes), data.Y.shape[1]), np.float32)
    intercepts = np.zeros(data.Y.shape[1])
    for share, (W, b) in zip(shares, fits, strict=True):
        total += np.float32(share) * W
        intercepts += share * b
    return list(
        zip(weightings, np.split(total, np.cumsum(sizes)[:-1]), strict=True)
    ), intercepts
