"""A finished classifier: tables of terms and weights, with nothing else to run."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import regex
from scipy import sparse

from course_lib._types import Array
from course_lib.text import BagOfWords, _bulk
from course_lib.text._validation import each_text
from course_lib.workbench.answers import Calibration, decide
from course_lib.workbench.features import weigh

EMPTY, UNKNOWN = "empty text", "no known word"
_BATCH_CHARACTERS = 3_000_000
_BATCH_SCORES = 5_000_000
_NOT_PUNCTUATION = regex.compile(r"\P{P}")

Counts = dict[str, sparse.csr_array]


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


@dataclass(frozen=True)
class Vocabulary:
    settings: dict[str, Any]  # of BagOfWords
    terms: list[str]

    @cached_property
    def bag(self) -> BagOfWords:
        bag = BagOfWords(**self.settings)
        bag.vocabulary_ = {term: column for column, term in enumerate(self.terms)}
        return bag

    @cached_property
    def has_letter(self) -> Array:
        """1 or 0 for each term: knowing a text's full stop is not knowing a word of it."""
        return np.array(list(map(_has_letter, self.terms)), np.int64)


@dataclass(frozen=True)
class Layer:
    """Terms × classes of `weights`, for a vocabulary's tf-idf or, with no idf, presence."""

    vocabulary: str
    idf: Array | None
    weights: Array


@dataclass(frozen=True, repr=False)
class TextClassifier:
    """The model that `compare` chose, as `load_model` opens it.

    ``classes`` lists its labels, and ``about`` says how it was made.
    """

    classes: list[str]
    multilabel: bool
    at_least_one: bool
    vocabularies: dict[str, Vocabulary]
    layers: list[Layer]
    intercepts: Array
    calibration: Calibration
    usual_labels: list[str]  # the answer where a text gives no evidence
    usual_share: float
    about: dict[str, Any] = field(default_factory=dict)

    def __repr__(self) -> str:
        return (
            f"TextClassifier({self.about.get('name')!r}, {len(self.classes)} classes)"
        )

    def predict(self, texts: Iterable[str]) -> pd.DataFrame:
        """A row for each text: ``predicted``, ``confidence`` and ``flag``.

        The confidence is the probability that the label, or the whole tuple of labels, is
        right. The flag is ``"empty text"``, ``"no known word"`` or ``""``.
        """
        rows, most = [], _BATCH_SCORES // len(self.classes)
        for batch in _bulk.batches(each_text(texts), _BATCH_CHARACTERS):
            for start in range(0, len(batch), most):
                rows += self._label(batch[start : start + most])
        index = texts.index if isinstance(texts, pd.Series) else None
        return pd.DataFrame(rows, index, ["predicted", "confidence", "flag"])

    def decision_function(self, texts: Iterable[str]) -> Array:
        """Texts × classes. The highest score wins or, for several labels, all above 0."""
        return self._evidence(list(each_text(texts)))[1]

    def save(self, path: str | Path) -> None:
        """Write the model as a zip of JSON and arrays."""
        from course_lib.workbench.model_file import save_model

        save_model(self, Path(path))

    def _evidence(self, texts: list[str]) -> tuple[Counts, Array]:
        """The counts of each kind of term, and the scores."""

        def of_kind(kind: str) -> tuple[sparse.csr_array, list[Array]]:
            counts = self.vocabularies[kind].bag.transform(texts)
            layers = (layer for layer in self.layers if layer.vocabulary == kind)
            return counts, [
                weigh(counts, x.idf).astype(np.float32) @ x.weights for x in layers
            ]

        kinds = list(self.vocabularies)
        with ThreadPoolExecutor(len(kinds)) as pool:
            found = dict(zip(kinds, pool.map(of_kind, kinds), strict=True))
        parts = [part for _, theirs in found.values() for part in theirs]
        scores = sum(parts, self.intercepts)
        return {kind: counts for kind, (counts, _) in found.items()}, scores

    def _gives_no_evidence(self, texts: list[str], counts: Counts) -> Array:
        """No term is known, or of a text in unknown letters only the punctuation is."""
        anything, letters = np.zeros((2, len(texts)), bool)
        for kind, matrix in counts.items():
            vocabulary = self.vocabularies[kind]
            # The space that pads each word is a known character in any text at all.
            anything |= np.diff(matrix.indptr) > (" " in vocabulary.bag.vocabulary_)
            letters |= matrix @ vocabulary.has_letter > 0
        return ~np.where(list(map(_has_letter, texts)), letters, anything)

    def _label(self, texts: list[str]) -> list[tuple[Any, float, str]]:
        counts, scores = self._evidence(texts)
        picked = decide(scores, self.multilabel, self.at_least_one)
        confidence = self.calibration.confidence(scores, picked, self.multilabel)
        words, matrix = self.vocabularies["words"], counts["words"]
        known = matrix @ words.has_letter > 0
        # Where a text has no letters, a known emoji or number will do for a word.
        for row in np.flatnonzero(~known):
            if not _has_letter(texts[row]):
                columns = matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]
                known[row] = any(
                    _NOT_PUNCTUATION.search(words.terms[c]) for c in columns
                )
        blind = ~known if known.all() else self._gives_no_evidence(texts, counts)
        picked[blind] = np.isin(self.classes, self.usual_labels)
        confidence[blind] = self.usual_share
        names = np.array(self.classes, dtype=object)
        labels = (
            [tuple(names[r]) for r in picked]
            if self.multilabel
            else names[picked.argmax(1)]
        )
        flags = [
            "" if knows else UNKNOWN if text.strip() else EMPTY
            for text, knows in zip(texts, known, strict=True)
        ]
        return list(zip(labels, confidence.tolist(), flags, strict=True))
