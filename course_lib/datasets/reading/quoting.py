"""Splitting lines into cells, so that a stray quote never swallows the rows after it."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from course_lib.datasets.reading import base
from course_lib.datasets.reading.base import Row, TableError, places
from course_lib.datasets.reading.decoding import TextFile
from course_lib.datasets.reading.separators import (
    tight_width,
)

NO_SEPARATOR = "\0"  # which no line holds


@dataclass
class Parser:
    file: TextFile
    sep: str
    skip_first: bool
    padded: bool = False  # a space follows each separator
    quoted: bool = True
    backslashes: bool = False
    trusted: bool = False  # every pair of quotes is meant
    small: bool = False
    # What ordinary rows look like: their width, and their short cells by column.
    width: int = 0
    seen: set[tuple[int, str]] = field(default_factory=set)
    # What the last pass found.
    widest: int = 0
    strays: dict[int, int] = field(default_factory=dict)  # line: cells
    doubtful: list[int] = field(default_factory=list)
    last_line: int = 0
    signs: Counter[str] = field(default_factory=Counter)

    def settle(self, keep_whole_quotes: bool) -> None:
        """Go through the whole file to decide what its quotes mean."""
        sample = [cells for _, cells in islice(self.rows(), base.SAMPLE_ROWS)]
        widths = Counter(len(cells) for cells in sample if cells)
        self.width = max(widths, key=lambda w: (widths[w], w), default=0)
        self.small = len(sample) < 10
        for cells in sample:
            if len(cells) == self.width:
                self.seen.update(_landmarks(cells))
        self._survey()
        # Elsewhere the file shows that a program wrote it, so its quotes are no slips.
        proper = self.signs["needed" if self.sep == "\t" else "long"]
        faults = max(len(self.strays), self.signs["bare"])
        if (
            self.strays
            and not self.signs["broken"]
            and faults == len(self.strays) <= proper
        ):
            self.trusted = True
            self._survey()
        if self.strays and self.signs["backslash"]:
            self.backslashes = True
            self._survey()
            if self.strays:
                self.backslashes = False
                self._survey()
        # A program that writes CSV quotes would have quoted the cells that hold one.
        unquoted = len(self.strays) + self.signs["bare"] * keep_whole_quotes
        wrapped = self.signs["whole"] > 0.5 * self.signs["rows"]
        tabbed = self.sep in ("\t", NO_SEPARATOR)
        if (
            self.quoted
            and tabbed
            and unquoted > 5 * self.signs["needed"]
            and not wrapped
        ):
            self.quoted = False
            self._survey()
        for line, width in self.strays.items():
            if width < self.width or (line == self.last_line and self.signs["open"]):
                raise TableError(
                    f"the quotes from line {line} on are broken. Close the quote, and "
                    'write a quote inside a cell as ""'
                )

    def notes(self) -> list[str]:
        notes = []
        if self.strays:
            where = places("line", list(self.strays))
            notes.append(f"Stray quotes were kept as text in {where}.")
        if self.doubtful:
            notes.append(
                f"A quoted cell runs over several lines from {places('line', self.doubtful)}"
                ". If those lines are separate rows, remove the quote."
            )
        return notes

    def _survey(self) -> None:
        self.strays, self.doubtful, self.signs, self.widest = {}, [], Counter(), 0
        count = 0
        for line, cells in self.rows(surveying=True):
            count += 1
            self.last_line = line
            if len(cells) > self.widest:
                base.check_cells("line", line, cells)
                self.widest = len(cells)
        self.signs["rows"] = count

    def rows(self, surveying: bool = False) -> Iterator[Row]:
        lines = self.file.lines()
        number, sep = 0, self.sep
        if self.skip_first:
            number, _ = 1, next(lines)
        returned: deque[str] = deque()
        while line := returned.popleft() if returned else next(lines, ""):
            number += 1
            if '"' in line and self.quoted:
                cells, span = self._quoted_row(line, lines, returned, number, surveying)
            else:
                body, span = line.rstrip("\r\n"), 1
                cells = body.split(sep) if body else []
            if len(line) > base.MAX_CELL_CHARACTERS:
                base.check_cells("line", number, cells)
            yield number, cells
            number += span - 1

    def _quoted_row(
        self,
        first: str,
        lines: Iterator[str],
        returned: deque[str],
        number: int,
        surveying: bool,
    ) -> tuple[list[str], int]:
        """The cells of the row that starts at `first`, and how many lines it takes."""
        taken = [first]

        def feed() -> Iterator[str]:
            while taken[-1]:
                yield taken[-1].replace('\\"', '""') if self.backslashes else taken[-1]
                taken.append(returned.popleft() if returned else next(lines, ""))

        reader = csv.reader(
            feed(), delimiter=self.sep, strict=True, skipinitialspace=self.padded
        )
        try:
            cells = next(reader)
            if len(taken) == 1 or self.trusted or not self._are_rows(taken):
                if surveying:
                    self._count_signs(taken, cells, number)
                return cells, len(taken)
        except csv.Error as error:
            self.signs["broken"] += 1
            if "field limit" in str(error) and not self._are_rows(taken[:100]):
                raise base.cell_too_long("line", number) from None
        returned.extendleft(reversed([line for line in taken[1:] if line]))
        cells = self._loosely(first.rstrip("\r\n"))
        if surveying:
            self.strays[number] = len(cells)
            self.signs["backslash"] += any('\\"' in line for line in taken)
            self.signs["open"] = taken[1:] == [""]
        return cells, 1

    def _count_signs(self, taken: list[str], cells: list[str], number: int) -> None:
        """Whether the row's quotes are bare in a cell, needed, or round it for no need."""
        raw = [line.rstrip("\r\n").split(self.sep) for line in taken]
        if len(raw) > 1 and all(len(c) == self.width == tight_width(c) for c in raw):
            self.doubtful.append(number)
        elif raw == [cells]:
            self.signs["bare"] += 1
        elif len(raw) > 1 or len(raw[0]) != len(cells) or '"' in "".join(cells):
            self.signs["needed"] += 1
            self.signs["long"] += len(raw) > 1
        else:
            self.signs["whole"] += 1
            self.signs["needed"] += self.sep == NO_SEPARATOR and "," in taken[0]

    def _are_rows(self, lines: list[str]) -> bool:
        """Whether the lines inside one pair of quotes are really rows of the table."""
        rows = [line.rstrip("\r\n").split(self.sep) for line in lines if line.strip()]
        width = len if self.padded or self.sep == "\t" else tight_width
        full = [cells for cells in rows if width(cells) >= max(self.width, 2)]
        if len(full) < 2 or len(full) < 0.7 * len(rows):
            return False
        if self.sep == "\t" and all(len(cells) == self.width for cells in rows):
            return True
        if self.small and all(len(cells) == self.width for cells in rows):
            # In a small file, a label may be seen nowhere but inside the quotes.
            edges = Counter((at, cells[at]) for cells in rows for at in (0, -1))
            if any(n > 1 and 0 < len(cell) <= 20 for (_, cell), n in edges.items()):
                return True
        found = Counter(mark[0] for c in full for mark in _landmarks(c) & self.seen)
        return any(n >= 2 and 2 * n > len(rows) for n in found.values())

    def _loosely(self, line: str) -> list[str]:
        """Split a line whose quotes break the rules, keeping the stray ones as text."""
        sep = re.escape(self.sep)
        end = f"(?={sep}|$)" if self.padded else f"(?={sep}(?! )|$)"
        cell = re.compile(f'"(.{{0,20000}}?)" *{end}|([^{sep}]*)')
        cells, at = [], 0
        while at <= len(line) and (match := cell.match(line, at)):
            cells.append(match[2] if match[1] is None else match[1].replace('""', '"'))
            at = match.end() + 1
        return cells


def _landmarks(cells: list[str]) -> set[tuple[int, str]]:
    """Cells by which a row can be recognised, placed from the left and from the right."""
    marks = set()
    for at, cell in enumerate(cells[:50]):
        if 0 < len(cell) <= 40:
            marks.add((at, cell if at else re.sub(r"\d+", "0", cell)))
            marks.add((at - len(cells), cell))
    return marks
