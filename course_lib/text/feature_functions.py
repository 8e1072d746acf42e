"""Features that you define yourself, each a named function of the text (chapter 2)."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from numbers import Real
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import TransformerMixin
from sklearn.utils import Tags

from course_lib._types import Array
from course_lib.text._validation import TextEstimator, each_text
from course_lib.text.tokens import tokenize

FeatureFunction = Callable[[str], float]


# Every function of a set is called on the same text in turn; tokenise it once.
@lru_cache(maxsize=4096)
def _units(text: str) -> list[str]:
    return tokenize(text, spaceless="characters")


@dataclass(frozen=True, repr=False)
class FreqOf:
    """How often a word or phrase occurs in a text.

    Whole tokens are matched, ignoring case, so ``FreqOf("art")`` does not count
    "party". Scripts without spaces are matched character by character.
    """

    phrase: str

    def __post_init__(self) -> None:
        if not _units(self.phrase):
            raise ValueError(
                f"{type(self).__name__} needs a word, not {self.phrase!r}."
            )

    def __call__(self, text: str) -> int:
        wanted, units = _units(self.phrase), _units(text)
        starts = (at for at, unit in enumerate(units) if unit == wanted[0])
        return sum(units[at : at + len(wanted)] == wanted for at in starts)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.phrase})"


class Contains(FreqOf):
    """1 if a word or phrase occurs in a text, else 0; matched as by `FreqOf`."""

    def __call__(self, text: str) -> int:
        return min(super().__call__(text), 1)


class FeatureFunctions(TransformerMixin, TextEstimator):
    """Turn texts into a sparse matrix with one column for each function (chapter 2).

    Args:
        functions: A mapping from names to functions of a text, or a list of functions,
            which then go by their own names. Each returns a number or a truth value.
    """

    def __init__(
        self, functions: Mapping[str, FeatureFunction] | Sequence[FeatureFunction]
    ) -> None:
        self.functions = functions

    def fit(self, X: Iterable[str], y: Any = None) -> Self:
        """Check the functions. Nothing is learnt from the texts."""
        self._named()
        return self

    def transform(self, X: Iterable[str]) -> sparse.csr_array:
        """Apply every function to every one of the texts `X`."""
        functions = self._named()
        values, columns, row_starts = [], [], [0]
        for position, text in enumerate(each_text(X)):
            for column, (name, function) in enumerate(functions.items()):
                if value := _apply(name, function, text, position):
                    values.append(value)
                    columns.append(column)
            row_starts.append(len(values))
        layout = np.array(columns, np.int32), np.array(row_starts, np.int32)
        shape = (len(row_starts) - 1, len(functions))
        return sparse.csr_array((values, *layout), shape, dtype=np.float64)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """The name of each column."""
        return np.array(list(self._named()), dtype=object)

    def _named(self) -> dict[str, FeatureFunction]:
        if not self.functions:
            raise ValueError("FeatureFunctions needs at least one function.")
        return name_functions(self.functions)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags


def name_functions(functions: Mapping[str, Any] | Sequence[Any]) -> dict[str, Any]:
    """The functions by name: the names given, or else their own."""
    if isinstance(functions, Mapping):
        named = dict(functions)
    else:
        named = {getattr(f, "__name__", repr(f)): f for f in functions}
    if len(named) < len(functions):
        raise ValueError(
            "Two feature functions have the same name. "
            "Name them yourself, with a mapping: {'name': function, ...}."
        )
    for name, function in named.items():
        if not callable(function):
            raise ValueError(f"The feature {name} is not a function.")
    return named


def _apply(name: str, function: FeatureFunction, text: str, position: int) -> float:
    try:
        value: Any = function(text)
    except Exception as error:
        error.add_note(f"In the feature {name!r}, on the text at position {position}.")
        raise
    return feature_value(name, value, position)


def feature_value(name: str, value: Any, position: int) -> float:
    if not isinstance(value, Real | np.bool_) or not math.isfinite(value):
        raise ValueError(
            f"The feature {name!r} gave {value!r:.40} for the text at position "
            f"{position}. It must give a finite number, True or False."
        )
    return float(value)
