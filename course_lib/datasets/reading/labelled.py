"""Labelled texts from a user's own file, with an account of how it was read."""

import re
import warnings
from collections import Counter
from pathlib import Path

import pandas as pd

from course_lib.datasets.reading import base, names
from course_lib.datasets.reading.base import (
    ReadingWarning,
    Request,
    Row,
    Table,
    TableError,
    places,
)
from course_lib.datasets.reading.columns import (
    Column,
    choose_labels,
    choose_text,
    find,
    profile,
)
from course_lib.datasets.reading.formats import open_table
from course_lib.datasets.reading.labels import (
    Labels,
    from_cells,
    from_flags,
    merge_spellings,
)
from course_lib.datasets.reading.spills import Spills, whole_rows


def read_labelled(
    path: str | Path,
    text: str | int | None = None,
    label: str | int | None = None,
    *,
    sep: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    group: str | int | None = None,
    label_sep: str | None = None,
    header: bool | None = None,
) -> pd.DataFrame:
    """Read texts and labels from CSV, TSV, xlsx, JSON, JSON Lines, fastText or folders.

    Whatever is not given is worked out, or else refused with a `TableError`. Columns
    and sheets go by name or by number from 1; `label="a,b,c"` names 0/1 columns.

    The frame has `text` and `label` (tuples, if any row has several), `group` if asked
    for, and `split` and `fold` if the file has them. Its index is each row's place in
    the file. `attrs["choices"]` says how the file was read. `attrs["notes"]` says what
    was left out or altered, as does one `ReadingWarning`.
    """
    path = Path(path).expanduser()
    given = [n for n in (text, label, group) if isinstance(n, str) and not n.isdigit()]
    request = Request(sep, encoding, sheet, header, tuple(given))
    with base.naming(path):
        frame = _frame(open_table(path, request), text, label, group, label_sep)
    if notes := frame.attrs["notes"]:
        warnings.warn(f"{path}: {' '.join(notes)}", ReadingWarning, stacklevel=2)
    return frame


def _frame(
    table: Table,
    text: str | int | None,
    label: str | int | None,
    group: str | int | None,
    label_sep: str | None,
) -> pd.DataFrame:
    left_out: dict[str, list[object]] = {}
    rows = _data_rows(table, left_out)
    label_at = [] if label is None else _label_places(table, label)
    group_at = [] if group is None else [find(table, group, "--group")]
    text_at = None if text is None else find(table, text, "--text")
    table.named = max(
        table.named, *(at + 1 for at in [*label_at, *group_at, text_at or 0])
    )
    columns = profile(table, whole_rows(table, rows) or [cells for _, cells in rows])
    if text_at is None:
        text_at = choose_text(
            [c for c in columns if c.at not in label_at + group_at] or columns
        ).at
    if text_at in label_at:
        raise TableError("--text and --label name the same column")
    if table.widest > table.named:
        spills = Spills(table, text_at, rows)
        rows = [(where, spills.mend(where, cells)) for where, cells in rows]
        table.notes += spills.notes()
        columns = profile(table, [cells for _, cells in rows])
    if not label_at:
        rest = [c for c in columns if c.at not in (text_at, *group_at)]
        label_at = [
            c.at for c in choose_labels(rest, table.choices.get("header") != "none")
        ]
    table.choices["text column"] = table.columns[text_at]
    table.choices["label column"] = ", ".join(table.columns[at] for at in label_at)

    where = [place for place, _ in rows]
    texts = [cells[text_at] if text_at < len(cells) else "" for _, cells in rows]
    if table.padded:
        texts = [text.lstrip(" ") for text in texts]
    labels = _labels(table, [columns[at] for at in label_at], where, label_sep)
    kept = _complete_rows(rows, columns[text_at], labels, left_out)
    if short := [where[n] for n in kept if len(rows[n][1]) < table.named]:
        table.notes.append(
            f"Missing cells were taken to be the last ones in {places(table.unit, short)}."
        )
    labels = merge_spellings(table, [labels[n] for n in kept])
    several = any(len(row or ()) != 1 for row in labels)
    table.choices["labels"] = "several a row" if several else "one a row"
    data = {
        "text": [texts[n] for n in kept],
        "label": labels if several else [row[0] for row in labels if row],
    }
    frame = pd.DataFrame(data, pd.Index([where[n] for n in kept], name=table.unit))
    spare = [column for column in columns if column.at not in (text_at, *label_at)]
    _add_splits(frame, spare, kept)
    for at in group_at:
        _add_groups(frame, table, columns[at], kept)
    for reason, lost in left_out.items():
        table.notes.append(f"Left out, {reason}: {places(table.unit, lost)}.")
    frame.attrs = {"choices": table.choices, "notes": table.notes, "left_out": left_out}
    return frame


