"""Deciding whether a column of a user's table holds numbers."""

import pandas as pd

from course_lib.datasets.tables import TableError

# What R, Excel and people write for a missing number.
_MISSING = ["NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "-", "."]
_NUMBER = r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?"
_THOUSANDS = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"


def numbers_or_text(column: pd.Series) -> pd.Series:
    """The column as numbers if it holds numbers, and unchanged if it holds categories.

    A column of numbers with a few other cells is refused: taking it as categories
    would silently fit another model.
    """
    cells = column.dropna().astype(str).str.replace("−", "-")
    cells = cells[~cells.isin(_MISSING)]
    is_number = cells.str.fullmatch(_NUMBER)
    looks_numeric = cells.str.fullmatch(r"[^\w]*\d[\d\W]*") | is_number
    if cells.empty or looks_numeric.mean() <= 0.5:
        return column
    if not is_number.all():
        raise _problem(
            cells[~is_number],
            "which is not a plain number. Correct it, or write "
            f"factor({column.name}) if the column holds categories",
        )
    commas = cells[cells.str.contains(",")]
    mixed = cells.str.contains(".", regex=False).any()
    if len(commas) and (mixed or commas.str.fullmatch(_THOUSANDS).all()):
        raise _problem(
            commas, "whose comma could mark decimals or thousands. Write it without one"
        )
    return pd.to_numeric(cells.str.replace(",", ".")).reindex(column.index)


def _problem(cells: pd.Series, complaint: str) -> TableError:
    return TableError(
        f"On line {cells.index[0]}, {cells.name} is {cells.iloc[0]!r}, {complaint}."
    )
