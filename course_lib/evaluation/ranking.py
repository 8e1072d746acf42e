"""Scores of a classifier's ranking, at every threshold at once (chapter 3).

``scores`` holds one number for each document, higher meaning more likely `positive`.
A document is picked when its score is at or above the threshold.
"""

import numpy as np
import pandas as pd

from course_lib import _labels
from course_lib._types import Array, Label, Vector
from course_lib._wording import suggestion


def sweep(is_positive: Array, scores: Array) -> tuple[Array, Array, Array]:
    """Each distinct score, highest first, with the TP and FP counts at that threshold."""
    order = np.argsort(-scores)
    scores, hits = scores[order], is_positive[order]
    last_of_tie = np.append(scores[1:] != scores[:-1], True)
    tp, fp = np.cumsum(hits), np.cumsum(~hits)
    return scores[last_of_tie], tp[last_of_tie], fp[last_of_tie]


def roc_curve(
    y_true: Vector, scores: Vector, *, positive: Label | None = None
) -> pd.DataFrame:
    """``threshold``, ``false_positive_rate`` and ``true_positive_rate``, from (0, 0)."""
    threshold, tp, fp = sweep(*_checked(y_true, scores, positive))
    if not fp[-1]:
        raise ValueError("A ROC curve needs negative documents too; y_true has none.")
    return pd.DataFrame(
        {
            "threshold": np.append(np.inf, threshold),
            "false_positive_rate": np.append(0, fp / fp[-1]),
            "true_positive_rate": np.append(0, tp / tp[-1]),
        }
    )


def roc_auc(y_true: Vector, scores: Vector, *, positive: Label | None = None) -> float:
    """The area under the ROC curve: P(a positive outscores a negative), ties as half."""
    curve = roc_curve(y_true, scores, positive=positive)
    return float(
        np.trapezoid(curve["true_positive_rate"], curve["false_positive_rate"])
    )


def precision_recall_curve(
    y_true: Vector, scores: Vector, *, positive: Label | None = None
) -> pd.DataFrame:
    """``threshold``, ``precision`` and ``recall``, from the highest threshold down."""
    threshold, tp, fp = sweep(*_checked(y_true, scores, positive))
    return pd.DataFrame(
        {"threshold": threshold, "precision": tp / (tp + fp), "recall": tp / tp[-1]}
    )


def average_precision(
    y_true: Vector, scores: Vector, *, positive: Label | None = None
) -> float:
    """The mean, over the positive documents, of the precision where each is picked."""
    curve = precision_recall_curve(y_true, scores, positive=positive)
    return float(np.diff(curve["recall"], prepend=0) @ curve["precision"])


def precision_at_k(
    y_true: Vector, scores: Vector, k: int, *, positive: Label | None = None
) -> float:
    """The share of positives among the top `k`; a tie at the cut is shared out evenly."""
    _, tp, fp = sweep(*_checked(y_true, scores, positive))
    if not 1 <= k <= tp[-1] + fp[-1]:
        raise ValueError(f"k must be from 1 to {tp[-1] + fp[-1]}, not {k!r}.")
    return float(np.interp(k, np.append(0, tp + fp), np.append(0, tp)) / k)


def reliability_table(
    y_true: Vector,
    probabilities: Vector,
    *,
    positive: Label | None = None,
    bins: int | Vector = 10,
) -> pd.DataFrame:
    """Stated probability against what happened, in bands (chapter 5).

    For each band that has documents: their number (``documents``), their mean
    probability (``stated``) and the share that are `positive` (``observed``). `bins`
    is a number of equal bands, or their edges from 0 to 1.
    """
    is_positive, p = _checked(y_true, probabilities, positive)
    edges = np.linspace(0, 1, bins + 1) if isinstance(bins, int) else np.asarray(bins)
    if p.min() < max(edges[0], 0) or p.max() > min(edges[-1], 1):
        raise ValueError("The probabilities must lie from 0 to 1, and inside the bins.")
    names = [f"{low:g} to {edges[at + 1]:g}" for at, low in enumerate(edges[:-1])]
    band = pd.cut(p, edges, labels=names, include_lowest=True)
    frame = pd.DataFrame({"band": band, "p": p, "hit": is_positive})
    return frame.groupby("band", observed=True).agg(
        documents=("p", "size"), stated=("p", "mean"), observed=("hit", "mean")
    )


def _checked(
    y_true: Vector, scores: Vector, positive: Label | None
) -> tuple[Array, Array]:
    found = _labels.indicators(y_true, y_true)
    if np.ndim(scores) != 1:
        raise ValueError(
            "scores must hold one number for each document. From predict_proba, take "
            "the column of the positive class."
        )
    numbers = _labels.as_column(scores, "scores").to_numpy(dtype=float)
    _labels.check_lengths(found.actual, numbers, "scores")
    labels = found.labels
    if positive is None:
        positive = _labels.default_positive(labels)
    if positive not in labels:
        raise ValueError(f"No document is {positive!r}. {suggestion(positive, labels)}")
    return found.actual[:, labels.index(positive)], numbers
