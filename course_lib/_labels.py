"""Checking true and predicted labels, and laying them out for counting."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from course_lib._types import Array, Label, Vector
from course_lib._wording import listing

LABEL_SETS = (tuple, list, set, frozenset)


def as_column(values: Vector, name: str) -> pd.Series:
    """One value per document, by position, with nothing missing."""
    if isinstance(values, str) or getattr(values, "ndim", 1) != 1:
        raise ValueError(
            f"{name} must hold one value for each document (for several labels, one "
            "tuple for each), not a table or a single string."
        )
    array = np.asarray(values) if hasattr(values, "dtype") else list(values)
    column = pd.Series(array)
    if column.empty:
        raise ValueError(f"{name} is empty.")
    if column.hasnans:
        raise ValueError(
            f"{name} is missing at position {listing(column.index[column.isna()])}."
        )
    return column


def check_lengths(y_true: Vector, other: Vector, name: str) -> None:
    if len(y_true) != len(other):
        raise ValueError(
            f"y_true has {len(y_true)} values but {name} has {len(other)}."
        )


@dataclass(frozen=True)
class Indicators:
    """Documents × labels: True where a document has, or was given, the label."""

    labels: list[Label]
    actual: Array
    picked: Array
    multilabel: bool

    def select(self, labels: Sequence[Label] | None) -> "Indicators":
        """The columns of `labels`, in their order; a label never seen is all False."""
        if labels is None:
            return self
        if isinstance(labels, str) or len(set(labels)) < len(labels):
            raise ValueError(f"labels must be a list without repeats, not {labels!r}.")
        position = {label: at for at, label in enumerate(self.labels)}
        columns = [position.get(label, -1) for label in labels]
        actual, picked = (
            np.pad(table, [(0, 0), (0, 1)])[:, columns]
            for table in (self.actual, self.picked)
        )
        return Indicators(list(labels), actual, picked, self.multilabel)


def indicators(y_true: Vector, y_pred: Vector) -> Indicators:
    columns = as_column(y_true, "y_true"), as_column(y_pred, "y_pred")
    check_lengths(*columns, "y_pred")
    several = set().union(*map(_holds_sets, columns))
    if len(several) > 1:
        raise ValueError(
            "Some documents have a tuple of labels and others a bare label. For "
            "multi-label data write every one as a tuple, such as ('earn',)."
        )
    multilabel = several.pop()
    flat = [c.map(list).explode().dropna() if multilabel else c for c in columns]
    coded = [pd.factorize(column) for column in flat]
    labels = _sorted_labels({label for _, seen in coded for label in seen.tolist()})
    position = {label: at for at, label in enumerate(labels)}
    tables = np.zeros((2, len(columns[0]), len(labels)), bool)
    for table, column, (codes, seen) in zip(tables, flat, coded, strict=True):
        places = np.array([position[label] for label in seen.tolist()], int)
        table[column.index, places[codes]] = True
    return Indicators(labels, tables[0], tables[1], multilabel)


def _holds_sets(column: pd.Series) -> set[bool]:
    if column.dtype != object:
        return {False}
    return {issubclass(kind, LABEL_SETS) for kind in set(map(type, column))}


def _sorted_labels(seen: set[Label]) -> list[Label]:
    if len({isinstance(label, str) for label in seen}) > 1:
        raise ValueError(
            f"The labels mix text and numbers ({listing(sorted(map(repr, seen)))}), "
            "and a number never equals a text. Convert y_true and y_pred to one type."
        )
    if any(isinstance(label, float | np.floating) and label % 1 for label in seen):
        raise ValueError(
            "These look like scores, not labels. Apply a threshold first, as in "
            "scores >= 0.5."
        )
    return sorted(seen)


def display_names(
    labels: Sequence[Label], names: Mapping[Label, str] | None
) -> list[Label]:
    if names is None:
        return list(labels)
    if not isinstance(names, Mapping):
        raise ValueError(
            "names must map each label to its name, as in {0: 'ham', 1: 'spam'}. "
            "A list could attach a name to the wrong class."
        )
    if names and not set(names) & set(labels):
        raise ValueError(
            f"names has none of the labels ({listing(map(repr, labels))}) as a key."
        )
    return [names.get(label, label) for label in labels]


def default_positive(labels: Sequence[Label]) -> Label:
    """1, where the labels are 0 and 1 or truth values; other labels have no default."""
    if not set(labels) <= {0, 1}:
        raise ValueError(
            "Say which class counts as positive, with positive=. "
            f"The labels are {listing(map(repr, labels))}."
        )
    return 1


def has_label_sets(y: Vector) -> bool:
    """Whether `y` holds a tuple (or set) of labels for each document."""
    if isinstance(y, list | tuple):
        # Lists of numbers that are all of one length are the rows of a matrix.
        lists = [row for row in y if isinstance(row, list)]
        named = any(isinstance(label, str) for row in lists for label in row)
        ragged = len(set(map(len, lists))) > 1
        return named or ragged or any(isinstance(r, tuple | set | frozenset) for r in y)
    is_column = getattr(y, "ndim", None) == 1 and y.dtype == object
    return is_column and any(issubclass(kind, LABEL_SETS) for kind in set(map(type, y)))


def membership(y: Vector) -> tuple[list[Label], Array]:
    """The classes, and documents × classes, from labels, tuples or a 0/1 matrix."""
    if not has_label_sets(y):
        y = y.toarray() if hasattr(y, "toarray") else np.asarray(y)
        if y.ndim == 2 and y.shape[1] > 1:
            if not np.isin(y, [0, 1]).all():
                raise ValueError("A matrix of labels must hold only 0 and 1.")
            return list(range(y.shape[1])), y.astype(bool)
        y = y.ravel()
    found = indicators(y, y)
    return found.labels, found.actual
