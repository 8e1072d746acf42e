"""What the readers of every format share: the table, the errors and the limits."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from course_lib._wording import listing

MAX_FILE_BYTES = 500_000_000
MAX_STREAM_BYTES = 20_000_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_CELL_CHARACTERS = 10_000_000
MAX_LINE_CHARACTERS = 3 * MAX_CELL_CHARACTERS
MAX_COLUMNS = 16_384
MAX_CELLS = 100_000_000
SAMPLE_ROWS = 1000

# Where the user sees a row (a line, a row number or a file's path), and its cells.
Row = tuple[Any, list[str]]
Rows = Callable[[], Iterator[Row]]


class TableError(ValueError):
    """A file cannot be read as a table without guessing."""


class ReadingWarning(UserWarning):
    """Part of a file was left out or altered in reading it."""


@dataclass(frozen=True)
class Request:
    """What the user said about a file, and what it is being read for."""

    sep: str | None = None
    encoding: str | None = None
    sheet: str | int | None = None
    header: bool | None = None
    names: tuple[str, ...] = ()  # expected in the header
    purpose: str = "labelled"  # or "texts", or "table"
    max_bytes: int = MAX_FILE_BYTES


@dataclass
class Table:
    """Rows of text cells, which can be gone through any number of times."""

    rows: Rows
    choices: dict[str, Any]
    notes: list[str] = field(default_factory=list)
    unit: str = "line"
    columns: list[str] = field(default_factory=list)  # empty until the header is found
    named: int = 0  # cells past this many have spilled out of their row
    sep: str | None = None
    widest: int = 0
    padded: bool = False  # a space follows each separator

    def sample(self) -> list[Row]:
        """The first rows that are not blank."""
        filled = (row for row in self.rows() if any(map(str.strip, row[1])))
        return list(islice(filled, SAMPLE_ROWS))


def places(unit: str, where: Sequence[object]) -> str:
    """Such as 'line 7' or 'rows 2, 5, 9'."""
    return f"{unit}{'s' * (len(where) != 1)} {listing(where, most=20)}"


def check_cells(unit: str, where: object, cells: list[str]) -> None:
    if len(cells) > MAX_COLUMNS:
        raise TableError(
            f"{unit} {where} has more cells than the limit of {MAX_COLUMNS:,}"
        )
    if max(map(len, cells), default=0) > MAX_CELL_CHARACTERS:
        raise cell_too_long(unit, where)


def check_area(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise TableError(f"it has more cells than the limit of {MAX_CELLS:,}")


def cell_too_long(unit: str, where: object) -> TableError:
    return TableError(
        f"{unit} {where} has a cell longer than the limit of "
        f"{MAX_CELL_CHARACTERS:,} characters"
    )


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise TableError(f"it is larger than the limit of {limit:,} bytes")


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong with a file into one sentence that names it."""
    try:
        yield
    except TableError as error:
        stop = "" if str(error).endswith((".", "?")) else "."
        raise TableError(f"Cannot read {path}: {error}{stop}") from None
    except OSError as error:
        cause = str(error.strerror or error).lower()
        if error.filename and Path(error.filename) != path:
            cause += f" ({error.filename})"
        raise TableError(f"Cannot read {path}: {cause}.") from None
