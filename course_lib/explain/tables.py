"""Why a naive Bayes or linear model decides as it does, as tables."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from course_lib import _labels
from course_lib._types import Label, Matrix, Vector
from course_lib.explain._parts import Explainable


def trace(
    model: Any, document: Any, *, feature_names: Sequence[str] | None = None
) -> pd.DataFrame:
    """One prediction, term by term: a column for each class, which sums to its score.

    For naive Bayes the score is ln P(c, d); for a linear model it is the linear score.
    The first row is the prior or intercept, and the column ``value`` holds each
    feature's value. Where absent terms count too (Bernoulli, Gaussian), the last row
    gathers them.

    Args:
        model: A fitted classifier, ours or scikit-learn's, or a pipeline ending in one.
        document: A text, for a pipeline; otherwise one row of features.
        feature_names: Names for the columns, if the model does not know them.
    """
    subject = Explainable.of(model, feature_names)
    x, parts = subject.parts(subject.row(document))
    # An absent term that rules a class out deserves a row of its own.
    shown = (x != 0) | np.isinf(parts).any(axis=0)
    name, constant = subject.constant()
    terms, values = [name, *subject.names[shown]], [np.nan, *x[shown]]
    rows = [constant, *parts[:, shown].T]
    if parts[:, ~shown].any():
        terms.append("(absent terms)")
        values.append(0)
        rows.append(parts[:, ~shown].sum(axis=1))
    table = pd.DataFrame(rows, pd.Index(terms, name="term"), subject.classes)
    table.insert(0, "value", values, allow_duplicates=True)
    return table


def evidence(
    model: Any,
    document: Any,
    *,
    label: Label | None = None,
    against: Label | None = None,
    feature_names: Sequence[str] | None = None,
) -> pd.DataFrame:
    """Each term's ``value`` and its ``evidence`` for one class against another.

    The strongest come first. For naive Bayes and logistic regression the column sums
    to the log odds of the two classes. By default `label` is the predicted class and
    `against` the runner-up; the table's ``attrs`` name both. See `trace` for the rest.
    """
    subject = Explainable.of(model, feature_names)
    table = trace(model, document, feature_names=feature_names)
    parts = table.iloc[:, 1:].to_numpy()
    named = [None if c is None else subject.position(c) for c in (label, against)]
    if len(subject.classes) < 2 or (label is not None and label == against):
        raise ValueError("Evidence is for one class against another; two are needed.")
    others = (
        c for c in np.argsort(-parts.sum(axis=0), kind="stable") if c not in named
    )
    first, second = (next(others) if c is None else c for c in named)
    with np.errstate(invalid="ignore"):
        difference = parts[:, first] - parts[:, second]
    result = pd.DataFrame({"value": table.iloc[:, 0], "evidence": difference})
    result = result.iloc[np.argsort(-abs(difference).round(10), kind="stable")]
    result.attrs = {"label": subject.classes[first], "against": subject.classes[second]}
    return result


def telling_words(
    model: Any,
    X: Matrix | None = None,
    y: Vector | None = None,
    *,
    n: int = 10,
    min_count: int = 1,
    feature_names: Sequence[str] | None = None,
) -> pd.DataFrame:
    """For each class, the `n` terms that speak most strongly for it, with their counts.

    ``weight`` is what one occurrence adds to the class's score, less the mean that it
    adds to the other classes'. For two-class naive Bayes that is the log ratio of the
    term's probabilities, so a word that is merely frequent scores near 0.

    ``in_class`` and ``elsewhere`` count the documents of `X` that contain the term.
    Without `X` and `y`, naive Bayes reports its own training counts instead (of tokens,
    for the multinomial model). Terms counted fewer than `min_count` times are skipped.
    """
    if n < 1:
        raise ValueError(f"n must be at least 1, not {n!r}.")
    subject = Explainable.of(model, feature_names)
    if len(subject.classes) < 2:
        raise ValueError("Words tell classes apart, and this model has only one.")
    (counts, total), weights = _counts(subject, X, y), subject.weights()
    eligible = np.flatnonzero(total >= min_count)
    tables = {}
    for c, label in enumerate(subject.classes):
        with np.errstate(invalid="ignore"):
            lead = weights[c] - np.delete(weights, c, axis=0).mean(axis=0)
        top = eligible[np.argsort(-lead[eligible].round(10), kind="stable")[:n]]
        columns = {
            "weight": lead,
            "in_class": counts[c],
            "elsewhere": total - counts[c],
        }
        tables[label] = pd.DataFrame(columns, subject.names).iloc[top]
    return pd.concat(tables, names=["class", "term"])


def _counts(subject: Explainable, X: Matrix | None, y: Vector | None) -> Any:
    """Each term's count in each class, and in all."""
    if X is not None and y is not None:
        present, (labels, Y) = subject.presence(X), _labels.membership(y)
        if len(Y) != present.shape[0]:
            raise ValueError(
                f"There are {present.shape[0]} documents but {len(Y)} labels."
            )
        inside = np.zeros((len(subject.classes), present.shape[1]), int)
        inside[list(map(subject.position, labels))] = Y.T.astype(int) @ present
        return inside, present.sum(axis=0)
    counts = getattr(subject.classifier, "feature_count_", None)
    if X is not None or y is not None or counts is None:
        raise ValueError(
            "To count the words, pass the training documents and their labels: "
            "telling_words(model, X, y)."
        )
    counts = counts.astype(int) if (counts % 1 == 0).all() else counts
    return counts, counts.sum(axis=0)
