"""Telling a file's format from its content, since its name may be wrong."""

import io
import json
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from course_lib.datasets.reading import base
from course_lib.datasets.reading.base import Request, Row, Table, TableError
from course_lib.datasets.reading.decoding import Opener, TextFile, open_text
from course_lib.datasets.reading.delimited import read_delimited
from course_lib.datasets.reading.folders import read_folder
from course_lib.datasets.reading.header import with_header
from course_lib.datasets.reading.json_files import (
    is_json_lines,
    read_json,
    read_json_lines,
)
from course_lib.datasets.reading.workbooks import read_workbook

_UNREADABLE: dict[bytes | tuple[bytes, ...], str] = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected workbook; save it as xlsx or CSV",
    (
        b"\x1f\x8b",
        b"BZh91AY",
        b"\xfd7zXZ",
        b"7z\xbc\xaf",
        b"Rar!\x1a",
    ): "an archive; unpack it",
    (b"%PDF-", b"{\\rtf"): "a document, not a table; save the table as xlsx or CSV",
    (b"PAR1\x15", b"ARROW1", b"SQLite format"): "a binary table; export it as CSV",
}
# A comment or a Markdown fence is not JSON, but is best refused as faulty JSON.
_JSON_STARTS = ("{", "[", "//", "/*", "# ", "```")
_FASTTEXT_LABEL = re.compile(r"(?<!\S)(__label__\S+)[ \t]?")


def open_table(path: Path, request: Request) -> Table:
    """The file's data rows under named columns."""
    table = open_rows(path, request)
    return table if table.columns else with_header(table, request)


def open_rows(path: Path, request: Request) -> Table:
    """The file's rows, among which are its title and header if the format has them."""
    if path.is_dir() and request.purpose != "table":
        return read_folder(path, request)
    opener, size = _opener(path, request.max_bytes)
    with opener() as content:
        head = content.read(16)
        if head.startswith(b"PK\x03\x04"):
            base.check_size(size, base.MAX_FILE_BYTES)
            return read_workbook(content, request)
    for marks, what in _UNREADABLE.items():
        if head.startswith(marks):
            raise TableError(f"it is {what}")
    file = open_text(opener, request.encoding)
    start, suffix = file.start().lstrip(), path.suffix.lower()
    if re.match(r"<(\?xml|!doctype html|html|table)[ >]", start, re.IGNORECASE):
        raise TableError("it is HTML or XML; save the table as xlsx or CSV")
    if not request.sep and _is_json(start, suffix):
        if is_json_lines(file):
            return read_json_lines(file)
        base.check_size(size, base.MAX_FILE_BYTES)
        return read_json(file, request)
    if request.sheet is not None:
        raise TableError("it is not a workbook, so it has no sheets. Leave out --sheet")
    if not request.sep and _is_fasttext(start):
        choices = {"format": "fastText", "encoding": file.encoding_name}
        rows = partial(_fasttext_rows, file)
        return Table(rows, choices, file.notes, "line", ["label", "text"], 2)
    return read_delimited(file, request, suffix)


def _opener(path: Path, limit: int) -> tuple[Opener, int]:
    if path.is_file():
        base.check_size(size := path.stat().st_size, limit)
        return lambda: path.open("rb"), size
    limit = min(limit, base.MAX_FILE_BYTES)
    with path.open("rb") as pipe:  # which can be read only once
        content = pipe.read(limit + 1)
    base.check_size(len(content), limit)
    return lambda: io.BytesIO(content), len(content)


def _is_json(start: str, suffix: str) -> bool:
    if suffix in (".json", ".jsonl", ".ndjson") and start.startswith(_JSON_STARTS):
        return True
    if suffix in (".jsonl", ".ndjson") and re.match(r'"(\\.|[^"\\])*"\s*(\n|$)', start):
        return True
    if not re.match(r'(\[\s*)*(\{\s*"(\\.|[^"\\])*"\s*:)|(\[\s*)+"', start):
        return False
    try:  # a delimited file may begin with a cell of JSON
        _, end = json.JSONDecoder().raw_decode(start)
    except (ValueError, RecursionError):
        return True
    return not re.match(r"[ \t,;|]+[^\s{]", start[end:])


def _is_fasttext(start: str) -> bool:
    lines = [line for line in re.split("[\r\n]", start) if line.strip()]
    marked = sum(bool(_FASTTEXT_LABEL.search(line)) for line in lines)
    in_cells = sum(bool(re.match(r"__label__[^\s,;]+[,;]", line)) for line in lines)
    return 2 * marked >= len(lines) > 0 and 2 * in_cells < marked


def _fasttext_rows(file: TextFile) -> Iterator[Row]:
    for number, line in enumerate(file.lines(), 1):
        if pieces := line.strip() and _FASTTEXT_LABEL.split(line.rstrip("\r\n")):
            text = "".join(pieces[::2])
            if not pieces[-1]:  # the labels came last
                text = text.rstrip(" \t")
            if len(text) > base.MAX_CELL_CHARACTERS:
                raise base.cell_too_long("line", number)
            yield number, [" ".join(pieces[1::2]), text]
