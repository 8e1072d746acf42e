"""Reading a user's own CSV or TSV file without losing or merging a row."""

import codecs
import csv
import io
import re
import unicodedata
from collections import Counter
from pathlib import Path

import pandas as pd

from course_lib._wording import listing

MAX_FILE_BYTES = 500_000_000
MAX_CELL_CHARACTERS = 10_000_000
SEPARATORS = ("\t", ";", ",", "|")

# A row's first line in the file, and its cells.
Row = tuple[int, list[str]]


class TableError(ValueError):
    """A file cannot be read as a table without guessing."""


def read_table(
    path: str | Path, *, sep: str | None = None, encoding: str | None = None
) -> pd.DataFrame:
    """Read delimited text with a header row. The index holds each row's line number.

    Every cell is text, and only an empty one is missing. The separator is worked out,
    and title rows and blank rows are passed over. Files that are not UTF-8 or UTF-16
    need `encoding`. The limits are 500 MB for the file and 10 million characters for
    a cell.
    """
    path = Path(path)
    try:
        text = _decode(_content(path), encoding)
        if declared := re.match(r"sep=(.)\r?\n", text):  # Excel's hint
            sep, text = sep or declared[1], text[declared.end() - 1 :]
        sep = {"tab": "\t", r"\t": "\t"}.get(sep or "", sep) or _separator(text)
        if len(sep) != 1:
            raise TableError(f"the separator must be one character, not {sep!r}")
        return _frame(_rows(text, sep), sep)
    except TableError as error:
        raise TableError(f"Cannot read {path}: {error}.") from None


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            too_big = path.stat().st_size > MAX_FILE_BYTES
            content = b"" if too_big else file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise TableError(str(error.strerror).lower()) from error
    if too_big or len(content) > MAX_FILE_BYTES:
        raise TableError(f"it is larger than the limit of {MAX_FILE_BYTES:,} bytes")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
        raise TableError("it is a workbook or an archive; save the table as CSV UTF-8")
    return content


def _decode(content: bytes, encoding: str | None) -> str:
    if encoding is None:
        encoding = "utf-8"
        if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            encoding = "utf-16"
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except LookupError as error:
        raise TableError(f"there is no text encoding called {encoding!r}") from error
    except UnicodeDecodeError as error:
        line = content[: error.start].count(b"\n") + 1
        raise TableError(
            f"line {line} is not {encoding} text. Name the encoding, as in "
            "--encoding cp1252 (Western Windows) or --encoding big5"
        ) from error
    if "\0" in text:
        raise TableError(
            "it holds NUL characters; if it is text, try --encoding utf-16-le"
        )
    return unicodedata.normalize("NFC", text)


def _separator(text: str) -> str:
    """The separator that splits the most lines into one same number of cells."""
    sample = text[:100_000].splitlines()[:200]

    def agreement(sep: str) -> tuple[int, int]:
        widths = Counter(len(cells) for cells in csv.reader(sample, delimiter=sep))
        return max(((n, w) for w, n in widths.items() if w > 1), default=(0, 0))

    return max(SEPARATORS, key=agreement)


def _rows(text: str, sep: str) -> list[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
    file = io.StringIO(text, newline="")
    reader = csv.reader(file, delimiter=sep, strict=True, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                rows.append((line, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise TableError(
            f"the quotes from line {line} on are broken ({error})"
        ) from error
    return rows


def _frame(rows: list[Row], sep: str) -> pd.DataFrame:
    filled = [sum(map(bool, cells)) for _, cells in rows]
    if len(rows) < 2:
        raise TableError("it needs a header row and at least one row of data")
    # A title fills fewer cells than a header does.
    usual = Counter(filled).most_common(1)[0][0]
    start = next(at for at, n in enumerate(filled) if 2 * n > usual)
    (_, header), body = rows[start], rows[start + 1 :]
    while not header[-1] and not any(any(c[len(header) - 1 :]) for _, c in body):
        header.pop()
    for line, cells in body:
        _check_row(line, cells, header, sep)
    names = [name or f"column {at + 1}" for at, name in enumerate(header)]
    if repeated := [name for name, n in Counter(names).items() if n > 1]:
        raise TableError(f"its header names {listing(map(repr, repeated))} twice")
    values = [[cell or None for cell in cells[: len(names)]] for _, cells in body]
    index = pd.Index([line for line, _ in body], name="line")
    return pd.DataFrame(values, index, names, dtype=object)


def _check_row(line: int, cells: list[str], header: list[str], sep: str) -> None:
    if len(cells) < len(header) or any(cells[len(header) :]):
        raise TableError(
            f"line {line} has {len(cells)} cells, but the header has {len(header)}. "
            f"If the separator is not {sep!r}, name it with --sep"
        )
    if cells[: len(header)] == header:
        raise TableError(f"line {line} repeats the header; remove it")
    pieces = sep.join(cells).splitlines()
    if len(pieces) > 1 and all(p.count(sep) == len(header) - 1 > 0 for p in pieces):
        raise TableError(f"a stray quote on line {line} would merge {len(pieces)} rows")
