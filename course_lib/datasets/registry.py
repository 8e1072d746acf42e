"""What is known about each corpus, as recorded in data/corpora.toml."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from course_lib._wording import suggestion


class CorpusError(Exception):
    """A corpus is missing, damaged or could not be downloaded."""


class UnknownCorpusError(CorpusError, ValueError):
    """No corpus has the name that was asked for."""


@dataclass(frozen=True)
class RemoteFile:
    name: str
    url: str
    checksum: str


@dataclass(frozen=True)
class Corpus:
    name: str
    about: str
    core: bool
    folder: str
    makers: str
    citation: str
    terms: str
    counts: dict[str, Any]
    fingerprint: str
    files: tuple[RemoteFile, ...]


def packaged_file(name: str) -> Path:
    """A file of data/: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    inside = package / "data" / name
    return inside if inside.exists() else package.parent / "data" / name


@cache
def registry() -> dict[str, Corpus]:
    entries = tomllib.loads(packaged_file("corpora.toml").read_text(encoding="utf-8"))
    for entry in entries.values():
        entry["files"] = tuple(RemoteFile(**file) for file in entry["files"])
    return {name: Corpus(name, **entry) for name, entry in entries.items()}


def look_up(name: str) -> Corpus:
    if name not in registry():
        raise UnknownCorpusError(
            f"There is no corpus called {name!r}. {suggestion(name, registry())}"
        )
    return registry()[name]
