"""Rows with too many cells, as when a text holds a separator that was not quoted."""

import re

from course_lib.datasets.reading.base import Row, Table, TableError, places
from course_lib.datasets.reading.header import trim


class Spills:
    """Puts such a text together again, where the rest of its row shows how."""

    def __init__(self, table: Table, text: int, rows: list[Row]) -> None:
        self.table, self.text = table, text
        self.joined: list[object] = []
        self.extra: list[object] = []
        self._known: list[set[str]] = [set() for _ in range(text + 1, table.named)]
        if table.widest > table.named:
            for cells in whole_rows(table, rows):
                for known, cell in zip(self._known, cells[text + 1 :], strict=False):
                    known.add(_shape(cell))

    def mend(self, where: object, cells: list[str]) -> list[str]:
        table, at = self.table, self.text
        trimmed = trim(cells)
        over = len(trimmed) - table.named
        if over <= 0:
            return cells
        prose = trimmed[at + 1].startswith(" ")
        in_place = self._fit(trimmed[at + 1 :])
        shifted = self._fit(trimmed[at + 1 + over :])
        if not self._known:
            join = prose or table.sep is not None
        elif in_place != shifted or prose or table.sep is None:
            join = shifted > in_place or (shifted == in_place and prose)
        else:
            raise TableError(
                f"{table.unit} {where} has {len(trimmed)} cells, but the table has "
                f"{table.named} columns. Put quotes round a text that holds "
                f"{table.sep!r}, or name another separator with --sep"
            )
        (self.joined if join else self.extra).append(where)
        if not join:
            return cells
        text = (table.sep or ",").join(trimmed[at : at + over + 1])
        return [*trimmed[:at], text, *trimmed[at + over + 1 :]]

    def notes(self) -> list[str]:
        notes = []
        if self.joined:
            notes.append(
                "Text that had spilled into further cells was joined up again in "
                f"{places(self.table.unit, self.joined)}."
            )
        if self.extra:
            notes.append(
                "Cells beyond the last column were not taken as text in "
                f"{places(self.table.unit, self.extra)}."
            )
        return notes

    def _fit(self, cells: list[str]) -> int:
        pairs = zip(cells, self._known, strict=False)
        return sum(_shape(cell) in known for cell, known in pairs)


def whole_rows(table: Table, rows: list[Row]) -> list[list[str]]:
    """The rows that did not spill, from which the columns can be judged."""
    width = table.named
    return [c for _, c in rows if len(c) <= width or len(trim(c)) <= width]


def _shape(cell: str) -> str:
    return re.sub(r"\d+", "0", cell[:100].strip().casefold())
