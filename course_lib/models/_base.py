"""What all the classifiers share: checks on input, and scores turned into answers."""

import warnings
from collections.abc import Iterable
from itertools import repeat
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    check_array,
    check_is_fitted,
    column_or_1d,
    validate_data,
)

from course_lib._labels import has_label_sets
from course_lib._types import Array, Matrix, Vector
from course_lib._wording import listing
from course_lib.text._validation import canonical, each_text, is_texts


class MatrixClassifier(ClassifierMixin, BaseEstimator):
    """A classifier of the rows of a matrix, dense or sparse."""

    classes_: Array

    def _training_data(
        self, X: Matrix, y: Vector, reset: bool = True
    ) -> tuple[Matrix, Array]:
        self._refuse_texts(X)
        check_one_label_each(y)
        X, y = validate_data(
            self, _as_floats(X), y, accept_sparse="csr", dtype=np.float64, reset=reset
        )
        _check_targets(y)
        return canonical(X), y

    def _new_data(self, X: Matrix) -> Matrix:
        check_is_fitted(self)
        self._refuse_texts(X)
        if sparse.issparse(X) and X.ndim == 1:
            X = X.reshape(1, -1)
        return canonical(
            validate_data(
                self, _as_floats(X), accept_sparse="csr", dtype=np.float64, reset=False
            )
        )

    def _feature_names(self, columns: Array) -> str:
        if hasattr(self, "feature_names_in_"):
            return listing(map(repr, self.feature_names_in_[columns]))
        return listing(f"column {column}" for column in columns)

    def _refuse_texts(self, X: Matrix) -> None:
        if is_texts(X):
            name = type(self).__name__
            raise ValueError(
                f"{name} takes a matrix of numbers, not texts. "
                f"Use make_pipeline(BagOfWords(), {name}())."
            )

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


class LinearClassifier(MatrixClassifier):
    """Scores each class by w · x + b; with two classes, only the second is scored."""

    coef_: Array
    intercept_: Array

    def decision_function(self, X: Matrix) -> Array:
        """The linear scores: documents × classes, or one for each document if binary."""
        scores = self._new_data(X) @ self.coef_.T + self.intercept_
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: Matrix) -> Array:
        """The class with the highest score; a tie goes to the first class."""
        best = score_for_each_class(self.decision_function(X)).argmax(axis=1)
        return self.classes_[best]


def score_for_each_class(scores: Array) -> Array:
    """Documents × classes. A binary score is the second class's lead over the first."""
    return (
        np.column_stack([np.zeros_like(scores), scores]) if scores.ndim == 1 else scores
    )


def binary_if_two(scores: Array) -> Array:
    """The inverse of `score_for_each_class`, as scikit-learn's conventions require."""
    return scores[:, 1] - scores[:, 0] if scores.shape[1] == 2 else scores


def presence(X: Matrix, threshold: float = 0.0) -> Matrix:
    """1 where `X` exceeds the threshold, which is not negative; 0 elsewhere."""
    if sparse.issparse(X) and (X.data > threshold).all():
        return sparse.csr_array((np.ones(X.nnz), X.indices, X.indptr), X.shape)
    return (threshold < X).astype(float)


def distinct(y: Array) -> Array:
    """``np.unique``; but hashing strings is many times quicker than sorting them all."""
    return np.unique(
        np.array(list(set(y.tolist())), object) if y.dtype == object else y
    )


def class_codes(y: Array, classes: Array) -> Array:
    """The position of each label among the classes, or −1."""
    position = {label: at for at, label in enumerate(classes.tolist())}
    return np.fromiter(map(position.get, y.tolist(), repeat(-1)), np.intp, len(y))


def several_classes(model: Any, y: Array) -> Array:
    classes = distinct(y)
    if len(classes) < 2:
        raise ValueError(
            f"{type(model).__name__} needs two classes, but y has one class: {y[0]}."
        )
    return classes


def one_against_rest(y: Array, classes: Array) -> list[Array]:
    """The labels, +1 or −1, of each binary problem. Two classes make one problem."""
    positives = classes[1:] if len(classes) == 2 else classes
    return [np.where(y == label, 1.0, -1.0) for label in positives]


def weight_of_class(class_weight: Any, y: Array, sample_weight: Array | None) -> Array:
    """The weight that each document gets from its class."""
    if class_weight is None:
        return np.ones(len(y))
    classes = distinct(y)
    return compute_class_weight(
        class_weight, classes=classes, y=y, sample_weight=sample_weight
    )[class_codes(y, classes)]


def check_count(name: str, value: Any, least: int = 1) -> None:
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(
            f"{name} must be a whole number, {least} or more, not {value!r}."
        )


