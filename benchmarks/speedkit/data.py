"""The three corpora, as texts and as matrices, and larger ones made from them."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from course_lib import datasets
from course_lib._types import Array
from course_lib.text import BagOfWords, TfIdf

CORPORA = ["movie_reviews", "reuters", "banking77"]


class Task(NamedTuple):
    X: Any
    y: Array
    X_test: Any
    y_test: Array

    def sample(self, size: int) -> "Task":
        """At most `size` training rows, the same ones on every call."""
        rows = np.sort(np.random.default_rng(0).permutation(len(self.y))[:size])
        return self._replace(X=self.X[rows], y=self.y[rows])

    def tiny(self) -> "Task":
        """Enough rows of the largest classes to run all of a model's code."""
        largest = pd.Series(self.y).value_counts().index[:5]
        rows = [
            i for c in largest for i in [i for i, y in enumerate(self.y) if y == c][:10]
        ]
        return Task(self.X[rows], self.y[rows], self.X_test[:10], self.y_test[:10])


@cache
def frame(corpus: str) -> pd.DataFrame:
    """With one ``label`` (a story's first topic), all its ``labels``, and ``is_test``."""
    table = datasets.load(corpus)
    return table.assign(
        labels=table.label,
        label=table.label.str[0] if corpus == "reuters" else table.label,
        is_test=table.split == "test" if "split" in table else table.fold > 8,
    )


@cache
def task(corpus: str, features: str) -> Task:
    """`features`: texts, counts, tfidf, or dense (tf-idf of the 2,000 commonest terms)."""
    if features == "texts":
        table = frame(corpus)
        parts = table[~table.is_test], table[table.is_test]
        return Task(*(p[c].to_numpy(object) for p in parts for c in ("text", "label")))
    texts = task(corpus, "texts")
    words = BagOfWords(max_features=2000 if features == "dense" else None)
    X, X_test = words.fit_transform(texts.X), words.transform(texts.X_test)
    if features != "counts":
        weights = TfIdf(sublinear_tf=True).fit(X)
        X, X_test = weights.transform(X), weights.transform(X_test)
    if features == "dense":
        X, X_test = X.toarray(), X_test.toarray()
    return texts._replace(X=X, X_test=X_test)


def spliced(corpus: str, size: int) -> Iterator[tuple[str, str]]:
    """Documents that each join halves of two training texts of one class.

    Mere copies would flatter the SVM, which merges them.
    """
    texts, random = task(corpus, "texts"), np.random.default_rng(0)
    cuts = [max(text.find(" ", len(text) // 2), 0) for text in texts.X]
    classes = [np.flatnonzero(texts.y == label) for label in np.unique(texts.y)]

    def endless() -> Iterator[tuple[str, str]]:
        while True:
            partners = np.empty(len(cuts), int)
            for rows in classes:
                partners[rows] = random.permutation(rows)
            for i, j in enumerate(partners.tolist()):
                yield texts.X[i][: cuts[i]] + texts.X[j][cuts[j] :], texts.y[i]

    return islice(endless(), size)
