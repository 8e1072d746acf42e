"""The terms that the search counts, and the two ways in which it weights them."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
import regex
from scipy import sparse

from course_lib._types import Array
from course_lib.text import BagOfWords, TfIdf, UnsegmentedTextWarning, tokenize
from course_lib.text.tokens import has_spaceless

# Terms times classes, for one kind of term. Past it, the rarest terms are dropped.
MAX_WEIGHTS = 12_000_000

_WIDE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]")

# A kind of term ("words", "pairs" or "characters"), and "tf-idf" or "presence".
Block = tuple[str, str]


def term_settings(texts: list[str]) -> dict[str, dict[str, Any]]:
    """The arguments of `BagOfWords` for each kind of term, to suit the texts' script."""
    sample = [text[:500] for text in texts[:: max(1, len(texts) // 500)]]
    spaceless = [text for text in sample if has_spaceless(text)]
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UnsegmentedTextWarning)
        for text in spaceless:
            tokenize(text)
    segmented = bool(spaceless) and len(caught) < len(spaceless) / 5
    words = {"analyzer": "word", "spaceless": "words" if segmented else "characters"}
    # One Chinese character or Korean syllable says as much as two or three letters.
    wide = len(_WIDE.findall(joined := "".join(sample))) > len(joined) / 4
    return {
        "words": {**words, "ngram_range": (1, 1)},
        "pairs": {**words, "ngram_range": (1, 2)},
        "characters": {"analyzer": "char_wb", "ngram_range": (1, 3 if wide else 5)},
    }


@dataclass(frozen=True)
class Counted:
    """Every term of every row. Which of them a model may use depends on its own rows."""

    counts: sparse.csr_array
    terms: Array

    @classmethod
    def of(cls, texts: list[str], settings: dict[str, Any]) -> "Counted":
        bag = BagOfWords(**settings)
        counts = bag.fit_transform(texts).astype(np.float32)
        return cls(counts, bag.get_feature_names_out())


@dataclass(frozen=True)
class Weighting:
    """The columns and idf that were learnt from some training rows."""

    columns: Array
    idf: Array | None


def columns_seen(counts: sparse.csr_array, kind: str, n_classes: int) -> Array:
    frequency = np.bincount(counts.indices, minlength=counts.shape[1])
    floor = 2 if kind == "characters" and frequency.max() > 1 else 1
    columns = np.flatnonzero(frequency >= floor)
    if len(columns) > (most := MAX_WEIGHTS // n_classes):
        columns = np.sort(np.argsort(-frequency, kind="stable")[:most])
    return columns


def learn(
    counts: sparse.csr_array, block: Block, n_classes: int
) -> tuple[Weighting, sparse.csr_array]:
    """The weighting that these training rows give, and the rows weighted with it."""
    columns = columns_seen(counts, block[0], n_classes)
    counts = counts[:, columns]
    idf = TfIdf().fit(counts).idf_ if block[1] == "tf-idf" else None
    return Weighting(columns, idf), weigh(counts, idf)


def weigh(counts: sparse.csr_array, idf: Array | None) -> sparse.csr_array:
    """Sublinear tf-idf in rows of length 1, or presence if there is no `idf`."""
    if idf is None:
        ones = np.ones(counts.nnz)
        return sparse.csr_array((ones, counts.indices, counts.indptr), counts.shape)
    weighting = TfIdf(sublinear_tf=True)
    weighting.idf_, weighting.n_features_in_ = idf, len(idf)
    return weighting.transform(counts)
