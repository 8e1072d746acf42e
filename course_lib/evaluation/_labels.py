"""Checking true and predicted labels, and laying them out for counting."""

from collections.abc import Mapping, Sequence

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
    column = pd.Series(list(values), dtype=object)
    if column.empty:
        raise ValueError(f"{name} is empty.")
    if column.isna().any():
        raise ValueError(
            f"{name} is missing at position {listing(column.index[column.isna()])}."
        )
    return column


def check_lengths(y_true: Vector, other: Vector, name: str) -> None:
    if len(y_true) != len(other):
        raise ValueError(
            f"y_true has {len(y_true)} values but {name} has {len(other)}."
        )


def label_sets(
    y_true: Vector, y_pred: Vector
) -> tuple[list[set[Label]], list[set[Label]], bool]:
    """Each document's true and predicted labels as sets, and whether they were sets."""
    columns = as_column(y_true, "y_true"), as_column(y_pred, "y_pred")
    check_lengths(*columns, "y_pred")
    several = {isinstance(y, LABEL_SETS) for column in columns for y in column}
    if len(several) > 1:
        raise ValueError(
            "Some documents have a tuple of labels and others a bare label. For "
            "multi-label data write every one as a tuple, such as ('earn',)."
        )
    multilabel = several.pop()
    true, predicted = ([set(y) if multilabel else {y} for y in c] for c in columns)
    seen = set().union(*true, *predicted)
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
    return true, predicted, multilabel


def ordered_labels(
    sets: list[set[Label]], labels: Sequence[Label] | None
) -> list[Label]:
    if labels is None:
        return sorted(set().union(*sets))
    if isinstance(labels, str) or len(set(labels)) < len(labels):
        raise ValueError(f"labels must be a list without repeats, not {labels!r}.")
    return list(labels)


def indicator(sets: list[set[Label]], labels: list[Label]) -> Array:
    """Documents × labels: True where the document has the label."""
    column = {label: position for position, label in enumerate(labels)}
    table = np.zeros((len(sets), len(labels)), bool)
    for row, members in enumerate(sets):
        table[row, [column[label] for label in members if label in column]] = True
    return table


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