def _add_splits(frame: pd.DataFrame, columns: list[Column], kept: list[int]) -> None:
    for column in columns:
        if (name := names.plain(column.name)) in ("split", "fold"):
            cells = [column.cells[n] for n in kept]
            whole = name == "fold" and all(re.fullmatch(r"\d{1,9}", c) for c in cells)
            frame[name] = list(map(int, cells)) if whole else cells


def _add_groups(
    frame: pd.DataFrame, table: Table, column: Column, kept: list[int]
) -> None:
    table.choices["group column"] = column.name
    frame["group"] = [column.cells[n] for n in kept]
    if blank := frame.index[frame["group"] == ""].tolist():
        table.notes.append(f"The group is empty in {places(table.unit, blank)}.")


def _data_rows(table: Table, left_out: dict[str, list[object]]) -> list[Row]:
    rows, blank = [], []
    header = [name.casefold() for name in table.columns[: table.named]]
    headed = table.choices.get("header", "none") != "none"
    for where, cells in table.rows():
        if not any(map(str.strip, cells)):
            blank.append(where)
        elif headed and _repeats(header, cells):
            left_out.setdefault("as a repeat of the header", []).append(where)
        else:
            rows.append((where, cells))
    if not rows:
        raise TableError("it has no rows of data" + " below its header" * headed)
    if len(table.columns) < 2:
        raise TableError(
            "it has only one column, and a text and a label are needed. If it has "
            "more, name the separator with --sep"
        )
    base.check_area(len(rows), table.named)
    if blank := [where for where in blank if where < rows[-1][0]]:
        if table.unit == "record":
            left_out["as empty"] = blank
        else:
            table.choices["blank"] = places(table.unit, blank)
    return rows


def _repeats(header: list[str], cells: list[str]) -> bool:
    return len(cells) >= len(header) and all(
        cell.strip().casefold() == name or (not cell and name.startswith("column "))
        for name, cell in zip(header, cells, strict=False)
    )


def _label_places(table: Table, label: str | int) -> list[int]:
    if isinstance(label, str) and "," in label and label not in table.columns:
        return [find(table, name.strip(), "--label") for name in label.split(",")]
    return [find(table, label, "--label")]


def _labels(
    table: Table, columns: list[Column], where: list[object], label_sep: str | None
) -> Labels:
    if len(columns) > 1:
        return from_flags(table, columns, where)
    cells = columns[0].cells
    if table.choices["format"] == "folder":
        return [(cell,) if cell else None for cell in cells]
    for place, cell in zip(where, cells, strict=True):
        if table.unit == "row" and re.match(r"=.*[A-Z]\$?[\d(]|#[A-Z/0]+[!?]$", cell):
            raise TableError(
                f"the label in row {place} is a formula with no result ({cell[:40]}). "
                "Open the workbook in a spreadsheet program, check it and save it"
            )
    return from_cells(table, cells, label_sep)


def _complete_rows(
    rows: list[Row], texts: Column, labels: Labels, left_out: dict[str, list[object]]
) -> list[int]:
    """The positions of the rows to keep; the others go into `left_out`."""
    kept, counts = [], Counter(labels)
    footer = _footer_start(rows, labels)
    for n, (where, cells) in enumerate(rows):
        unique = counts[labels[n]] == 1
        row = labels[n]
        if not texts.cells[n]:
            reason = "having no text"
        elif row is None:
            reason = "having no label"
        elif n >= footer or (unique and n >= len(rows) - 3 and _is_total(cells)):
            reason = "as a total or note below the table"
        elif (
            n == 0
            and unique
            and len(rows) > 20
            and row
            and names.is_one_of(row[0], names.LABEL)
        ):
            reason = "as a second header"
        else:
            kept.append(n)
            continue
        left_out.setdefault(reason, []).append(where)
    if not kept:
        raise TableError("no row has both a text and a label. Check --text and --label")
    return kept


def _footer_start(rows: list[Row], labels: Labels) -> int:
    """Where a last few rows begin that follow a gap and hold figures, not labels."""
    for n in range(max(len(rows) - 10, 10), len(rows)):
        above, here = rows[n - 1], rows[n]
        if isinstance(here[0], int) and here[0] > above[0] + 1 + "".join(
            above[1]
        ).count("\n"):
            known = set(labels[:n])
            below = [row for row in labels[n:] if row]
            if 3 * len(known) < n and all(
                row not in known and re.search(r"\d", row[0]) for row in below
            ):
                return n
    return len(rows)


def _is_total(cells: list[str]) -> bool:
    return bool(names.TOTAL.fullmatch(next(filter(None, map(str.strip, cells)))))
