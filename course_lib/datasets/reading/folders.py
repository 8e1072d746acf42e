"""A folder of text files, with a folder inside it for each class."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from course_lib.datasets.reading import base, decoding, names
from course_lib.datasets.reading.base import Request, Row, Table, TableError, places

_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx", "__pycache__", "icon\r"}
_NOT_TEXT = (b"%PDF-", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"{\\rtf")


def read_folder(folder: Path, request: Request) -> Table:
    files, hidden = _walk(folder)
    notes = []
    labelled = request.purpose == "labelled"
    if labelled:
        loose = [name for name in files if "/" not in name]
        files = [name for name in files if "/" in name]
        if not files:
            raise TableError("it needs a folder of text files for each class")
        if loose:
            notes.append(
                f"Left out, being in no class's folder: {places('file', loose)}."
            )
    sizes = {name: (folder / name).stat().st_size for name in files}
    base.check_size(sum(sizes.values()), request.max_bytes)
    encodings = {}
    for name, size in sizes.items():
        if size > 4 * base.MAX_CELL_CHARACTERS:
            raise base.cell_too_long("file", name)
        encodings[name] = _encoding((folder / name).read_bytes(), request)
    if binary := [name for name in files if encodings[name] == "binary"]:
        notes.append(f"Left out, not being plain text: {places('file', binary)}.")
        files = [name for name in files if encodings[name] != "binary"]
    if not files:
        raise TableError("it holds no text files")
    if older := [name for name in files if encodings[name] == "older"]:
        encoding, _, doubts = decoding.guess_encoding(
            lambda: ((name, (folder / name).read_bytes()) for name in older), "file"
        )
        encodings.update(dict.fromkeys(older, encoding))
        notes += doubts
    # An unpacked archive often has one more folder round the classes.
    outer = os.path.commonprefix([name.split("/")[:-2] for name in files])
    skip = sum(names.plain(part) not in names.SPLITS for part in outer)
    paths = {name: name.split("/")[skip:-1] for name in files}
    split = (
        labelled
        and any(len(parts) > 1 for parts in paths.values())
        and all(names.plain(parts[0]) in names.SPLITS for parts in paths.values())
    )

    def rows() -> Iterator[Row]:
        for name in files:
            text = _text(folder, name, encodings[name])
            if not labelled:
                yield name, [name, text]
            else:
                first, second, *_ = [*paths[name], ""]
                yield (
                    name,
                    [text.rstrip("\r\n"), *([second, first] if split else [first])],
                )

    used = sorted({decoding.familiar(encodings[name]) for name in files})
    choices = {"format": "folder", "encoding": " and ".join(used)}
    if hidden:
        choices["hidden files passed over"] = str(hidden)
    columns = ["text", "label", "split"][: 2 + split] if labelled else ["file", "text"]
    return Table(rows, choices, notes, "file", columns, len(columns))


def _walk(folder: Path) -> tuple[list[str], int]:
    """The paths of the files inside a folder, and how many were hidden."""

    def fail(error: OSError) -> None:
        raise error

    files, hidden, visited = [], 0, set()
    for parent, folders, leaves in os.walk(folder, onerror=fail, followlinks=True):
        here = Path(parent)
        if here.resolve() in visited:
            folders.clear()
            continue
        visited.add(here.resolve())
        hidden += sum(map(_is_hidden, folders + leaves))
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        for path in (here / name for name in leaves if not _is_hidden(name)):
            name = path.relative_to(folder).as_posix()
            if not path.is_file() or re.search("[\ud800-\udfff]", name):
                raise TableError(f"{name!a} is not an ordinary file with a UTF-8 name")
            files.append(name)
    return sorted(files), hidden


def _is_hidden(name: str) -> bool:
    return (
        name.startswith((".", "~$"))
        or name.endswith("~")
        or name.lower() in _SYSTEM_FILES
    )


def _encoding(content: bytes, request: Request) -> str:
    wide = decoding.wide_encoding(content[:65_536])
    given = decoding.codec(request.encoding) if request.encoding else None
    if content.startswith(_NOT_TEXT):
        return "binary"
    if b"\0" in content and not (
        wide or (given or "").startswith(("utf-16", "utf-32"))
    ):
        return "binary"
    return given or wide or ("utf-8" if decoding.is_utf8(content) else "older")


def _text(folder: Path, name: str, encoding: str) -> str:
    try:
        text = (folder / name).read_bytes().decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise TableError(f"{name} is not {encoding} text. Check --encoding") from None
    base.check_cells("file", name, [text])
    return text
