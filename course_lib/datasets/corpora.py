"""Loading, fetching and checking the course's corpora."""

import csv
import hashlib
import json
import zipfile
import zlib
from pathlib import Path

import pandas as pd

from course_lib.datasets import storage
from course_lib.datasets.download import download
from course_lib.datasets.readers import READERS
from course_lib.datasets.registry import (
    Corpus,
    CorpusError,
    look_up,
    packaged_file,
    registry,
)


def load(name: str) -> pd.DataFrame:
    """Return a corpus as a frame with ``text`` and ``label``, one row per document.

    Looks in the folders of ``COURSE_LIB_DATA``, then the cache, then NLTK's data
    path, and only then downloads (never with ``COURSE_LIB_OFFLINE=1``). The published
    counts are checked every time. The book's page on corpora gives each one's columns;
    ``clause_orders`` has its own eight and no text.
    """
    corpus = look_up(name)
    return _read(corpus, storage.find(corpus) or download(corpus))


def locate(name: str) -> Path | None:
    """The zip or folder that `load` would read, or None if it would download."""
    return storage.find(look_up(name))


def fetch(name: str) -> Path:
    """Make sure that a sound copy of a corpus is on this machine; return its path.

    A damaged download in the cache is replaced. Copies elsewhere are never changed.
    """
    corpus = look_up(name)
    if location := storage.find(corpus):
        try:
            return verify(name, location)
        except CorpusError:
            if location != storage.cache_folder() / f"{corpus.folder}.zip":
                raise
    return verify(name, download(corpus))


def verify(name: str, location: str | Path | None = None) -> Path:
    """Check every text and label of a corpus against the registry; return its path.

    `location` is a zip or folder to check instead of the copy that `load` would read.
    """
    corpus = look_up(name)
    path = Path(location) if location else storage.find(corpus)
    if path is None:
        raise CorpusError(
            f"The corpus {name!r} is not on this machine. "
            f"Get it with `course-lib data fetch {name}`."
        )
    if fingerprint(_read(corpus, path)) != corpus.fingerprint:
        raise _damaged(corpus, path, "its contents differ from the published corpus")
    return path


def catalogue() -> pd.DataFrame:
    """Every corpus, with its size, makers, citation, terms and local path."""
    rows = {
        name: {
            "about": corpus.about,
            "rows": corpus.counts["rows"],
            "core": corpus.core,
            "makers": corpus.makers,
            "citation": corpus.citation,
            "terms": corpus.terms,
            "location": str(storage.find(corpus) or ""),
        }
        for name, corpus in registry().items()
    }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("corpus")


def clause_order_counts(*, expand: bool = False) -> pd.DataFrame:
    """The published 2×2 table of clause type by clause order (Gries 2013; chapter 7).

    Four rows of ``SUBORDTYPE``, ``ORDER`` and ``count``; with `expand`, 403 rows of
    the first two. Nothing is downloaded.
    """
    table = pd.read_csv(packaged_file("clause_order_counts.csv"))
    if expand:
        repeated = table.index.repeat(table.pop("count"))
        return table.loc[repeated].reset_index(drop=True)
    return table


def fingerprint(frame: pd.DataFrame) -> str:
    columns = json.dumps(frame.to_dict(orient="list"), sort_keys=True)
    return hashlib.sha256(columns.encode()).hexdigest()


def _read(corpus: Corpus, location: Path) -> pd.DataFrame:
    try:
        frame = READERS[corpus.name](storage.read_files(location, corpus.folder))
        _check_counts(corpus, frame)
    except KeyError as error:
        raise _damaged(corpus, location, f"it lacks {error}") from error
    except (OSError, ValueError, zipfile.BadZipFile, zlib.error, csv.Error) as error:
        raise _damaged(corpus, location, str(error)) from error
    return frame


def _check_counts(corpus: Corpus, frame: pd.DataFrame) -> None:
    for what, expected in corpus.counts.items():
        if what == "rows":
            found = len(frame)
        elif what == "labels":
            found = frame["label"].explode().nunique()
        else:
            found = frame[what].value_counts().to_dict()
        if found != expected:
            raise ValueError(f"the count of {what} is {found}, not {expected}")


def _damaged(corpus: Corpus, location: Path, cause: str) -> CorpusError:
    return CorpusError(
        f"The copy of {corpus.name!r} at {location} is damaged: {cause}. "
        f"Remove it and run `course-lib data fetch {corpus.name}`."
    )
