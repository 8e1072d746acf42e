"""Pieces that error messages share."""

import difflib
from collections.abc import Collection, Iterable


def listing(items: Iterable[object], most: int = 8) -> str:
    """Join items with commas, cutting a long list short."""
    names = [str(item) for item in items]
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def suggestion(word: object, known: Iterable[object]) -> str:
    """A sentence that offers the nearest known name, or else lists them."""
    by_spelling = {str(name).casefold(): str(name) for name in known}
    if close := difflib.get_close_matches(str(word).casefold(), by_spelling, n=1):
        return f"Did you mean {by_spelling[close[0]]!r}?"
    return f"Choose from {listing(by_spelling.values(), most=20)}."


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    """Refuse an argument that is not one of `choices`."""
    if value not in list(choices):
        allowed = listing(map(repr, choices), most=20)
        raise ValueError(f"{name} must be one of {allowed}, not {value!r}.")


def check_level(level: float) -> None:
    """Refuse a confidence level that is not a proportion."""
    if not 0 < level < 1:
        raise ValueError(
            f"level must lie between 0 and 1, such as 0.95, not {level!r}."
        )
