"""Finding the files that a class handed in, and getting the code cells out of each."""

import io
import json
import os
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, Any

from course_lib.teaching.source import ExerciseError

MAX_FILES = 5_000
MAX_FILE_BYTES = 50_000_000
MAX_CELLS = 2_000

# What editors and file managers leave behind, and nobody handed in.
_LITTER = {".ipynb_checkpoints", "__MACOSX", ".DS_Store", "Thumbs.db", ".git"}
_CELL_START = re.compile(r'\{\s*"(?:cell_type|id|metadata|attachments)"')


class _Unreadable(Exception):
    pass


@dataclass(frozen=True)
class Cell:
    code: str
    question: str = ""  # as the cell's metadata says, if it does
    role: str = ""


@dataclass
class Submission:
    """The code of one file. `cells` is None if there is no notebook in it."""

    cells: list[Cell] | None
    variant: str = ""
    notes: list[str] = field(default_factory=list)


def find(
    place: Path, ignore: Collection[Path] = ()
) -> dict[str, Callable[[], Submission]]:
    """Each file in a folder or zip, by name, with a function that reads it."""
    found: list[tuple[str, Callable[[], bytes]]]
    if place.is_dir():
        found = _in_folder(place, {path.resolve() for path in ignore})
    elif not place.exists():
        raise ExerciseError(f"There is no folder or zip called {place}.")
    elif place.suffix.lower() == ".ipynb":
        found = [(place.name, partial(_read_file, place))]
    else:
        found = _in_zip(place)
    if not found:
        raise ExerciseError(f"{place} holds no files to grade.")
    if len(found) > MAX_FILES:
        raise ExerciseError(
            f"{place} holds more than the limit of {MAX_FILES:,} files."
        )
    readers: dict[str, Callable[[], Submission]] = {}
    seen = Counter[str]()
    for name, read in sorted(found, key=lambda pair: pair[0]):
        # A name need not be valid text, and a zip can hold one name twice.
        name = os.fsencode(name).decode(errors="backslashreplace")
        seen[name] += 1
        while (
            unique := f"{name} ({seen[name]})" if name in readers else name
        ) in readers:
            seen[name] += 1
        readers[unique] = partial(_submission, read)
    return readers


def _in_folder(place: Path, ignore: set[Path]) -> list[tuple[str, Callable[[], bytes]]]:
    found: list[tuple[str, Callable[[], bytes]]] = []

    def add(path: Path) -> None:
        found.append((path.relative_to(place).as_posix(), partial(_read_file, path)))

    for folder, folders, files in os.walk(
        place, onerror=lambda e: add(Path(e.filename))
    ):
        here = Path(folder).resolve()
        folders[:] = [f for f in folders if f not in _LITTER and here / f not in ignore]
        links = [name for name in folders if (here / name).is_symlink()]
        for name in files + links:
            if name not in _LITTER and here / name not in ignore:
                add(Path(folder, name))
        if len(found) > MAX_FILES:
            break
    return found


def _members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    files = (member for member in archive.infolist() if not member.is_dir())
    return [file for file in files if _LITTER.isdisjoint(file.filename.split("/"))]


def _in_zip(place: Path) -> list[tuple[str, Callable[[], bytes]]]:
    def read(member: zipfile.ZipInfo) -> bytes:
        with zipfile.ZipFile(place) as archive:
            return _read_member(archive, member)

    try:
        with zipfile.ZipFile(place) as archive:
            return [
                (_name(member), partial(read, member)) for member in _members(archive)
            ]
    except (OSError, zipfile.BadZipFile) as error:
        raise ExerciseError(
            f"Cannot open {place} as a folder or zip: {error}."
        ) from None


def _name(member: zipfile.ZipInfo) -> str:
    """Many tools write UTF-8 names without saying so, which zipfile reads as cp437."""
    try:
        unmarked = not member.flag_bits & 0x800
        return member.filename.encode("cp437").decode() if unmarked else member.filename
    except UnicodeError:
        return member.filename


def _within_limit(file: IO[bytes]) -> bytes:
    if len(content := file.read(MAX_FILE_BYTES + 1)) > MAX_FILE_BYTES:
        raise _Unreadable(f"it is over the limit of {MAX_FILE_BYTES:,} bytes")
    return content


def _read_file(path: Path) -> bytes:
    if not path.is_file():
        raise _Unreadable("it is not an ordinary file")
    try:
        with path.open("rb") as file:
            return _within_limit(file)
    except OSError as error:
        raise _Unreadable(str(error.strerror).lower()) from None


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(member) as file:
            return _within_limit(file)
    except _Unreadable:
        raise
    except Exception as error:  # each way of compressing has errors of its own
        raise _Unreadable(f"it cannot be unpacked ({error})") from None


def _only_notebook(content: bytes) -> bytes:
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise _Unreadable("it is a damaged zip") from None
    notebooks = [m for m in _members(archive) if m.filename.lower().endswith(".ipynb")]
    if len(notebooks) != 1:
        raise _Unreadable(f"it is an archive with {len(notebooks)} notebooks, not one")
    return _read_member(archive, notebooks[0])


def _submission(read: Callable[[], bytes]) -> Submission:
    try:
        content = read()
        return _parse(_only_notebook(content) if content.startswith(b"PK") else content)
    except _Unreadable as problem:
        return Submission(None, notes=[f"not graded: {problem}"])


def _parse(content: bytes) -> Submission:
    text, notes = content.decode(json.detect_encoding(content), errors="replace"), []
    try:
        notebook = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        notebook = {"cells": _salvage(text) or None}
        notes.append("the file is damaged; the cells that are whole were graded")
    records = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(records, list):
        raise _Unreadable("it is not a Jupyter notebook" if content else "it is empty")
    if len(records) > MAX_CELLS:
        raise _Unreadable(f"it is over the limit of {MAX_CELLS:,} cells")
    cells = []
    for record in records:
        if isinstance(record, dict) and record.get("cell_type") == "code":
            source = record.get("source") or ""
            code = (
                "".join(map(str, source)) if isinstance(source, list) else str(source)
            )
            cells.append(Cell(code, _ours(record, "question"), _ours(record, "role")))
    return Submission(cells, _ours(notebook, "variant"), notes)


def _ours(record: Any, name: str) -> str:
    for step in ("metadata", "course_lib", name):
        record = record.get(step) if isinstance(record, dict) else None
    return record if isinstance(record, str) else ""


def _salvage(text: str) -> list[Any]:
    """The cells that can still be read in a file that is cut short or spoilt."""
    cells, position = [], text.find('"cells"')
    decoder = json.JSONDecoder(strict=False)
    for _ in range(MAX_CELLS + 1):
        if position < 0 or not (start := _CELL_START.search(text, position)):
            break
        try:
            cell, position = decoder.raw_decode(text, start.start())
            cells.append(cell)
        except (ValueError, RecursionError):
            position = start.end()
    return cells
