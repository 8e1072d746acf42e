"""Leave-one-out for naive Bayes at the price of one fit, by subtracting counts."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from course_lib import _labels
from course_lib._types import Matrix, Vector
from course_lib.evaluation.cross_validation import pooled_scores
from course_lib.text import BagOfWords
from course_lib.text._validation import is_texts


def leave_one_out(model: Any, X: Matrix, labels: Vector) -> pd.DataFrame:
    """P(c | d) for each document, from naive Bayes trained on all the others.

    The result is what refitting once for each document would give, up to rounding: a
    row for each document and a column for each class. ``.idxmax(axis=1)`` gives the
    predictions. Unlike in `cross_predict`, copies of a text stay in its training set.

    Args:
        model: `MultinomialNB`, `BernoulliNB` or `ComplementNB`, with ``alpha`` above 0,
            alone or in a pipeline after a `BagOfWords`.
        X: Texts, or a matrix of counts. From texts, the vocabulary too is that of the
            other documents.
        labels: One label for each document.
    """
    from course_lib.models.logistic_math import log_softmax

    left_out = _left_out(model, X, labels)
    log_joint = left_out.log_joint(_checked(left_out.model.alpha))
    index = X.index if isinstance(X, pd.Series | pd.DataFrame) else None
    return pd.DataFrame(np.exp(log_softmax(log_joint)), index, left_out.model.classes_)


def search_smoothing(
    model: Any,
    X: Matrix,
    labels: Vector,
    alphas: Iterable[float] = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0),
) -> pd.DataFrame:
    """The `pooled_scores` of `leave_one_out`, with a row for each value of ``alpha``.

    The best row flatters its alpha a little, so report a score on other data.
    """
    alphas = [_checked(alpha) for alpha in alphas]
    if not alphas:
        raise ValueError("alphas is empty. Give the values to try, such as [0.1, 1].")
    left_out = _left_out(model, X, labels)
    classes = left_out.model.classes_
    predictions = {a: classes[left_out.log_joint(a).argmax(axis=1)] for a in alphas}
    return pooled_scores(labels, pd.DataFrame(predictions)).rename_axis("alpha")


def _checked(alpha: float) -> float:
    from course_lib.models._base import check_number

    check_number("For leave-one-out, alpha", alpha)
    return float(alpha)


def _left_out(model: Any, X: Matrix, labels: Vector) -> Any:
    # Imported here, so that scoring predictions need not load the compiler.
    from course_lib.models import BernoulliNB, ComplementNB, MultinomialNB
    from course_lib.models._leave_one_out import LeftOut

    steps = (
        [step for _, step in model.steps] if isinstance(model, Pipeline) else [model]
    )
    *before, bayes = steps
    is_bayes = type(bayes) in (MultinomialNB, BernoulliNB, ComplementNB)
    if not is_bayes or [type(step) for step in before] not in ([], [BagOfWords]):
        raise ValueError(
            "Subtracting counts works for MultinomialNB, BernoulliNB and ComplementNB, "
            "alone or straight after a BagOfWords. For other models use "
            "cross_predict(..., cv=LeaveOneOut())."
        )
    y = _labels.as_column(labels, "labels").to_numpy()
    if len(y) < 2:
        raise ValueError("Leaving one out needs at least two documents.")
    fewest = None
    if before or is_texts(X):
        words = clone(before[0]) if before else BagOfWords()
        fewest, X = _fewest_documents(words), words.fit_transform(X)
    bayes = clone(bayes).fit(X, y)
    fragile = np.zeros(bayes.n_features_in_, bool)
    if fewest:
        fragile = np.bincount(X.indices, minlength=X.shape[1]) == fewest
    return LeftOut(bayes, X, y, fragile)


def _fewest_documents(words: BagOfWords) -> int:
    no_ceiling = isinstance(words.max_df, float) and words.max_df == 1
    if not (isinstance(words.min_df, Integral) and no_ceiling) or words.max_features:
        raise ValueError(
            "With max_df, max_features or a share as min_df, leaving a text out can bring "
            "new terms in. Use only a whole number as min_df, or pass a matrix of counts."
        )
    return max(int(words.min_df), 1)
