"""Dividing texts into folds, so that nothing tested was trained on (chapter 15)."""

import warnings
from collections.abc import Iterable
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn import model_selection
from sklearn.utils.metadata_routing import get_routing_for_object

from course_lib import _labels
from course_lib._types import Array, Vector
from course_lib._wording import check_choice, listing
from course_lib.text import normalize
from course_lib.text._validation import each_text

Split = tuple[Array, Array]


class FoldWarning(UserWarning):
    """Something about the data makes its cross-validation less trustworthy."""


def copy_numbers(texts: Iterable[str]) -> Array:
    """A number for each text, shared by texts that differ only in case, spacing or form."""
    plain = [" ".join(normalize(text).split()) for text in each_text(texts)]
    return pd.factorize(np.array(plain, dtype=object))[0]


def find_duplicates(texts: Iterable[str], labels: Vector) -> pd.DataFrame:
    """Each repeated ``text``, with its ``rows`` (by position), its distinct ``labels``,
    and whether they ``conflict``.
    """
    texts = list(each_text(texts))
    return _repeated(texts, labels, copy_numbers(texts))


def _repeated(texts: list[str], labels: Vector, copies: Array) -> pd.DataFrame:
    frame = pd.DataFrame({"text": texts})
    column = _labels.as_column(labels, "labels")
    if len(column) != len(frame):
        raise ValueError(f"There are {len(frame)} texts but {len(column)} labels.")
    if _labels.has_label_sets(labels):
        column = column.map(lambda members: tuple(sorted(members)))
    frame = frame.assign(label=column, number=copies)
    rows = [
        (
            g["text"].iloc[0],
            g.index.tolist(),
            sorted(set(g["label"])),
            g["label"].nunique() > 1,
        )
        for _, g in frame[frame["number"].duplicated(keep=False)].groupby("number")
    ]
    table = pd.DataFrame(rows, columns=["text", "rows", "labels", "conflict"])
    return table.astype({"conflict": bool})


def make_folds(
    texts: Iterable[str],
    labels: Vector,
    cv: Any = 5,
    *,
    groups: Vector | None = None,
    duplicates: str = "together",
    random_state: int | None = 0,
) -> list[Split]:
    """(training rows, test rows) for each split, fit to pass as any function's ``cv``.

    Args:
        texts: The documents.
        labels: A label, or a tuple of labels, for each.
        cv: A number of shuffled, stratified folds; a scikit-learn splitter; or a list
            of splits.
        groups: The author, speaker or source of each text. A group is never divided,
            unless the splits are fixed beforehand.
        duplicates: ``"together"`` keeps copies of a text in one fold. Where groups or
            fixed splits prevent that, copies of test texts are left out of training.
            ``"ignore"`` does neither.
        random_state: The seed, when `cv` is a number.
    """
    check_choice("duplicates", duplicates, ["together", "ignore"])
    texts = list(each_text(texts))
    copies = copy_numbers(texts) if duplicates == "together" else np.arange(len(texts))
    repeated = _repeated(texts, labels, copies)
    if repeated["conflict"].any():
        conflicts = repeated["rows"][repeated["conflict"]]
        message = f"The same text has different labels in rows {listing(conflicts, 4)}."
        warnings.warn(message, FoldWarning, stacklevel=2)
    units = copies
    if groups is not None:
        units = pd.factorize(_labels.as_column(groups, "groups"))[0]
        if len(units) != len(texts):
            raise ValueError(f"There are {len(texts)} texts but {len(units)} groups.")
    classes, Y = _labels.membership(labels)
    # Tuples of labels are stratified by their rarest member.
    strata = np.where(Y, Y.sum(axis=0), np.inf).argmin(axis=1)

    cv = 5 if cv is None else cv
    if isinstance(cv, Integral):
        kind = model_selection.StratifiedKFold
        if groups is not None:
            kind = model_selection.StratifiedGroupKFold
        if np.bincount(strata[np.unique(units, return_index=True)[1]]).max() < int(cv):
            kind = model_selection.KFold
        cv = kind(cv, shuffle=True, random_state=random_state)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")  # named below
        splits = _split(cv, strata, units, groups is not None)
    splits = [
        (train[~np.isin(copies[train], copies[test])], test) for train, test in splits
    ]
    if not splits or not all(len(train) and len(test) for train, test in splits):
        raise ValueError(
            "cv gives a split with nothing to train on or nothing to test."
        )
    _name_small_classes(classes, Y, splits, cv)
    return splits


def _split(cv: Any, strata: Array, units: Array, grouped: bool) -> list[Split]:
    rows = np.arange(len(units))
    if isinstance(cv, model_selection.PredefinedSplit):
        if len(cv.test_fold) != len(rows):
            raise ValueError(
                f"cv has folds for {len(cv.test_fold)} texts, not {len(rows)}."
            )
        cv = cv.split()
    if not hasattr(cv, "split") or isinstance(cv, str):
        return [(rows[train], rows[test]) for train, test in cv]
    if get_routing_for_object(cv).consumes("split", ["groups"]):
        if not grouped:
            raise ValueError(f"{type(cv).__name__} needs groups=.")
        return list(cv.split(rows, strata, units))
    # Split one representative of each unit, and let the rest of the unit follow it.
    first = np.unique(units, return_index=True)[1]
    return [
        (rows[np.isin(units, train)], rows[np.isin(units, test)])
        for train, test in cv.split(first, strata[first])
    ]


def _name_small_classes(
    classes: list[Any], Y: Array, splits: list[Split], cv: Any
) -> None:
    sizes = Y.sum(axis=0)
    untrained = np.any([~Y[train].any(axis=0) for train, _ in splits], axis=0)
    n_folds = getattr(cv, "cvargs", {}).get("n_splits", getattr(cv, "n_splits", 0))
    if (small := np.flatnonzero(untrained | (sizes < n_folds))).size:
        names = listing(f"{classes[c]!r} ({sizes[c]})" for c in small)
        warnings.warn(
            f"Some folds lack these classes, for training or for testing: {names}. "
            "Score the pooled predictions, and do not average the folds' scores.",
            FoldWarning,
            stacklevel=3,
        )
