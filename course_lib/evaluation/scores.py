"""Scores of a classifier's decisions (chapter 3).

``y_true`` and ``y_pred`` hold one label for each document, or one tuple of labels for
each. They are matched by position.
"""

import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd

from course_lib import _labels
from course_lib._types import Array, Label, Vector
from course_lib._wording import check_choice, listing, suggestion

# A score as its numerator and denominator, so that 0/0 can be noticed.
Fraction = tuple[Array, Array]


class UndefinedScoreWarning(UserWarning):
    """A score was 0/0, and was counted as 0."""


def precision_fraction(tp: Array, fp: Array, fn: Array) -> Fraction:
    """Of the documents that were picked, those that should have been."""
    return tp, tp + fp


def recall_fraction(tp: Array, fp: Array, fn: Array) -> Fraction:
    """Of the documents that should have been picked, those that were."""
    return tp, tp + fn


def f_fraction(tp: Array, fp: Array, fn: Array, beta: float = 1.0) -> Fraction:
    """The harmonic mean of the two, with β² times the weight on recall."""
    return (1 + beta**2) * tp, (1 + beta**2) * tp + beta**2 * fn + fp


def confusion_matrix(
    y_true: Vector,
    y_pred: Vector,
    *,
    labels: Sequence[Label] | None = None,
    names: Mapping[Label, str] | None = None,
) -> pd.DataFrame:
    """Counts of documents, with the true class in rows and the predicted in columns.

    `labels` sets the order, and must leave no label out. `names` maps labels to the
    names to show.
    """
    found = _labels.indicators(y_true, y_pred)
    if found.multilabel:
        raise ValueError(
            "A confusion matrix needs one label for each document. "
            "For several, use outcome_counts."
        )
    chosen = found.select(labels)
    if left_out := [label for label in found.labels if label not in chosen.labels]:
        raise ValueError(f"labels leaves out {listing(map(repr, left_out))}.")
    counts = np.zeros((len(chosen.labels),) * 2, int)
    np.add.at(counts, (chosen.actual.argmax(axis=1), chosen.picked.argmax(axis=1)), 1)
    shown = _labels.display_names(chosen.labels, names)
    return pd.DataFrame(
        counts, pd.Index(shown, name="true"), pd.Index(shown, name="predicted")
    )


def outcome_counts(
    y_true: Vector, y_pred: Vector, *, labels: Sequence[Label] | None = None
) -> pd.DataFrame:
    """``tp``, ``fp``, ``fn`` and ``tn`` for each class, taken against all the rest."""
    chosen = _labels.indicators(y_true, y_pred).select(labels)
    actual, picked = chosen.actual, chosen.picked
    cells = {
        "tp": actual & picked,
        "fp": ~actual & picked,
        "fn": actual & ~picked,
        "tn": ~actual & ~picked,
    }
    counts = {name: cell.sum(axis=0) for name, cell in cells.items()}
    return pd.DataFrame(counts, pd.Index(chosen.labels, name="class"))


def is_correct(y_true: Vector, y_pred: Vector) -> Array:
    """For each document, whether its label (or its whole set of labels) is right."""
    found = _labels.indicators(y_true, y_pred)
    return (found.actual == found.picked).all(axis=1)


def accuracy(y_true: Vector, y_pred: Vector) -> float:
    """The share of documents whose label (or whole set of labels) is right."""
    return float(is_correct(y_true, y_pred).mean())


def precision(
    y_true: Vector,
    y_pred: Vector,
    *,
    positive: Label | None = None,
    average: str | None = None,
    labels: Sequence[Label] | None = None,
    zero_division: float | None = None,
) -> float:
    """TP / (TP + FP). The arguments are those of `f_score`."""
    counts = _counts_to_average(y_true, y_pred, positive, average, labels)
    return _average("Precision", precision_fraction, counts, average, zero_division)


def recall(
    y_true: Vector,
    y_pred: Vector,
    *,
    positive: Label | None = None,
    average: str | None = None,
    labels: Sequence[Label] | None = None,
    zero_division: float | None = None,
) -> float:
    """TP / (TP + FN). The arguments are those of `f_score`."""
    counts = _counts_to_average(y_true, y_pred, positive, average, labels)
    return _average("Recall", recall_fraction, counts, average, zero_division)


