"""The tables that explain a result: by class, by word, and by amount of training."""

import numpy as np
import pandas as pd
from scipy import sparse

from course_lib._types import Array
from course_lib.workbench.features import Counted
from course_lib.workbench.model import TextClassifier
from course_lib.workbench.scoring import score
from course_lib.workbench.search import Entry, Search
from course_lib.workbench.task import Task

WORDS_PER_CLASS = 8
_SHORTLIST = 30
_CURVE_ROWS = 1500  # enough validation rows for a smooth curve
_EXAMPLE_CHARACTERS = 160


def per_class(task: Task, picked: Array) -> pd.DataFrame:
    """Scores on the holdout. One that would be 0/0 is missing."""
    Y = task.Y[task.holdout]
    hits, support, given = (pd.Series(a.sum(axis=0)) for a in (Y & picked, Y, picked))
    table = {
        "precision": hits / given,
        "recall": hits / support,
        "f1": 2 * hits / (support + given),
        "holdout_rows": support,
        "training_rows": task.Y[task.train].sum(axis=0),
    }
    return pd.DataFrame(table).set_axis(pd.Index(task.classes, name="class"))


def confusion(task: Task, picked: Array) -> pd.DataFrame:
    """True classes in rows. With several labels, each class's own four counts."""
    Y, index = task.Y[task.holdout], pd.Index(task.classes, name="true class")
    if not task.multilabel:
        counts = sparse.csr_array(Y).T.astype(int) @ sparse.csr_array(picked).astype(
            int
        )
        return pd.DataFrame(counts.toarray(), index, task.classes)
    cells = {
        "found": Y & picked,
        "missed": Y & ~picked,
        "false alarms": ~Y & picked,
        "rightly absent": ~Y & ~picked,
    }
    return pd.DataFrame({name: a.sum(axis=0) for name, a in cells.items()}, index)


def learning_curve(
    search: Search, winner: Entry, metric: str, seed: int
) -> pd.DataFrame:
    """The winner's score on the same validation rows, from ever more training rows."""
    task, rng = search.task, np.random.default_rng(seed)
    n_folds = min(-(-_CURVE_ROWS // len(task.folds[0][1])), len(task.folds))
    folds = [(rng.permutation(train), test) for train, test in task.folds[:n_folds]]
    tested = np.concatenate(search.tests[:n_folds])
    full = np.mean([len(train) for train, _ in folds])
    points = {round(full): winner.picked[tested]}
    for share in (share for share in (1 / 8, 1 / 4, 1 / 2) if share * full >= 5):
        splits = [
            (np.sort(tr[: int(np.ceil(share * len(tr)))]), te) for tr, te in folds
        ]
        scores = [entries[0] for entries in search.refit_and_score([winner], splits)]
        points[round(share * full)] = search.decide(np.vstack(scores))
    rows = [(n, score(search.Y[tested], points[n], metric)) for n in sorted(points)]
    return pd.DataFrame(rows, columns=["training_rows", metric])


def telling_words(task: Task, words: Counted, model: TextClassifier) -> pd.DataFrame:
    """Of the words most tied to each class by χ², those that the model weighs most."""
    present = (words.counts[task.own] > 0).astype(float).tocsc()
    Y, texts = task.Y[task.own], task.rows["text"].tolist()
    n, everywhere = len(Y), present.sum(axis=0)
    lengths = np.array([len(texts[row]) for row in task.own])
    awkwardness = abs(lengths - _EXAMPLE_CHARACTERS // 2)
    is_word = np.array(
        [any(map(str.isalpha, t)) or not t.isascii() for t in words.terms]
    )
    blank, rows = model.decision_function([""])[0], []
    for c, label in enumerate(model.classes):
        members = Y[:, task.classes.index(label)]
        inside, size = present.T @ members.astype(float), members.sum()
        excess = inside * n - everywhere * size
        tie = excess / np.sqrt(np.maximum(everywhere * (n - everywhere), 1))
        tie[(inside < min(2, size)) | ~is_word] = 0
        shortlist = [
            t for t in np.argsort(-tie, kind="stable")[:_SHORTLIST] if tie[t] > 0
        ]
        if not shortlist:
            continue
        pull = (model.decision_function(words.terms[shortlist]) - blank)[:, c]
        for at in np.argsort(-pull, kind="stable")[:WORDS_PER_CLASS]:
            if pull[at] <= 0:
                break
            term = shortlist[at]
            having = present.indices[present.indptr[term] : present.indptr[term + 1]]
            having = having[members[having]]
            example = having[np.argmin(awkwardness[having])]
            awkwardness[lengths == lengths[example]] += 10  # so that examples vary
            counts = int(inside[term]), int(everywhere[term] - inside[term])
            word = words.terms[term]
            rows.append((label, word, *counts, _around(word, texts[example])))
    columns = ["class", "word", "rows_in_class", "rows_elsewhere", "example"]
    return pd.DataFrame(rows, columns=columns)


def _around(word: str, text: str) -> str:
    text = " ".join(text.split())
    if len(text) <= _EXAMPLE_CHARACTERS:
        return text
    lower = text.lower()
    found = at if (at := lower.find(f" {word} ")) >= 0 else lower.find(word)
    start = max(0, found - _EXAMPLE_CHARACTERS // 2)
    end = start + _EXAMPLE_CHARACTERS
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))
