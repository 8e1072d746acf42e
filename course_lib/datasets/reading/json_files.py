"""JSON and JSON Lines files as tables."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from course_lib.datasets.reading import base
from course_lib.datasets.reading.base import Request, Row, Table, TableError, places
from course_lib.datasets.reading.decoding import TextFile
from course_lib.datasets.reading.json_shapes import as_cell, find_records, flatten

Records = Callable[[], Iterable[tuple[int, Any]]]

# Escapes are taken in order, so that only the last branch is half of a pair.
_ESCAPE = re.compile(
    r"\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f][0-9a-f]{2})", re.IGNORECASE
)
_HALF_NOTE = "Half of an emoji or other character was replaced by U+FFFD in {}."


def is_json_lines(file: TextFile) -> bool:
    lines = (line for line in file.lines(base.MAX_FILE_BYTES + 1) if line.strip())
    first, second = next(lines, ""), next(lines, "")
    try:
        json.loads(first if second else "", strict=False)
    except (ValueError, RecursionError):
        return False
    return True


def read_json_lines(file: TextFile) -> Table:
    decoder = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
    halves: dict[int, None] = {}

    def records() -> Iterator[tuple[int, Any]]:
        for number, line in enumerate(file.lines(), 1):
            if line := line.strip():
                if "\\u" in line and (whole := _whole_characters(line)) != line:
                    line, halves[number] = whole, None
                yield number, _parse(decoder, line, number)

    table = _table(records, file, "JSON Lines", "line")
    if halves:
        table.notes.append(_HALF_NOTE.format(places("line", list(halves))))
    return table


def read_json(file: TextFile, request: Request) -> Table:
    text = "".join(file.lines(base.MAX_FILE_BYTES + 1)).rstrip()
    whole = _whole_characters(text)
    decoder = json.JSONDecoder(
        strict=False, parse_constant=lambda _: None, object_pairs_hook=_without_repeats
    )
    records, key = find_records(_parse(decoder, whole, 1, several=True), request)
    table = _table(lambda: enumerate(records, 1), file, "JSON", "record")
    if key:
        table.choices["key"] = key
    if whole != text:
        table.notes.append(_HALF_NOTE.format("some texts"))
    return table


def _whole_characters(text: str) -> str:
    return _ESCAPE.sub(lambda match: r"\ufffd" if match[1] else match[0], text)


def _parse(
    decoder: json.JSONDecoder, text: str, line: int, several: bool = False
) -> Any:
    """With `several`, values written one after another, as by jq, make a list."""
    values, at = [], 0
    try:
        if not several:
            value, at = decoder.raw_decode(text)
            if at == len(text):
                return value
            raise json.JSONDecodeError("Extra data", text, at)
        while start := re.compile(r"[^\s,]").search(text, at):
            value, at = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        raise TableError(
            f"line {line + error.lineno - 1} is not valid JSON at character "
            f"{error.colno} ({error.msg})"
        ) from None
    except RecursionError:
        raise TableError("its JSON is nested too deeply") from None
    except TableError:
        raise
    except ValueError:
        raise TableError("its JSON holds a number with too many digits") from None
    return values[0] if len(values) == 1 else values


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(mapping := dict(pairs)) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise TableError(f"one JSON object has the key {key[:60]!r} twice; remove one")
    return mapping


def _table(records: Records, file: TextFile, form: str, unit: str) -> Table:
    columns: dict[str, None] = {}
    arrays = count = widest = 0
    for where, record in records():
        count += 1
        if isinstance(record, list) and not any(isinstance(x, dict) for x in record):
            arrays, widest = arrays + 1, max(widest, len(record))
        elif not (fields := flatten(record)).keys() <= columns.keys():
            columns.update(dict.fromkeys(fields))
            base.check_cells(unit, where, list(columns))
    if not (columns or arrays):
        raise TableError("it is empty")

    def rows() -> Iterator[Row]:
        for where, record in records():
            values = record if arrays else map(flatten(record).get, columns)
            cells = [v if type(v) is str else as_cell(v) for v in values]
            base.check_cells(unit, where, cells)
            yield where, cells

    if 0 < arrays < count:
        raise TableError("some of its records are lists and some are not")
    choices = {"format": form, "encoding": file.encoding_name}
    width = len(columns)
    return Table(
        rows, choices, file.notes, unit, list(columns), width, None, widest or width
    )
