"""What `compare` was given, as a checked frame of text, label and perhaps group."""

import warnings
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from course_lib._wording import listing, suggestion
from course_lib.datasets import ReadingWarning, read_labelled

Source: TypeAlias = str | Path | pd.DataFrame


def labelled(source: Source, options: dict[str, Any]) -> pd.DataFrame:
    """`options` are those of `read_labelled`. Its notes stay in the frame's attrs."""
    if isinstance(source, pd.DataFrame):
        return _from_frame(source, options)
    with warnings.catch_warnings(action="ignore", category=ReadingWarning):
        frame = read_labelled(source, **options)
    frame.attrs["name"] = Path(source).resolve().name
    return frame


def _column(frame: pd.DataFrame, wanted: str | int) -> pd.Series:
    if wanted in frame.columns:
        return frame[wanted]
    if isinstance(wanted, int) and 1 <= wanted <= frame.shape[1]:
        return frame.iloc[:, wanted - 1]
    raise ValueError(
        f"The frame has no column {wanted!r}. {suggestion(wanted, frame.columns)}"
    )


def _label(value: Any) -> str | tuple[str, ...]:
    if isinstance(value, tuple | list | set | frozenset | np.ndarray):
        return tuple(sorted(str(_label(member)) for member in value))
    whole = isinstance(value, float) and value.is_integer()
    return str(int(value) if whole else value).strip()


def _from_frame(frame: pd.DataFrame, options: dict[str, Any]) -> pd.DataFrame:
    wanted = {role: options[role] or role for role in ("text", "label")}
    if options["group"] is not None:
        wanted["group"] = options["group"]
    table = pd.DataFrame(
        {role: _column(frame, c).to_numpy() for role, c in wanted.items()}
    )
    index = frame.index.to_flat_index()
    for role in wanted:
        faulty = table[role].isna()
        if role == "text":
            faulty = ~table[role].map(lambda t: isinstance(t, str) and bool(t.strip()))
        elif role == "label":
            faulty |= table[role].map(lambda label: _label(label) == "")
        if faulty.any():
            raise ValueError(
                f"The frame has no {role} in rows {listing(index[faulty])}. Drop or mend them."
            )
    table["label"] = pd.Series(list(map(_label, table["label"])), dtype=object)
    table.index = index
    table.attrs = {"name": "a data frame", "choices": {}, "notes": []}
    return table