def warn_unconverged(model: Any, steps: str, mend: str) -> None:
    warnings.warn(
        f"{type(model).__name__} had not converged after {steps}. {mend}",
        ConvergenceWarning,
        stacklevel=3,
    )


def _as_floats(X: Matrix) -> Matrix:
    """Sparse counts as floats; SciPy's own conversion would copy their positions too."""
    if (
        isinstance(X, sparse.csr_array)
        and X.dtype.kind in "iu"
        and X.has_canonical_format
    ):
        X = sparse.csr_array((X.data.astype(float), X.indices, X.indptr), X.shape)
        X.has_canonical_format = True
    return X


def _check_targets(y: Array) -> None:
    # scikit-learn's check sorts all the labels, which a few repeated strings can skip.
    if y.dtype == object and set(map(type, labels := y.tolist())) == {str}:
        y = y if len(set(labels)) > len(labels) // 2 else y[:1]
    check_classification_targets(y)


def check_one_label_each(y: Vector) -> None:
    if has_label_sets(y):
        raise ValueError(
            "y has several labels for each document. Wrap the model in OneVsRest."
        )
    if isinstance(y, list | tuple) or getattr(y, "dtype", None) is not None:
        missing = pd.isna(np.asarray(y, dtype=object))
        if missing.ndim == 1 and missing.any():
            raise ValueError(
                "y is missing (None or NaN) at position "
                f"{listing(np.flatnonzero(missing))}. Label those rows or drop them."
            )


def check_number(
    name: str, value: Any, *, zero: bool = False, infinity: bool = False
) -> None:
    """Refuse a setting that is not a positive, finite number (or 0, or ∞, if allowed)."""
    number = float(value) if isinstance(value, Real) else np.nan
    if not (0 < number < np.inf or (zero and number == 0) or (infinity and number > 0)):
        wanted = "a number, 0 or more" if zero else "a number above 0"
        raise ValueError(f"{name} must be {wanted}, not {value!r}.")


def check_sample_weight(sample_weight: Vector | None, n_documents: int) -> Array:
    if sample_weight is None:
        return np.ones(n_documents)
    weight = check_array(
        sample_weight, ensure_2d=False, dtype=np.float64, input_name="sample_weight"
    )
    if weight.shape != (n_documents,):
        raise ValueError(
            f"sample_weight has shape {weight.shape}, but there are {n_documents} rows."
        )
    if (weight < 0).any():
        raise ValueError(
            f"sample_weight is negative at position {listing(np.flatnonzero(weight < 0))}."
        )
    if not weight.any():
        raise ValueError(
            "sample_weight is zero everywhere; some weight must be non-zero."
        )
    return weight


def check_class_prior(name: str, prior: Vector, classes: Array) -> Array:
    prior = np.asarray(prior, dtype=float)
    if (
        prior.shape != classes.shape
        or (prior < 0).any()
        or not np.isclose(prior.sum(), 1)
    ):
        raise ValueError(
            f"{name} must hold one probability for each class ({listing(classes)}) and "
            f"sum to 1, not {prior.tolist()}."
        )
    return prior


def one_hot(y: Array, classes: Array) -> Array:
    """Documents × classes: 1 in the column of each document's class."""
    codes = class_codes(y, classes)
    if (codes < 0).any():
        unknown = np.unique(y[codes < 0])
        raise ValueError(
            f"y has labels ({listing(unknown)}) that are not among the classes given "
            f"to the first partial_fit ({listing(classes)})."
        )
    membership = np.zeros((len(y), len(classes)))
    membership[np.arange(len(y)), codes] = 1
    return membership


def declared_classes(model: Any, classes: Vector | None) -> Array:
    """The classes for a call of partial_fit, which the first call must declare."""
    known = getattr(model, "classes_", None)
    if classes is None:
        if known is None:
            raise ValueError(
                "The first call of partial_fit needs classes=, the list of all labels, "
                "because one batch may not show them all."
            )
        return known
    if known is not None and not np.array_equal(known, np.unique(classes)):
        raise ValueError(
            f"classes= ({listing(classes)}) is not the same as on the first call of "
            f"partial_fit ({listing(known)})."
        )
    return np.unique(classes)


def texts_and_labels(X: Iterable[str], y: Vector) -> tuple[list[str], Array]:
    check_one_label_each(y)
    texts, y = list(each_text(X)), column_or_1d(y, warn=True)
    if len(texts) != len(y):
        raise ValueError(f"There are {len(texts)} texts but {len(y)} labels.")
    check_classification_targets(y)
    return texts, y
