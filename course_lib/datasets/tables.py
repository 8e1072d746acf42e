"""Reading a user's own table, such as a regression's, without losing or merging a row."""

import unicodedata
import warnings
from collections import Counter
from pathlib import Path

import pandas as pd

from course_lib._wording import listing
from course_lib.datasets.reading.base import (
    MAX_FILE_BYTES,
    ReadingWarning,
    Request,
    Row,
    Table,
    TableError,
    check_area,
    naming,
    places,
)
from course_lib.datasets.reading.formats import open_rows

__all__ = ["TableError", "read_table"]


def read_table(
    path: str | Path,
    *,
    sep: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> pd.DataFrame:
    """Read delimited text or xlsx with a header row, or JSON records.

    Every cell is text, and only an empty one is missing. The index holds each row's
    number in the file. Title rows and blank rows are passed over. The format, encoding
    and separator are worked out and reported as by `read_labelled`, within its limits.
    """
    path = Path(path)
    request = Request(sep, encoding, sheet, purpose="table", max_bytes=MAX_FILE_BYTES)
    with naming(path):
        table = open_rows(path, request)
        frame = _frame(table)
    frame.attrs = {"choices": table.choices, "notes": table.notes}
    if table.notes:
        warnings.warn(f"{path}: {' '.join(table.notes)}", ReadingWarning, stacklevel=2)
    return frame


def _frame(table: Table) -> pd.DataFrame:
    rows = [(where, _tidy(cells)) for where, cells in table.rows()]
    rows = [(where, cells) for where, cells in rows if any(cells)]
    header, body = _tidy(table.columns), rows
    if not header:
        header, body = _header_and_body(table, rows)
    for where, cells in body:
        _check_row(table, where, cells, header)
    check_area(len(body), len(header))
    names = [name or f"column {at + 1}" for at, name in enumerate(header)]
    if repeated := [name for name, n in Counter(names).items() if n > 1]:
        raise TableError(f"its header names {listing(map(repr, repeated))} twice")
    values = [[cell or None for cell in cells[: len(names)]] for _, cells in body]
    index = pd.Index([where for where, _ in body], name=table.unit)
    return pd.DataFrame(values, index, names, dtype=object)


def _tidy(cells: list[str]) -> list[str]:
    return [unicodedata.normalize("NFC", cell.strip()) for cell in cells]


def _header_and_body(table: Table, rows: list[Row]) -> tuple[list[str], list[Row]]:
    if len(rows) < 2:
        raise TableError("it needs a header row and at least one row of data")
    # A title fills fewer cells than a header does.
    filled = [sum(map(bool, cells)) for _, cells in rows]
    usual = Counter(filled).most_common(1)[0][0]
    start = next(at for at, n in enumerate(filled) if 2 * n > usual)
    (where, header), body = rows[start], rows[start + 1 :]
    table.choices["header"] = f"{table.unit} {where}"
    if start:
        table.choices["title"] = places(table.unit, [n for n, _ in rows[:start]])
    while not header[-1] and not any(any(c[len(header) - 1 :]) for _, c in body):
        header.pop()
    return header, body


def _check_row(table: Table, where: int, cells: list[str], header: list[str]) -> None:
    if len(cells) < len(header) or any(cells[len(header) :]):
        mend = f". If the separator is not {table.sep!r}, name it with --sep"
        raise TableError(
            f"{table.unit} {where} has {len(cells)} cells, but the header has "
            f"{len(header)}{mend if table.sep else ''}"
        )
    if cells[: len(header)] == header:
        raise TableError(f"{table.unit} {where} repeats the header; remove it")
