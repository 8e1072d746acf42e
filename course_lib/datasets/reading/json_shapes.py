"""Finding the records in JSON, in the shapes that people and programs give it."""

import json
from typing import Any

from course_lib._wording import listing
from course_lib.datasets.reading import names
from course_lib.datasets.reading.base import Request, TableError

_DEEPEST = 10


def find_records(value: Any, request: Request, depth: int = 0) -> tuple[list[Any], str]:
    """The list of records, and the key under which it was found."""
    if isinstance(value, list):
        return value, ""
    if not isinstance(value, dict) or not value or depth > _DEEPEST:
        raise TableError("its JSON holds no list of records")
    parts = {key: v for key, v in value.items() if isinstance(v, list | dict) and v}
    lists = {key: v for key, v in parts.items() if isinstance(v, list)}
    if isinstance(value.get("text"), str):
        return [value], ""
    if _is_header_and_rows(value.get("columns"), value.get("data")):
        header = list(map(as_cell, value["columns"]))
        return [dict(zip(header, r, strict=True)) for r in value["data"]], ""
    if (
        len(parts) > 1
        and request.sheet is None
        and {*map(names.plain, parts)} <= names.SPLITS
    ):
        return [
            {**flatten(record), "split": key}
            for key, part in parts.items()
            for record in find_records(part, request, depth + 1)[0]
        ], listing(parts)
    if not parts:
        return _from_pairs(value), ""
    if not lists and len(parts) == len(value) > 1 and (found := _from_mappings(parts)):
        return found, ""
    if (key := _wrapping_key(parts, request)) is None:
        return _from_lists(lists), ""
    records, inner = find_records(parts[key], request, depth + 1)
    if inner == "" and all(isinstance(record, str) for record in records):
        return [
            {key if names.mentions(key, names.TEXT) else "text": r} for r in records
        ], key
    return records, f"{key}.{inner}".rstrip(".")


def _is_header_and_rows(header: Any, rows: Any) -> bool:
    return (
        isinstance(header, list)
        and isinstance(rows, list)
        and all(isinstance(row, list) and len(row) == len(header) for row in rows)
    )


def _wrapping_key(parts: dict[str, Any], request: Request) -> str | None:
    """The key that holds the whole table, unless the keys are its columns or classes."""
    if str(request.sheet) in parts:
        return str(request.sheet)
    if len(parts) == 1:
        return next(iter(parts))
    lists = {key: part for key, part in parts.items() if isinstance(part, list)}
    tables = [key for key, part in lists.items() if isinstance(part[0], dict)]
    if any(
        names.is_one_of(key, names.TEXT) and isinstance(part[0], str)
        for key, part in lists.items()
    ):
        return None
    if len(tables) > 1:
        worded = [key for key in tables if _has_text(lists[key][0], request)]
        if len(worded) != 1:
            raise TableError(
                f"it has records under {listing(map(repr, tables))}. Choose one with --sheet"
            )
        tables = worded
    if tables:
        return tables[0]
    largest = max(parts, key=lambda key: len(str(parts[key])))
    return largest if largest not in lists or len(lists) == 1 else None


def _has_text(record: dict[str, Any], request: Request) -> bool:
    return any(
        k in request.names or names.mentions(k, names.TEXT) for k in flatten(record)
    )


def _from_pairs(value: dict[str, Any]) -> list[Any]:
    """One record, or texts with their labels, or identifiers with their texts."""
    if any(names.is_one_of(key, names.TEXT) for key in value) and any(
        names.is_one_of(key, names.LABEL | names.ABOUT) for key in value
    ):
        return [value]
    if sum(map(len, value)) > sum(len(as_cell(cell)) for cell in value.values()):
        return [{"text": key, "label": label} for key, label in value.items()]
    return [{"id": key, "text": text} for key, text in value.items()]


def _from_mappings(value: dict[str, Any]) -> list[Any]:
    """pandas' two layouts: column then row, or row then column."""
    inner = list(dict.fromkeys(key for part in value.values() for key in part))
    if 2 * sum(map(len, value.values())) <= len(inner) * len(value):
        return []
    known = names.TEXT | names.LABEL
    outer_named, inner_named = (
        any(names.is_one_of(key, known) for key in keys) for keys in (value, inner)
    )
    if all(map(str.isdigit, inner)) or (outer_named and not inner_named):
        return [{name: part.get(key) for name, part in value.items()} for key in inner]
    return [{"key": key, **record} for key, record in value.items()]


def _from_lists(lists: dict[str, list[Any]]) -> list[Any]:
    """Lists that are columns, or that each hold the texts of one class."""
    varied = all(
        all(isinstance(text, str) for text in part) and 2 * len(set(part)) > len(part)
        for part in lists.values()
    )
    lengths = [
        sum(len(as_cell(x)) for x in part) / len(part) for part in lists.values()
    ]
    named = any(
        names.mentions(key, names.LABEL | {"text", "texts", "id"}) for key in lists
    )
    if varied and not named and 3 * min(lengths) > max(lengths):
        return [{"text": text, "label": key} for key in lists for text in lists[key]]
    if len({len(part) for part in lists.values()}) > 1:
        sizes = listing(f"{key!r} has {len(part)}" for key, part in lists.items())
        raise TableError(f"its lists differ in length: {sizes}")
    rows = zip(*lists.values(), strict=True)
    return [dict(zip(lists, row, strict=True)) for row in rows]


def flatten(record: Any, prefix: str = "", depth: int = 0) -> dict[str, Any]:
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
            inner = (
                [flatten(x, "", depth + 1) for x in value] if depth < _DEEPEST else []
            )
            keys = dict.fromkeys(name for item in inner for name in item)
            value = (
                inner[0]
                if len(inner) == 1
                else {k: [x.get(k) for x in inner] for k in keys}
            )
        if isinstance(value, dict) and depth < _DEEPEST:
            fields.update(flatten(value, f"{prefix}{key}.", depth + 1))
        else:
            fields[prefix + key] = value
    return fields


def as_cell(value: Any) -> str:
    if isinstance(value, str):
        return value
    if type(value) is int:
        return str(value)
    return "" if value is None else json.dumps(value, ensure_ascii=False)
