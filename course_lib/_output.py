"""Writing results: whole or not at all, never over an input, and with text as text."""

import codecs
import csv
import math
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")


def as_text(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if not isinstance(cell, str) or not cell.lstrip().startswith(("=", "+", "-", "@")):
        return cell
    return cell if _NUMBER.fullmatch(cell.strip()) else f"'{cell}"


def as_cell(value: object) -> object:
    """A table's value as a CSV file shows it."""
    if isinstance(value, tuple):
        return "|".join(map(str, value))
    if isinstance(value, float):
        return "" if math.isnan(value) else round(value, 6)
    return value


def write_csv(path: Path, rows: Iterable[Iterable[object]]) -> None:
    """Stream rows into a UTF-8 file, marked as such unless it is plain ASCII."""
    with whole_file(path) as partial, scratch_beside(path) as body:
        with body.open(
            "w", encoding="utf-8", errors="backslashreplace", newline=""
        ) as f:
            csv.writer(f).writerows(map(as_text, row) for row in rows)
        with body.open("rb") as source:
            plain = all(
                chunk.isascii() for chunk in iter(lambda: source.read(2**20), b"")
            )
            source.seek(0)
            with partial.open("wb") as target:
                # Without the mark, Excel garbles everything outside ASCII.
                target.write(b"" if plain else codecs.BOM_UTF8)
                shutil.copyfileobj(source, target)


def refuse_overwriting(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """An output may not be an input, nor lie in a folder that is one."""
    sources = [source for source in inputs if source.exists()]
    for output in outputs:
        for source in sources:
            if output.exists() and output.samefile(source):
                raise ValueError(f"{output} is an input. Give another path to --out.")
            if source.is_dir() and source.resolve() in output.resolve().parents:
                raise ValueError(
                    f"{output} would lie inside the input {source}. Give another path to "
                    "--out."
                )


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """A name on the same disk as `path`. Whatever is left under it is removed."""
    path = path.resolve()
    scratch = path.with_name(f".{path.name[:100]}.{secrets.token_hex(4)}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch.touch()
        scratch.unlink()
    except OSError as error:
        raise ValueError(f"Cannot write to {path.parent}: {error.strerror}.") from None
    try:
        yield scratch
    finally:
        if scratch.is_dir():
            shutil.rmtree(scratch)
        scratch.unlink(missing_ok=True)


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yield a name to write to, which becomes `path` only if all goes well."""
    if path.exists() and not path.is_file():
        raise ValueError(f"{path} exists and is not a file. Name a file to write.")
    with scratch_beside(path) as partial:
        yield partial
        partial.replace(path.resolve())


@contextmanager
def whole_folder(path: Path) -> Iterator[Path]:
    """Yield a folder whose files move into `path` only if all goes well.

    Other files in `path` are left alone.
    """
    if path.exists() and not path.is_dir():
        raise ValueError(f"{path} is a file. Name a folder to write.")
    with scratch_beside(path / "new" if path.exists() else path) as partial:
        partial.mkdir()
        yield partial
        if not path.exists():
            partial.rename(path.resolve())
            return
        files = [file for file in sorted(partial.rglob("*")) if file.is_file()]
        moves = {file: path / file.relative_to(partial) for file in files}
        for target in moves.values():
            target.parent.mkdir(parents=True, exist_ok=True)
            if target.is_dir():
                raise ValueError(f"{target} is a folder, where a file must be written.")
        for file, target in moves.items():
            file.replace(target)
