"""Checks on input for everything that takes raw text."""

from collections.abc import Iterable, Iterator
from numbers import Integral
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.utils import Tags

from course_lib._types import Matrix
from course_lib._wording import check_choice


class TextEstimator(BaseEstimator):
    """An estimator whose input is a sequence of strings, not a matrix."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags


def each_text(texts: Iterable[str]) -> Iterator[str]:
    """Yield the texts, refusing what would otherwise be silently misread."""
    if isinstance(texts, str | bytes):
        raise ValueError("Expected a list of texts but got one text. Write [text].")
    if getattr(texts, "ndim", 1) != 1:
        raise ValueError(
            "Expected a list of texts but got a table. Pass its text column, "
            "such as frame['text']."
        )
    if hasattr(texts, "tolist"):  # pandas is slow to hand out items one by one
        texts = _in_slices(texts)
    for position, text in enumerate(texts):
        if not isinstance(text, str):
            raise ValueError(
                f"The text at position {position} is {text!r:.40}, not a string. "
                "If it is an empty cell, drop the row or fill it with ''."
            )
        yield text


def _in_slices(column: Any) -> Iterator[Any]:
    rows = getattr(column, "iloc", column)
    for start in range(0, len(column), 4096):
        yield from rows[start : start + 4096].tolist()


def is_texts(X: object) -> bool:
    """Whether `X` is a text or a column of texts, and not a matrix."""
    is_column = isinstance(X, list | tuple | str) or getattr(X, "ndim", None) == 1
    return is_column and isinstance(next(iter(X), None), str)  # type: ignore[call-overload]


def canonical(X: Matrix) -> Matrix:
    """`X` itself if dense; else in sorted rows, copied only if it must be changed."""
    if not sparse.issparse(X):
        return X
    if not isinstance(X, sparse.csr_array):
        X = sparse.csr_array(X)
    # A stored zero or a cell stored in two parts would be misread as a term's presence.
    if not X.has_canonical_format or not X.data.all():
        X = X.copy()
        X.sum_duplicates()
        X.eliminate_zeros()
    return X


def check_word_settings(words: Any) -> None:
    """Refuse settings of a `BagOfWords` that make no sense."""
    check_choice("analyzer", words.analyzer, ["word", "char", "char_wb"])
    sizes = np.asarray(words.ngram_range)
    if sizes.shape != (2,) or sizes.dtype.kind != "i" or not 0 < sizes[0] <= sizes[1]:
        raise ValueError(
            "ngram_range must be (shortest, longest), from 1 up, such as (1, 2), "
            f"not {words.ngram_range!r}."
        )
    if isinstance(words.stop_words, str):
        raise ValueError(
            f"stop_words must be a list of words, not {words.stop_words!r}. There is "
            "no built-in list, because the usual ones delete 'not' and 'never'."
        )
    if words.analyzer != "word":
        for name in ("tokenizer", "stop_words", "stemmer"):
            if getattr(words, name) is not None:
                raise ValueError(f"{name} applies only to analyzer='word'.")
    for name, limit in [("min_df", words.min_df), ("max_df", words.max_df)]:
        if limit < 0 or not (isinstance(limit, Integral) or limit <= 1):
            raise ValueError(
                f"{name} must be a whole number of documents or a share from 0.0 "
                f"to 1.0, not {limit!r}."
            )
    if words.max_features is not None and words.max_features < 1:
        raise ValueError(f"max_features must be at least 1, not {words.max_features}.")
