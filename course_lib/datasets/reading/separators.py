"""Which character separates the cells of a text file, if any does."""

import csv
from collections import Counter

from course_lib.datasets.reading import names
from course_lib.datasets.reading.base import Request, TableError

SEPARATORS = ("\t", ";", ",", "|")
_SPOKEN = {"tab": "\t", r"\t": "\t", "comma": ",", "semicolon": ";", "space": " "}


def named_separator(sep: str) -> str | None:
    """The separator that the user means; None for a file of one text a line."""
    if sep == "none":
        return None
    sep = _SPOKEN.get(sep, sep)
    if len(sep) != 1 or sep in '"\r\n':
        raise TableError(
            f"the separator must be one character, 'tab' or 'none', not {sep!r}"
        )
    return sep


def tight_width(cells: list[str]) -> int:
    """The number of cells, if a separator followed by a space is just punctuation."""
    return 1 + sum(not cell.startswith(" ") for cell in cells[1:])


def guess_separator(lines: list[str], request: Request) -> str | None:
    lines = [line for line in lines if line.strip()]
    if request.purpose == "table":
        return _evenest(lines[:200])
    scores = {sep: _score(lines, sep, request) for sep in SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > 0 else None


def _evenest(lines: list[str]) -> str:
    """The separator that splits the most lines into one same number of cells."""

    def agreement(sep: str) -> tuple[int, int]:
        widths = Counter(map(len, split_sample(lines, sep)))
        return max(((n, w) for w, n in widths.items() if w > 1), default=(0, 0))

    return max(SEPARATORS, key=agreement)


def _score(lines: list[str], sep: str, request: Request) -> float:
    """How much the lines look like a table when split at `sep`; 0 if not at all."""
    rows = split_sample(lines, sep)
    expected = names.TEXT | names.LABEL | {names.plain(n) for n in request.names}
    known = expected | names.ABOUT

    def is_header(cells: list[str]) -> bool:
        return (
            len(cells) > 1
            and any(names.is_one_of(cell, known) for cell in cells)
            and all(len(cell) < 60 for cell in cells)
        )

    start = next((at for at, cells in enumerate(rows[:20]) if is_header(cells)), None)
    if start and len(rows[start]) != tight_width(rows[start]):
        start = None  # a sentence such as "No, thanks"
    rows = rows[start:]
    if not any(len(cells) > 1 for cells in rows):
        return 0
    even, tight = (_agreement([*map(width, rows)]) for width in (len, tight_width))
    split = [cells for cells in rows if len(cells) > 1]
    labelled = any(_repeats([cells[edge] for cells in split]) for edge in (0, -1))
    headed = start is not None and (
        tight_width(rows[0]) > 1 or any(names.is_one_of(c, expected) for c in rows[0])
    )
    share = len(split) / len(rows)
    headed &= share >= 0.5 or request.purpose == "labelled"
    if request.purpose == "texts" and not headed:
        if len(rows[0]) == 1 and names.is_one_of(rows[0][0], expected):
            return 0
        tabbed = sep == "\t" and share > 0.8
        if not (tabbed or tight >= 0.8 or (share > 0.9 and labelled)):
            return 0
    elif share < 0.3 and not headed:
        return 0
    # Prose has commas and semicolons, but seldom tabs.
    bonus = share * (0.6 * (sep == "\t") + 0.5 * labelled)
    # Decimal commas split every row but the header.
    bonus += 0.55 * (len(rows[0]) > 1) + min(len(rows[0]), 50) / 1000
    return even + tight + share + bonus + headed


def split_sample(lines: list[str], sep: str) -> list[list[str]]:
    try:
        return [row for row in csv.reader(lines, delimiter=sep, strict=True) if row]
    except csv.Error as error:
        if "end of data" in str(error):  # the sample may stop inside a cell
            rows = [row for row in csv.reader(lines, delimiter=sep) if row]
            if len(rows) > 5:
                return rows
    if sep == "\t":
        return [line.rstrip("\r\n").split(sep) for line in lines]
    return [next(csv.reader([line[:100_000]], delimiter=sep)) for line in lines]


def _agreement(widths: list[int]) -> float:
    return max(Counter(w for w in widths if w > 1).values(), default=0) / len(widths)


def _repeats(cells: list[str]) -> bool:
    short = [cell.strip() for cell in cells if 0 < len(cell.strip()) <= 40]
    return len(short) > 0.8 * len(cells) and len(set(short)) <= 0.67 * len(short)
