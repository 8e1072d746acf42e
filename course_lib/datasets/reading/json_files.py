"""JSON and JSON Lines, in the shapes that people and programs write."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from course_lib._wording import listing
from course_lib.datasets.reading import base, names
from course_lib.datasets.reading.base import Request, Row, Table, TableError, places
from course_lib.datasets.reading.decoding import TextFile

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
    records, key = _records(_parse(decoder, whole, 1, several=True), request)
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


def _records(value: Any, request: Request, depth: int = 0) -> tuple[list[Any], str]:
    """The list of records, and the key under which it was found."""
    if isinstance(value, list):
        return value, ""
    if not isinstance(value, dict) or not value or depth > 10:
        raise TableError("its JSON holds no list of records")
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        header, data = value["columns"], value["data"]
        if all(isinstance(r, list) and len(r) == len(header) for r in data):
            return [dict(zip(map(_cell, header), r, strict=True)) for r in data], ""
    known = names.TEXT | names.LABEL | {names.plain(name) for name in request.names}
    familiar = [
        key for key in value if names.mentions(key, known) or names.plain(key) in known
    ]
    lists = {key: v for key, v in value.items() if isinstance(v, list) and v}
    nested = {key: v for key, v in value.items() if isinstance(v, dict) and v}
    tables = {key: v for key, v in lists.items() if isinstance(v[0], dict)}
    if request.sheet is not None and str(request.sheet) in lists | nested:
        key = str(request.sheet)
        return _records(value[key], request, depth + 1)[0], key
    parts = lists | nested
    if len(parts) > 1 and all(names.plain(key) in names.SPLITS for key in parts):
        return [
            {**_fields(record), "split": key}
            for key, part in parts.items()
            for record in _records(part, request, depth + 1)[0]
        ], listing(parts)
    if len(tables) > 1:
        wanted = {k: v for k, v in tables.items() if _has_text(v[0], request)}
        if len(wanted) != 1:
            raise TableError(
                f"it has records under {listing(map(repr, tables))}. Choose one with --sheet"
            )
        tables = wanted
    if tables and not any(
        isinstance(value[key], str) and names.plain(key) == "text" for key in value
    ):
        [(key, records)] = tables.items()
        return records, key
    if len(nested) == len(value) > 1 and (records := _from_mappings(nested, familiar)):
        return records, ""
    if nested and not any(key in lists for key in familiar):
        key = max(nested, key=lambda key: len(str(nested[key])))
        if len(value) == 1 or any(
            isinstance(v, list | dict) for v in nested[key].values()
        ):
            records, inner = _records(nested[key], request, depth + 1)
            return records, f"{key}.{inner}".rstrip(".")
    if any(
        isinstance(value[key], str)
        for key in familiar
        if names.is_one_of(key, names.TEXT)
    ) and (not lists or "text" in value):
        return [value], ""
    if lists:
        return _from_lists(lists, familiar)
    if sum(map(len, value)) > sum(len(_cell(v)) for v in value.values()):
        return [{"text": key, "label": label} for key, label in value.items()], ""
    return [{"id": key, "text": text} for key, text in value.items()], ""


def _has_text(record: dict[str, Any], request: Request) -> bool:
    return any(
        k in request.names or names.mentions(k, names.TEXT) for k in _fields(record)
    )


def _from_mappings(value: dict[str, dict[str, Any]], familiar: list[str]) -> list[Any]:
    """pandas' two layouts: column then row, or row then column."""
    inner = list(dict.fromkeys(key for part in value.values() for key in part))
    if 2 * sum(map(len, value.values())) <= len(inner) * len(value):
        return []
    by_row = any(names.is_one_of(key, names.TEXT | names.LABEL) for key in inner)
    if all(map(str.isdigit, inner)) or (familiar and not by_row):
        return [{name: part.get(key) for name, part in value.items()} for key in inner]
    return [{"key": key, **record} for key, record in value.items()]


def _from_lists(
    lists: dict[str, list[Any]], familiar: list[str]
) -> tuple[list[Any], str]:
    """Lists that are columns, or that each hold the texts of one class."""
    if len(lists) == 1:
        [(key, records)] = lists.items()
        return records, key
    phrases = all(
        all(isinstance(text, str) for text in texts)
        and 2 * len(set(texts)) > len(texts)
        for texts in lists.values()
    )
    lengths = [sum(len(_cell(x)) for x in v) / len(v) for v in lists.values()]
    columns = any(names.mentions(key, names.LABEL) or key == "text" for key in familiar)
    if phrases and not columns and 3 * min(lengths) > max(lengths):
        return [{"text": t, "label": key} for key in lists for t in lists[key]], ""
    longest = max(map(len, lists.values()))
    columns_ = {key: cells for key, cells in lists.items() if len(cells) == longest}
    if len(columns_) < 2 or any(
        names.plain(k) in ("label", "text") for k in lists.keys() - columns_
    ):
        sizes = listing(f"{key!r} has {len(cells)}" for key, cells in lists.items())
        raise TableError(f"its lists differ in length: {sizes}")
    rows = zip(*columns_.values(), strict=True)
    return [dict(zip(columns_, row, strict=True)) for row in rows], ""


def _table(records: Records, file: TextFile, form: str, unit: str) -> Table:
    columns: dict[str, None] = {}
    arrays = count = widest = 0
    for where, record in records():
        count += 1
        if isinstance(record, list) and not any(isinstance(x, dict) for x in record):
            arrays, widest = arrays + 1, max(widest, len(record))
        elif not (fields := _fields(record)).keys() <= columns.keys():
            columns.update(dict.fromkeys(fields))
            base.check_cells(unit, where, list(columns))
    if not (columns or arrays):
        raise TableError("it is empty")

    def rows() -> Iterator[Row]:
        for where, record in records():
            values = record if arrays else map(_fields(record).get, columns)
            cells = [v if type(v) is str else _cell(v) for v in values]
            base.check_cells(unit, where, cells)
            yield where, cells

    if 0 < arrays < count:
        raise TableError("some of its records are lists and some are not")
    choices = {"format": form, "encoding": file.encoding_name}
    width = len(columns)
    return Table(
        rows, choices, file.notes, unit, list(columns), width, None, widest or width
    )


def _fields(record: Any, prefix: str = "", depth: int = 0) -> dict[str, Any]:
    """A record with nested keys joined by dots."""
    if isinstance(record, list):  # spaCy's [text, {"cats": ...}]
        parts = [
            x if isinstance(x, dict) else {f"column {n}": x}
            for n, x in enumerate(record, 1)
        ]
        record = {key: value for part in parts for key, value in part.items()}
    if not isinstance(record, dict):
        return {} if record is None else {"text": record}
    if not prefix and {dict, list}.isdisjoint(map(type, record.values())):
        return record
    fields = {}
    for key, value in record.items():
        if (
            isinstance(value, list)
            and value
            and all(isinstance(x, dict) for x in value)
        ):
            inner = [_fields(x, "", depth + 1) for x in value] if depth < 10 else []
            keys = dict.fromkeys(name for item in inner for name in item)
            value = (
                inner[0]
                if len(inner) == 1
                else {k: [x.get(k) for x in inner] for k in keys}
            )
        if isinstance(value, dict) and depth < 10:
            fields.update(_fields(value, f"{prefix}{key}.", depth + 1))
        else:
            fields[prefix + key] = value
    return fields


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value
    if type(value) is int:
        return str(value)
    return "" if value is None else json.dumps(value, ensure_ascii=False)
