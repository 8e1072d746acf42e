"""Word and character n-grams (chapter 2)."""

from collections.abc import Sequence

from course_lib.text.tokens import characters


def ngrams(units: Sequence[str], n: int, separator: str = " ") -> list[str]:
    """Every stretch of `n` neighbouring units, joined into one term."""
    if n < 1:
        raise ValueError(f"n must be at least 1, not {n}.")
    starts = range(len(units) - n + 1)
    return [separator.join(units[start : start + n]) for start in starts]


def character_ngrams(text: str, n: int) -> list[str]:
    """Every stretch of `n` characters; a run of white space counts as one space."""
    return ngrams(characters(" ".join(text.split())), n, separator="")
