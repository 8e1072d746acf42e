"""Excel workbooks, with each cell as the text that its owner sees."""

import datetime
import re
import warnings
import zipfile
from collections import Counter
from typing import IO, Any

from course_lib._wording import listing, suggestion
from course_lib.datasets.reading import base, names
from course_lib.datasets.reading.base import Request, Row, Table, TableError, places
from course_lib.datasets.reading.header import trim

_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_MAX_ROWS = 1_048_576  # Excel's own


def read_workbook(file: IO[bytes], request: Request) -> Table:
    try:
        # openpyxl warns of styles and extensions that have no bearing on the cells.
        with zipfile.ZipFile(file) as archive, warnings.catch_warnings(action="ignore"):
            _check_archive(archive)
            return _read(file, archive, request)
    except TableError:
        raise
    except Exception as error:  # a damaged workbook can raise almost anything
        raise TableError(
            f"it is a damaged workbook or archive ({str(error)[:100]}); save it again"
        ) from error


def _check_archive(archive: zipfile.ZipFile) -> None:
    # zipfile never unpacks more than the sizes declared here.
    if sum(member.file_size for member in archive.infolist()) > base.MAX_UNPACKED_BYTES:
        raise TableError(
            f"unpacked, it is larger than the limit of {base.MAX_UNPACKED_BYTES:,} bytes"
        )
    if not any(
        re.fullmatch(r"xl/workbook\w*\.xml", name) for name in archive.namelist()
    ):
        raise TableError(
            "it is an archive or a document, but not an xlsx workbook. Unpack it, or "
            "save the table as xlsx or CSV"
        )


def _read(file: IO[bytes], archive: zipfile.ZipFile, request: Request) -> Table:
    from openpyxl import load_workbook

    book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
    sheet = _choose_sheet(book.worksheets, request)
    grid = _grid(sheet)
    choices = {"format": "xlsx", "sheet": sheet.title}
    if others := [other.title for other in book.worksheets if other is not sheet]:
        choices["other sheets"] = listing(others)
    notes = []
    xml = archive.read(sheet._worksheet_path)
    if _FORMULA.search(xml):
        source = load_workbook(file, read_only=True, keep_links=False)[sheet.title]
        if unworked := _restore_formulas(grid, source, sheet):
            notes.append(
                "A formula with no saved result, or with #NAME?, was read as typed in "
                f"{places('row', unworked)}."
            )
    _fill_merged(grid, [found.decode() for found in _MERGED.findall(xml)])
    widest = max(map(len, grid.values()), default=0)
    base.check_area(len(grid), widest)
    for number, cells in grid.items():
        base.check_cells("row", number, cells)
        cells += [""] * (widest - len(cells))
    rows: list[Row] = [(n, grid.get(n, [])) for n in range(1, max(grid, default=0) + 1)]
    return Table(lambda: iter(rows), choices, notes, "row", widest=widest)


def _choose_sheet(sheets: list[Any], request: Request) -> Any:
    titles = [sheet.title for sheet in sheets]
    if (wanted := request.sheet) is not None:
        for sheet in sheets:
            if isinstance(wanted, str) and names.plain(sheet.title) == names.plain(
                wanted
            ):
                return sheet
        if str(wanted).isdecimal() and 1 <= int(wanted) <= len(sheets):
            return sheets[int(wanted) - 1]
        raise TableError(f"it has no sheet {wanted!r}. {suggestion(wanted, titles)}")
    if len(sheets) == 1:
        return sheets[0]
    shown = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    tops = {sheet: list(_grid(sheet, 200).values()) for sheet in shown}
    if not (filled := [sheet for sheet in shown if tops[sheet]]):
        raise TableError(f"its visible sheets are empty (it has {listing(titles)})")
    likely = [sheet for sheet in filled if _holds_data(tops[sheet], request)] or filled
    if len(likely) > 1:
        raise TableError(
            f"the data could be on the sheets {listing(repr(s.title) for s in likely)}. "
            "Choose one with --sheet"
        )
    return likely[0]


def _holds_data(rows: list[list[str]], request: Request) -> bool:
    """Notes have one column, and in a code book nothing comes twice."""
    known = {names.plain(name) for name in request.names}
    top = {names.plain(cell[:200]) for cells in rows[:10] for cell in cells}
    if "text" in top or (known and known <= top):
        return True
    if request.purpose == "texts":
        return len(rows) > 20 or not top.isdisjoint(names.TEXT - {"description"})
    wide = [cells for cells in rows if sum(map(bool, cells)) > 1]
    seen = Counter((at, c) for cells in wide for at, c in enumerate(cells) if c)
    return 2 * sum(n for n in seen.values() if n > 1) >= len(wide) > 1


def _grid(sheet: Any, most: int | None = None) -> dict[int, list[str]]:
    sheet.reset_dimensions()  # some programs record the wrong ones
    grid, area = {}, 0
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        area += len(values)
        base.check_area(area, 1)
        if number > _MAX_ROWS:
            raise TableError(f"it has more rows than the limit of {_MAX_ROWS:,}")
        if cells := trim([_text(value) for value in values]):
            grid[number] = cells
            if len(grid) == most:
                break
    return grid


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        # Excel writes a carriage return as _x000D_.
        return re.sub(r"_x(00[01][\dA-F])_", lambda m: chr(int(m[1], 16)), value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value)


def _restore_formulas(
    grid: dict[int, list[str]], source: Any, results: Any
) -> list[int]:
    """Excel takes a text such as '=) nice' or '-so dull' for a formula."""
    source.reset_dimensions()
    restored = {}
    both = zip(source.iter_rows(), results.iter_rows(), strict=True)
    for number, (typed, worked) in enumerate(both, 1):
        for at, (cell, result) in enumerate(zip(typed, worked, strict=True)):
            unsaved = result.value is None and result.data_type == "n"
            if cell.data_type == "f" and (unsaved or result.value == "#NAME?"):
                _put(grid, number, at, str(getattr(cell.value, "text", cell.value)))
                restored[number] = True
    return list(restored)


def _fill_merged(grid: dict[int, list[str]], ranges: list[str]) -> None:
    """A label merged down a column belongs to every row beside it."""
    from openpyxl.utils import range_boundaries

    last = max(grid, default=0)
    for left, top, right, bottom in map(range_boundaries, ranges):
        if left == right and (value := grid.get(top, [])[left - 1 : left]):
            for number in range(top + 1, min(bottom, last) + 1):
                if number in grid:
                    _put(grid, number, left - 1, value[0])


def _put(grid: dict[int, list[str]], number: int, at: int, text: str) -> None:
    cells = grid.setdefault(number, [])
    cells += [""] * (at + 1 - len(cells))
    cells[at] = text
