"""Finding the header, if there is one, below any title rows."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile

from course_lib.datasets.reading import names
from course_lib.datasets.reading.base import Request, Row, Table, TableError, places
from course_lib.datasets.reading.separators import tight_width

_FIGURES = re.compile(r"[\W_]*\d[\d\W_TZeE]*")


def with_header(table: Table, request: Request) -> Table:
    """The same table with its columns named, and its rows starting at the data."""
    sample = table.sample()
    if not sample:
        raise TableError("it is empty")
    rows = [[cell.strip() for cell in cells] for _, cells in sample]
    gaps = [
        n for n in range(1, len(sample[:10])) if sample[n][0] > sample[n - 1][0] + 1
    ]
    at, sure = _header_row(rows, request, gaps)
    body = [cells for _, cells in sample[0 if at is None else at + 1 :]]
    if at is None:
        header = [""] * _usual_width(body, table.sep)
        named, first = len(header), 0
        if table.sep is None:
            header = [""] * max(named, table.widest)
        table.choices["header"] = "none"
        if not sure:
            table.notes.append(
                f"{table.unit.capitalize()} {sample[0][0]} was taken as a text. If it "
                "names the column, use --header."
            )
    else:
        header, first = list(sample[at][1]), sample[at][0] + 1
        if _has_row_names(header, body):
            header.insert(0, "")
        named = _named_width(header, body)
        header += [""] * (named - len(header))
        table.choices["header"] = f"{table.unit} {first - 1}"
        if at:
            titles = [where for where, _ in sample[:at]]
            table.choices["title"] = places(table.unit, titles)
        if not sure:
            table.notes.append(
                f"{table.unit.capitalize()} {first - 1} was taken as the header. If it "
                "is data, use --no-header."
            )

    def data() -> Iterator[Row]:
        return dropwhile(lambda row: row[0] < first, table.rows())

    columns = [
        unicodedata.normalize("NFC", name.strip()) or f"column {n}"
        for n, name in enumerate(header, 1)
    ]
    return replace(table, rows=data, columns=columns, named=named)


def _header_row(
    rows: list[list[str]], request: Request, gaps: list[int]
) -> tuple[int | None, bool]:
    """The header's place among the rows, and whether that is beyond fair doubt."""
    if request.header is False:
        return None, True
    filled = [sum(map(bool, cells)) for cells in rows]
    counts = Counter(filled)
    usual = max(counts, key=lambda n: (counts[n] * (n > 1 or len(rows[0]) == 1), n))
    if max(map(len, rows)) == 1:
        found = _single_header(rows, request)
        words = [cells[0] for cells in rows if _is_name(cells[0])]
        return found, found == 0 or len(rows) < 5 or words != rows[0] or " " in words[0]
    given = frozenset(map(names.plain, request.names))
    best, most = None, 0.0
    for at, cells in enumerate(rows[:30]):
        below = [row for row in rows[at + 1 :] if row != cells]
        known = _known(cells, given)
        plainly = best is None and (known >= 2 or "text" in map(str.casefold, cells))
        if not plainly and _shares_a_label(cells, below):
            if 2 * filled[at] > usual:
                break
            continue
        # Further down, one familiar word may be just a short text.
        fits = at == 0 or known >= 2 or all(map(_is_name, cells))
        if known > most and fits and (filled[at] > 1 or usual == 1 or cells[0] == ""):
            best, most = at, known
    # A title fills fewer cells than a header does.
    start = next(at for at, n in enumerate(filled) if 2 * n > usual or n > 2)
    if best is not None and (most >= 1 or best == start):
        return best, most >= 2 or all(map(_is_name, rows[best]))
    for gap in gaps:  # a title as wide as the table is set off by a blank row
        alone = (not _shares_a_label(rows[n], rows[gap + 1 :]) for n in range(gap + 1))
        if (
            gap > start
            and len(rows) > gap + 5
            and all(map(_is_name, rows[gap]))
            and all(alone)
        ):
            start = gap
    if request.header:
        return start, True
    return _unfamiliar_header(rows, start)


def _known(cells: list[str], given: frozenset[str]) -> float:
    """How strongly the cells suggest the names of columns."""
    usual = names.TEXT | names.LABEL | names.WEAK_LABEL
    score = 0.0
    for cell in cells[:100]:
        if names.plain(cell[:200]) in given:
            score += 2
        elif names.is_one_of(cell, usual):
            score += 1
        elif " " not in cell and names.mentions(cell, usual | names.ABOUT):
            score += 0.5
    return score


