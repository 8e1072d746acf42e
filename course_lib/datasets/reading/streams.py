"""Texts to be labelled, a batch at a time, each with its row as it stands in the file."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from course_lib.datasets.reading import base, names
from course_lib.datasets.reading.base import Request, Table
from course_lib.datasets.reading.columns import choose_text, find, profile
from course_lib.datasets.reading.formats import open_table
from course_lib.datasets.reading.header import trim
from course_lib.datasets.reading.spills import Spills, whole_rows

_BATCH_CHARACTERS = 20_000_000


class TextStream:
    """Batches of `(rows, texts)`. Every row has one cell for each of `columns`."""

    def __init__(self, path: Path, table: Table, text: int, batch_rows: int) -> None:
        self._path, self._table, self._text = path, table, text
        self._batch_rows = batch_rows
        self._sample = table.sample()
        self.columns: list[str] = list(table.columns)
        self.choices: dict[str, Any] = {
            **table.choices,
            "text column": table.columns[text],
        }
        self.notes: list[str] = list(table.notes)
        if table.widest > table.named:
            spills = Spills(table, text, self._sample)
            rows = (spills.mend(*row) for row in table.rows())
            widest = max((len(trim(cells)) for cells in rows), default=0)
            self.columns += [
                f"column {n + 1}" for n in range(len(self.columns), widest)
            ]
            self.notes += spills.notes()

    def __iter__(self) -> Iterator[tuple[list[list[str]], list[str]]]:
        pairs = self._pairs()
        with base.naming(self._path):
            while True:
                rows, texts, size = [], [], 0
                for cells, text in islice(pairs, self._batch_rows):
                    rows.append(cells)
                    texts.append(text)
                    if (size := size + len(text)) > _BATCH_CHARACTERS:
                        break
                if not rows:
                    return
                yield rows, texts

    def _pairs(self) -> Iterator[tuple[list[str], str]]:
        table, at, width = self._table, self._text, len(self.columns)
        spills = Spills(table, at, self._sample)
        blank = 0
        for where, cells in table.rows():
            if not cells:
                blank += 1
                continue
            if blank and width == 1:  # with one column, a blank line is an empty text
                yield from (([""], "") for _ in range(blank))
            blank, mended = 0, cells
            if len(cells) > table.named:
                mended = spills.mend(where, cells)
                cells = cells if len(cells) <= len(table.columns) else mended
            if len(cells) != width:
                cells = (cells + [""] * width)[:width]
            yield cells, mended[at] if at < len(mended) else ""


def stream_texts(
    path: str | Path,
    text: str | int | None = None,
    *,
    sep: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    header: bool | None = None,
    prefer: str | None = None,
    batch_rows: int = 5000,
) -> TextStream:
    """Open a file or folder of texts as `read_labelled` would, but with no need of labels.

    The text is in the column `text`, or else `prefer` if the file has it, or else the
    likeliest. Every data row is given, in order, including those with no text.
    Delimited text, JSON Lines, fastText and plain lines are never held in memory whole.
    """
    if batch_rows < 1:
        raise ValueError(f"batch_rows must be at least 1, not {batch_rows}.")
    path = Path(path).expanduser()
    wanted = prefer if text is None else text
    given = (wanted,) if isinstance(wanted, str) and not wanted.isdigit() else ()
    request = Request(
        sep, encoding, sheet, header, given, "texts", base.MAX_STREAM_BYTES
    )
    with base.naming(path):
        table = open_table(path, request)
        plain = [names.plain(name) for name in table.columns]
        if text is not None:
            at = find(table, text, "--text")
            table.named = max(table.named, at + 1)
        elif (
            prefer and plain.count(names.plain(prefer)) == 1 and not _is_made_up(prefer)
        ):
            at = plain.index(names.plain(prefer))
        else:
            sample = table.sample()
            rows = whole_rows(table, sample) or [cells for _, cells in sample]
            at = choose_text(profile(table, rows)).at
        return TextStream(path, table, at, batch_rows)


def _is_made_up(name: str) -> bool:
    return name.removeprefix("column ").isdigit()
