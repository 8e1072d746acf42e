"""Labelled texts made ready for a search: their classes, their copies and their splits."""

import unicodedata
import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd
import regex
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from course_lib._types import Array
from course_lib._wording import listing
from course_lib.evaluation import FoldWarning, make_folds
from course_lib.evaluation.folds import Split

FOLDS = 5
FEWEST_TEXTS = 10
MAX_ROWS = 1_000_000
MAX_CHARACTERS = 100_000_000
MAX_CLASSES = 1_000
MAX_ROWS_TIMES_CLASSES = 20_000_000

_PUNCTUATION = regex.compile(r"[\p{P}\p{Cf}]+")


@dataclass(frozen=True)
class Task:
    """The file's rows come first, and then those of the test file, if there is one."""

    rows: pd.DataFrame  # source, row, text and label
    classes: list[str]
    Y: Array  # rows × classes, True where the row has the class
    multilabel: bool
    copies: Array  # rows with one number have the same text
    units: Array  # rows with one number are copies, or belong to one group
    own: Array  # the rows that are not the test file's
    train: Array
    holdout: Array
    folds: list[Split]  # of `train`
    notes: list[str]

    def labels_of(self, picked: Array) -> list[str] | list[tuple[str, ...]]:
        names = np.array(self.classes, dtype=object)
        if self.multilabel:
            return [tuple(names[row]) for row in picked]
        return list(names[picked.argmax(axis=1)])


def prepare(frame: pd.DataFrame, test: pd.DataFrame | None, seed: int) -> Task:
    """`frame` and `test` have text, label and perhaps group, as `read_labelled` gives."""
    parts = {"data": frame} if test is None else {"data": frame, "test": test}
    rows = pd.concat(parts, names=["source", "row"]).reset_index()
    _check_size(rows)
    multilabel = any(isinstance(label, tuple) for label in rows["label"])
    sets = [label if isinstance(label, tuple) else (label,) for label in rows["label"]]
    notes: list[str] = []
    sets = _respell_test_labels(sets, len(frame), notes)
    classes = sorted({label for labels in sets for label in labels})
    _check_classes(
        {label for labels in sets[: len(frame)] for label in labels}, len(frame)
    )
    if len(classes) > MAX_CLASSES or len(rows) * len(classes) > MAX_ROWS_TIMES_CLASSES:
        raise ValueError(
            f"{len(rows):,} rows in {len(classes):,} classes is past the limit of "
            f"{MAX_CLASSES:,} classes, or of {MAX_ROWS_TIMES_CLASSES:,} for rows times classes."
        )
    column = {label: at for at, label in enumerate(classes)}
    Y = np.zeros((len(rows), len(classes)), bool)
    for at, labels in enumerate(sets):
        Y[at, [column[label] for label in labels]] = True

    copies = pd.factorize(np.array([_gist(text) for text in rows["text"]], object))[0]
    grouped = "group" in rows
    groups = _groups(rows["group"], copies) if grouped else copies
    own, units = np.arange(len(frame)), _units(copies, groups)
    if len(set(copies[own])) < FEWEST_TEXTS:
        raise ValueError(
            f"There are only {len(set(copies[own]))} different texts. Comparing models needs "
            f"at least {FEWEST_TEXTS}, and a trustworthy score needs some hundreds."
        )

    def split(among: Array) -> list[Split]:
        return _folds(among, Y, copies, units, grouped, seed)

    if test is None:
        train, holdout = split(own)[0]
    else:
        holdout = np.arange(len(frame), len(rows))
        train = own[
            ~np.isin(copies[own], copies[holdout])
            & ~np.isin(groups[own], groups[holdout])
        ]
        if len(set(copies[train])) < FEWEST_TEXTS:
            raise ValueError(
                "Nearly every row shares its text or group with the test file, so there is "
                "nothing to train on. Leave out --test, and a holdout will be set aside."
            )
    rows, folds = rows[["source", "row", "text"]], split(train)
    task = Task(
        rows, classes, Y, multilabel, copies, units, own, train, holdout, folds, notes
    )
    rows["label"] = pd.Series(task.labels_of(Y), dtype=object)
    notes += _remarks(task)
    return task


