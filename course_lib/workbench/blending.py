"""From candidates' out-of-fold scores to one decision: stacking, votes and thresholds."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax

from course_lib._types import Array
from course_lib.models.one_vs_rest import best_threshold
from course_lib.workbench.fitting import DECISIVE

PENALTY = 2.0
# Where memory allows, so that the optimiser takes the same path on every processor.
DOUBLE_PRECISION_SCORES = 20_000_000
SMALLEST_SHARE = 0.04  # a member with less of a stack's weight is not worth refitting
FEWEST_POSITIVES = 20  # rarer classes share one threshold, as in chapter 14


@dataclass(frozen=True)
class Blend:
    """Scores are each candidate's times its weight, summed, plus each class's offset."""

    weights: Array
    offsets: Array

    def scores(self, members: Array) -> Array:
        """`members` is rows × classes × candidates."""
        return members @ self.weights.astype(members.dtype) + self.offsets


def spreads(members: Array) -> Array:
    """How widely each candidate's scores range, which is what makes them comparable."""
    return np.array(
        [members[..., m].std(dtype=float) or 1.0 for m in range(members.shape[2])]
    )


def _log_loss(
    scores: Array, Y: Array, weight: Array, multilabel: bool
) -> tuple[float, Array]:
    """The weighted loss, and its slope for each score."""
    if multilabel:
        losses, p = np.logaddexp(0, np.where(Y, -scores, scores)), expit(scores)
    else:
        log_p = log_softmax(scores, axis=1)
        losses, p = -log_p * Y, np.exp(log_p)
    return float((weight * losses).sum()), weight * (p - Y)


def regress(
    members: Array,
    settled: Array,
    Y: Array,
    multilabel: bool,
    *,
    offsets: bool = True,
    favour_rare: bool = False,
) -> Blend:
    """Logistic regression on the scores, with one weight, never negative, a candidate."""
    n_classes, n_members = members.shape[1:]
    if members.size <= DOUBLE_PRECISION_SCORES:
        members = np.ascontiguousarray(members, float)
    scale, flat = spreads(members), members.reshape(-1, n_members)
    # What a fold could not have learnt says nothing about its candidates.
    weight = settled == 0 if multilabel else ~(Y & (settled != 0)).any(axis=1)[:, None]
    if favour_rare:
        by_class = np.maximum(Y.sum(axis=0), 1) ** -0.5
        weight = weight * (Y @ by_class / (Y @ by_class).mean())[:, None]

    def objective(values: Array) -> tuple[float, Array]:
        blend = Blend(values[:n_members] / scale, values[n_members:])
        loss, slope = _log_loss(blend.scores(members) + settled, Y, weight, multilabel)
        gradient = np.append(
            slope.ravel().astype(flat.dtype) @ flat / scale, slope.sum(axis=0)
        )
        return loss + PENALTY * values @ values, gradient + 2 * PENALTY * values

    start = np.append(np.full(n_members, 1 / n_members), np.zeros(n_classes))
    bounds = [(1e-3, None)] * n_members + [
        (None, None) if offsets else (0, 0)
    ] * n_classes
    options = {"maxiter": 60, "ftol": 1e-6}
    values = minimize(objective, start, jac=True, bounds=bounds, options=options).x
    return Blend(values[:n_members] / scale, values[n_members:])


def stack(
    members: Array, settled: Array, Y: Array, multilabel: bool, favour_rare: bool
) -> Blend:
    """Regress on all the candidates, and then again on those that mattered."""
    first = regress(members, settled, Y, multilabel, favour_rare=favour_rare)
    shares = first.weights * spreads(members)
    kept = shares >= min(SMALLEST_SHARE * shares.sum(), shares.max())
    second = regress(
        members[..., kept], settled, Y, multilabel, favour_rare=favour_rare
    )
    weights = np.zeros(len(kept))
    weights[kept] = second.weights
    return Blend(weights, second.offsets)


def with_thresholds(blend: Blend, members: Array, settled: Array, Y: Array) -> Blend:
    """For several labels: move each class's boundary to where its F1 is highest."""
    scores, usable = blend.scores(members), np.abs(settled) < DECISIVE
    rare = Y.sum(axis=0) < FEWEST_POSITIVES
    offsets = blend.offsets.copy()
    for columns in [np.flatnonzero(rare), *np.flatnonzero(~rare)[:, None]]:
        if (cells := usable[:, columns]).any():
            offsets[columns] -= best_threshold(
                Y[:, columns][cells], scores[:, columns][cells]
            )
    return Blend(blend.weights, offsets)
