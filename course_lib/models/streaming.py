"""Naive Bayes from more text than memory holds."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import clone
from sklearn.pipeline import Pipeline, make_pipeline

from course_lib._types import Array, Label
from course_lib.models._base import class_codes, distinct, texts_and_labels
from course_lib.models.naive_bayes import BernoulliNB, ComplementNB, MultinomialNB
from course_lib.text import BagOfWords, _bulk

BATCH_CHARACTERS = 2**22


def fit_stream(model: Any, documents: Iterable[tuple[str, Label]]) -> Pipeline:
    """Fit naive Bayes in one pass over (text, label) pairs, keeping only the counts.

    It returns the pipeline that ``fit`` would give on all the documents at once. Neither
    the words nor the classes need be known beforehand. Memory grows with terms ×
    classes, and not with the number of documents.

    Args:
        model: `MultinomialNB`, `BernoulliNB` or `ComplementNB`, alone or in a pipeline
            after a `BagOfWords`. It is copied, not changed.
        documents: Any iterable of pairs, such as a generator that reads a file.
    """
    pipeline = clone(model)
    if not isinstance(pipeline, Pipeline):
        pipeline = make_pipeline(BagOfWords(), pipeline)
    kinds = [type(step) for _, step in pipeline.steps]
    if kinds not in (
        [BagOfWords, k] for k in (MultinomialNB, BernoulliNB, ComplementNB)
    ):
        raise ValueError(
            "fit_stream takes MultinomialNB, BernoulliNB or ComplementNB, alone or "
            "straight after a BagOfWords."
        )
    words, bayes = pipeline[0], pipeline[1]
    words.build_analyzer()  # refuses bad settings before any reading
    bayes._check_settings()
    seen, labels = _bulk.numbering(), _bulk.numbering()
    counts = sparse.csr_array((0, 0))
    sizes, frequency, totals = np.zeros(0), np.zeros(0), np.zeros(0)
    for texts, y in _batches(documents):
        X = words._count(texts, seen)
        codes = np.array([labels[label] for label in y.tolist()])
        Y = sparse.csr_array(
            (np.ones(len(y)), (codes, range(len(y)))), (len(labels), len(y))
        )
        counts.resize(len(labels), len(seen))
        if seen:
            counts = counts + Y @ bayes._features(X)
        sizes = _add(sizes, np.bincount(codes, minlength=len(labels)))
        frequency = _add(frequency, np.bincount(X.indices, minlength=len(seen)))
        totals = _add(totals, X.sum(axis=0))
    if not seen:
        raise ValueError(f"The stream had {sizes.sum():.0f} documents and no terms.")

    terms, rank = _bulk.sorted_with_ranks(list(seen))
    order = np.argsort(rank)
    kept = words._allowed(frequency[order].astype(int), totals[order], int(sizes.sum()))
    words.vocabulary_ = {terms[old]: new for new, old in enumerate(kept.tolist())}
    _refuse_mixture(labels)
    found = np.array(list(labels))
    bayes.classes_ = distinct(found)
    rows = np.argsort(class_codes(found, bayes.classes_))
    bayes.n_features_in_, bayes.class_count_ = len(kept), sizes[rows]
    bayes.feature_count_ = counts[rows][:, order[kept]].toarray()
    bayes._estimate()
    return pipeline


def _add(earlier: Array, longer: Array) -> Array:
    return np.pad(earlier, (0, len(longer) - len(earlier))) + longer


def _batches(
    documents: Iterable[tuple[str, Label]],
) -> Iterator[tuple[list[str], Array]]:
    texts: list[str] = []
    labels: list[Label] = []
    size = position = 0
    for position, pair in enumerate(documents):
        if not (
            isinstance(pair, tuple | list)
            and len(pair) == 2
            and isinstance(pair[0], str)
        ):
            raise ValueError(
                f"The document at position {position} is {pair!r:.60}, not a (text, label) "
                "pair. For two columns, pass zip(texts, labels)."
            )
        texts.append(pair[0])
        labels.append(pair[1])
        size += len(pair[0]) + 50  # even an empty text takes some room
        if size >= BATCH_CHARACTERS:
            yield _checked(texts, labels, position)
            texts, labels, size = [], [], 0
    if texts:
        yield _checked(texts, labels, position)


def _checked(
    texts: list[str], labels: list[Label], last: int
) -> tuple[list[str], Array]:
    try:
        checked = texts_and_labels(texts, labels)
        _refuse_mixture(labels)
        return checked
    except ValueError as error:
        error.add_note(f"In the batch that starts at document {last + 1 - len(texts)}.")
        raise


def _refuse_mixture(labels: Iterable[Label]) -> None:
    if len({isinstance(label, str) for label in labels}) > 1:
        raise ValueError("The labels mix text and numbers. Use one or the other.")