def _gist(text: str) -> str:
    """The same for texts that differ only in case, spacing, punctuation or Unicode form."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    return "".join(_PUNCTUATION.sub("", plain).split()) or plain.strip()


def _check_size(rows: pd.DataFrame) -> None:
    characters = sum(map(len, rows["text"]))
    if len(rows) > MAX_ROWS or characters > MAX_CHARACTERS:
        raise ValueError(
            f"{len(rows):,} rows with {characters:,} characters is past the limit of "
            f"{MAX_ROWS:,} rows and {MAX_CHARACTERS:,} characters. Compare on a sample."
        )


def _check_classes(classes: set[str], n_rows: int) -> None:
    if len(classes) < 2:
        raise ValueError(
            f"There is only one class, {listing(map(repr, classes))}, so there is nothing "
            "to tell apart. If that is the wrong column, name the right one with --label."
        )
    if n_rows >= FEWEST_TEXTS and len(classes) > 0.6 * n_rows:
        raise ValueError(
            f"{n_rows:,} rows have {len(classes):,} different labels, too many to learn. If "
            "that is the wrong column, name the right one with --label."
        )


def _respell_test_labels(
    sets: list[tuple[str, ...]], n_own: int, notes: list[str]
) -> list[tuple[str, ...]]:
    known = {label for labels in sets[:n_own] for label in labels}
    by_case = {label.casefold(): label for label in sorted(known)}
    strange = sorted({label for labels in sets[n_own:] for label in labels} - known)
    respelt = {s: by_case[s.casefold()] for s in strange if s.casefold() in by_case}
    if strange and len(strange) > len(respelt):
        unknown = listing(repr(label) for label in strange if label not in respelt)
        if not respelt and not known & {
            label for labels in sets[n_own:] for label in labels
        }:
            raise ValueError(
                f"The test file's labels ({unknown}) are none of the training labels "
                f"({listing(map(repr, sorted(known)))}). Spell them alike in both files."
            )
        notes.append(f"Only the test file has {unknown}; those rows count as errors.")
    if respelt:
        pairs = listing(f"{old!r} as {new!r}" for old, new in respelt.items())
        notes.append(f"The test file's labels were read {pairs}.")
    return [tuple(respelt.get(label, label) for label in labels) for labels in sets]


def _groups(names: pd.Series, copies: Array) -> Array:
    """A number for each row's group. A row with no group is a group with its copies."""
    names = names.map(lambda name: " ".join(str(name).casefold().split()))
    numbers = pd.factorize(names)[0]
    return pd.factorize(np.where(names == "", -1 - copies, numbers))[0]


def _units(copies: Array, groups: Array) -> Array:
    """Groups, joined wherever they share a text, unless that joins too many of them."""
    links = sparse.coo_array((np.ones(len(copies)), (groups, copies))).tocsr()
    graph = sparse.block_array([[None, links], [links.T, None]])
    joined = connected_components(graph, directed=False)[1][groups]
    largest = max(int(np.bincount(groups).max()), len(groups) / (2 * FOLDS))
    return joined if np.bincount(joined).max() <= largest else groups


def _folds(
    rows: Array, Y: Array, copies: Array, units: Array, grouped: bool, seed: int
) -> list[Split]:
    n_units = len(set(units[rows]))
    if n_units < 2:
        raise ValueError(
            "There are too few groups. It takes three, or two with --test, to choose a "
            "model and test it on groups that it has not seen."
        )
    # Stratify by each row's rarest class; -1 stands for a row with none.
    rarest = np.where(Y[rows], Y[rows].sum(axis=0), np.inf).argmin(axis=1)
    strata = np.where(Y[rows].any(axis=1), rarest, -1)
    try:
        with warnings.catch_warnings(
            action="ignore", category=FoldWarning
        ):  # see _remarks
            splits = make_folds(
                copies[rows].astype(str).tolist(),
                strata,
                min(FOLDS, n_units),
                groups=units[rows] if grouped else None,
                random_state=seed,
            )
    except ValueError as error:
        raise ValueError(
            "The rows cannot be divided so that a model is tested only on new texts from "
            "new groups. If every group has the same texts, leave out --group."
        ) from error
    return [(rows[train], rows[test]) for train, test in splits]


def _remarks(task: Task) -> list[str]:
    notes, own, Y, copies = [], task.own, task.Y, task.copies
    if repeats := len(own) - len(set(copies[own])):
        labels = pd.Series(task.rows["label"].iloc[own].to_numpy()).groupby(copies[own])
        conflicts = int((labels.nunique() > 1).sum())
        notes.append(
            f"Rows that repeat another's text: {repeats:,}. Texts with conflicting labels: "
            f"{conflicts:,}. No text was tested by a model that had trained on a copy of it."
        )
    if unused := len(task.rows) - len(task.train) - len(task.holdout):
        notes.append(
            f"Rows that share a text or group with the holdout: {unused:,}. They were kept "
            "out of the search and the tested model, and are in the saved one."
        )
    sizes = [len(set(copies[own][column])) for column in Y[own].T]
    if tiny := [
        f"{c} ({n})"
        for c, n in zip(task.classes, sizes, strict=True)
        if 0 < n < 2 * FOLDS
    ]:
        notes.append(
            f"Classes with fewer than {2 * FOLDS} different texts: {listing(tiny, 40)}. They "
            "are kept, but their scores mean little. Label more, or merge them."
        )
    if untested := [
        c
        for c, n in zip(task.classes, Y[task.holdout].sum(axis=0), strict=True)
        if not n
    ]:
        notes.append(
            f"Classes with no row in the holdout: {listing(untested, 40)}. They count in its "
            "macro F1 only if they were wrongly predicted."
        )
    tested = zip(task.classes, Y[task.holdout].sum(axis=0), strict=True)
    if scarce := [f"{c} ({n})" for c, n in tested if 0 < n < 10]:
        notes.append(
            f"Classes with fewer than 10 rows in the holdout: {listing(scarce)}. Its macro "
            "F1 is less certain than the interval shows."
        )
    if (different := len(set(copies[task.holdout]))) < 100:
        notes.append(
            f"The holdout has only {different} different texts, so quote its interval."
        )
    return notes
