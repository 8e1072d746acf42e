"""Checks on input for everything that takes raw text."""

from collections.abc import Iterable, Iterator

from sklearn.base import BaseEstimator
from sklearn.utils import Tags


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
    for position, text in enumerate(texts):
        if not isinstance(text, str):
            raise ValueError(
                f"The text at position {position} is {text!r:.40}, not a string. "
                "If it is an empty cell, drop the row or fill it with ''."
            )
        yield text


def is_texts(X: object) -> bool:
    """Whether `X` is a text or a column of texts, and not a matrix."""
    is_column = isinstance(X, list | tuple | str) or getattr(X, "ndim", None) == 1
    return is_column and isinstance(next(iter(X), None), str)  # type: ignore[call-overload]