def f_score(
    y_true: Vector,
    y_pred: Vector,
    *,
    beta: float = 1.0,
    positive: Label | None = None,
    average: str | None = None,
    labels: Sequence[Label] | None = None,
    zero_division: float | None = None,
) -> float:
    """Fβ, which is F1 by default. Give either `positive` or `average`.

    Args:
        y_true: The true labels.
        y_pred: The predicted labels.
        beta: Above 1 favours recall, below 1 precision.
        positive: The class to score. For labels 0 and 1, or truth values, it is 1.
        average: ``"macro"`` is the mean of the classes' scores, ``"weighted"`` their
            mean by class size, ``"micro"`` the score of their summed counts.
        labels: The classes to average over; by default all that occur.
        zero_division: The value of a score that is 0/0; NaN leaves that class out of an
            average. By default it is 0, with a warning that names the class.
    """
    if not 0 < beta < np.inf:
        raise ValueError(f"beta must be a number above 0, not {beta!r}.")
    counts = _counts_to_average(y_true, y_pred, positive, average, labels)
    return _average("F", partial(f_fraction, beta=beta), counts, average, zero_division)


def class_report(
    y_true: Vector,
    y_pred: Vector,
    *,
    labels: Sequence[Label] | None = None,
    names: Mapping[Label, str] | None = None,
    zero_division: float | None = None,
) -> pd.DataFrame:
    """``precision``, ``recall``, ``f1`` and ``support``: a row for each class, then the
    macro and the micro average. The arguments are as in `f_score` and
    `confusion_matrix`.
    """
    counts = outcome_counts(y_true, y_pred, labels=labels)
    counts.index = pd.Index(_labels.display_names(list(counts.index), names))
    fractions: dict[str, Callable[..., Fraction]] = {
        "precision": precision_fraction,
        "recall": recall_fraction,
        "f1": f_fraction,
    }
    columns = {}
    for name, fraction in fractions.items():
        by_class = _divide(name.title(), fraction, counts, zero_division)
        micro = _divide(name.title(), fraction, _pooled(counts), zero_division)
        columns[name] = [*by_class, by_class.mean(), *micro]
    support = counts["tp"] + counts["fn"]
    columns["support"] = [*support, support.sum(), support.sum()]
    index = pd.Index([*counts.index, "macro average", "micro average"], name="class")
    return pd.DataFrame(columns, index)


def _counts_to_average(
    y_true: Vector,
    y_pred: Vector,
    positive: Label | None,
    average: str | None,
    labels: Sequence[Label] | None,
) -> pd.DataFrame:
    check_choice("average", average, [None, "macro", "micro", "weighted"])
    counts = outcome_counts(y_true, y_pred, labels=labels)
    if average is not None:
        if positive is not None:
            raise ValueError("Give either positive= or average=, not both.")
        return _pooled(counts) if average == "micro" else counts
    present = list(counts.index)
    if positive is None:
        try:
            positive = _labels.default_positive(present)
        except ValueError as error:
            raise ValueError(
                f"{error} Or ask for average='macro' or 'micro'."
            ) from None
    elif positive not in present and len(present) > 1:
        raise ValueError(f"No label is {positive!r}. {suggestion(positive, present)}")
    if positive not in present:
        return pd.DataFrame(0, [positive], counts.columns)
    return counts.iloc[[present.index(positive)]]


def _pooled(counts: pd.DataFrame) -> pd.DataFrame:
    return counts.sum().to_frame("all classes together").T


def _divide(
    name: str,
    fraction: Callable[..., Fraction],
    counts: pd.DataFrame,
    zero_division: float | None,
) -> pd.Series:
    top, bottom = fraction(counts["tp"], counts["fp"], counts["fn"])
    if zero_division is None and (bottom == 0).any():
        cause = "never the true class" if name == "Recall" else "never predicted"
        warnings.warn(
            f"{name} is 0/0 for {listing(counts.index[bottom == 0])} ({cause}), and "
            "counts as 0. Choose another value with zero_division=.",
            UndefinedScoreWarning,
            stacklevel=4,
        )
    return pd.Series(top / bottom).fillna(zero_division or 0.0)


def _average(
    name: str,
    fraction: Callable[..., Fraction],
    counts: pd.DataFrame,
    average: str | None,
    zero_division: float | None,
) -> float:
    by_class = _divide(name, fraction, counts, zero_division)
    support = (counts["tp"] + counts["fn"])[by_class.notna()]
    if average == "weighted" and support.any():
        return float(np.average(by_class.dropna(), weights=support))
    return float(by_class.mean())