def _single_header(rows: list[list[str]], request: Request) -> int | None:
    known = names.TEXT | {names.plain(name) for name in request.names}
    first = rows[0][0]
    if request.header or names.plain(first[:200]) in known:
        return 0
    one_word = re.fullmatch(r"[A-Za-z_.\d]+", first) or len(first) <= 4
    return 0 if one_word and names.mentions(first, names.TEXT) else None


def _unfamiliar_header(rows: list[list[str]], start: int) -> tuple[int | None, bool]:
    """Judge a first row of unknown words by whether it is like the rows below it."""
    cells = rows[start]
    below = [row for row in rows[start + 1 :] if row != cells]
    numbered = [str(n) for n in range(len(cells))]
    if cells in (numbered, ["", *numbered[:-1]]):  # as pandas writes unnamed columns
        return start, True
    if _shares_a_label(cells, below):
        return None, True
    short = all(map(_is_name, cells))
    unlike = False
    for at, cell in enumerate(cells):
        column = _column(below, at)
        if column and sum(bool(_FIGURES.fullmatch(c)) for c in column) > 0.9 * len(
            column
        ):
            if _FIGURES.fullmatch(cell):
                return None, True
            if cell or at == 0:
                return start, True
        counts = Counter(column)
        # Few labels occur only once, so a new one on top is unlikely to be a label.
        unlike |= len(column) >= 10 and 20 * [*counts.values()].count(1) <= len(column)
    if unlike:
        return start, short
    if not short:
        return None, True
    wordy = any(
        sum(not _is_name(cell) for cell in _column(below, at)) > 0.7 * len(below)
        for at in range(len(cells))
    )
    return start, wordy and not any(" " in cell for cell in cells)


def _shares_a_label(cells: list[str], below: list[list[str]]) -> bool:
    """Whether one of the cells comes again lower in its column, as data does."""
    for at, cell in [*enumerate(cells[:50]), (-1, cells[-1])]:
        wanted = _pieces(cell)
        if any(not wanted.isdisjoint(_pieces(other)) for other in _column(below, at)):
            return True
    return False


def _pieces(cell: str) -> set[str]:
    """The cell, or its labels if it is a short list of them."""
    listed = len(cell) < 60 and ("|" in cell or " " not in cell)
    return {*(re.split("[|;]", cell.casefold()) if listed else [cell.casefold()])} - {
        ""
    }


def _column(rows: list[list[str]], at: int) -> list[str]:
    return [cells[at] for cells in rows if at < len(cells) and cells[at]]


def _is_name(cell: str) -> bool:
    unspaced = len(re.findall("[\u3000-\u9fff]", cell[:50]))
    return (
        len(cell) + 4 * unspaced <= 30
        and len(cell.split()) <= 3
        and not re.search(r"[.!?,。！？，]$", cell)
    )


def _has_row_names(header: list[str], body: list[list[str]]) -> bool:
    """R's write.table leaves the row names' column out of the header."""
    return (
        bool(body)
        and all(len(cells) == len(header) + 1 and cells[0].isdigit() for cells in body)
        and len({cells[0] for cells in body}) == len(body)
        and not names.is_about_the_row(header[0])
    )


def _named_width(header: list[str], body: list[list[str]]) -> int:
    """The columns up to the last that has a name or is in steady use."""
    width = max(at + 1 for at, name in enumerate(header) if name.strip())
    while True:
        used = [cell for cell in _column(body, width) if not cell.startswith(" ")]
        if (
            len(used) <= (0.5 if width < len(header) else 0.95) * len(body)
            or len(used) < 2
        ):
            return width
        width += 1


def _usual_width(body: list[list[str]], sep: str | None) -> int:
    """The width of a table with no header, whose texts may hold bare separators."""
    trimmed = [trim(cells) for cells in body]
    if sep is None:
        return max(map(len, trimmed))
    for width in (tight_width, len):
        counts = Counter(map(width, trimmed))
        common = [w for w, n in counts.items() if w > 1 and n >= 0.2 * len(body)]
        if common:
            most = max(common, key=counts.__getitem__)
            return most if counts[most] >= 0.7 * len(body) else min(common)
    return max(2, min(map(len, trimmed)))


def trim(cells: list[str]) -> list[str]:
    """The cells without the empty ones at the end."""
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]
