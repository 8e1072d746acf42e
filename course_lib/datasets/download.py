"""Downloading a corpus into the cache, whole or not at all."""

import os
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

from course_lib.datasets.registry import Corpus, CorpusError, RemoteFile
from course_lib.datasets.storage import cache_folder

TIMEOUT_SECONDS = 30


def download(corpus: Corpus) -> Path:
    """Download `corpus` as one zip in the cache, and return its path.

    Files gather outside the cache, and a single rename publishes them. So even a killed
    download leaves nothing there, and two at once cannot mix their bytes.
    """
    if os.environ.get("COURSE_LIB_OFFLINE", "").lower() not in ("", "0", "false", "no"):
        raise CorpusError(
            f"The corpus {corpus.name!r} is not on this machine, and "
            "COURSE_LIB_OFFLINE forbids downloading it. Unset that and run "
            f"`course-lib data fetch {corpus.name}`. {_by_hand(corpus)}"
        )
    cache = cache_folder()
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="course_lib-") as downloads:
            paths = [_retrieve(corpus, file, Path(downloads)) for file in corpus.files]
            with tempfile.TemporaryDirectory(dir=cache, prefix=".partial-") as folder:
                archive = Path(folder) / f"{corpus.folder}.zip"
                _pack(paths, archive)
                return archive.replace(cache / archive.name)
    except OSError as error:
        raise CorpusError(
            f"Could not write {corpus.name!r} to {cache}: {error.strerror}. "
            "Set COURSE_LIB_CACHE to a folder that you can write to."
        ) from error


def _pack(paths: list[Path], archive: Path) -> None:
    if [path.name for path in paths] == [archive.name]:
        shutil.copyfile(paths[0], archive)
        return
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        for path in paths:
            packed.write(path, path.name)


def _retrieve(corpus: Corpus, file: RemoteFile, folder: Path) -> Path:
    import pooch
    import requests

    path = folder / file.name
    fetch = pooch.HTTPDownloader(
        progressbar=sys.stderr.isatty() or "ipykernel" in sys.modules,
        chunk_size=1 << 16,
        timeout=TIMEOUT_SECONDS,
    )
    try:
        fetch(file.url, str(path), None)
    except requests.RequestException as error:
        raise _failure(corpus, file, _plain_cause(error)) from error
    algorithm, _, expected = file.checksum.partition(":")
    if pooch.file_hash(str(path), algorithm) != expected:
        raise _failure(corpus, file, "what arrived has the wrong checksum")
    return path


def _plain_cause(error: Exception) -> str:
    import requests

    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"the server answered {error.response.status_code}"
    if isinstance(error, requests.Timeout) or "timed out" in str(error):
        return f"the server was silent for {TIMEOUT_SECONDS} seconds"
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "the download was interrupted"
    return f"the server could not be reached ({type(error).__name__})"


def _failure(corpus: Corpus, file: RemoteFile, cause: str) -> CorpusError:
    return CorpusError(
        f"Could not download {file.name} for {corpus.name!r}: {cause}. Nothing was "
        f"saved. Try again with `course-lib data fetch {corpus.name}`. "
        + _by_hand(corpus)
    )


def _by_hand(corpus: Corpus) -> str:
    urls = " and ".join(file.url for file in corpus.files)
    first = corpus.files[0].name
    place = f"as DIR/{first}" if first.endswith(".zip") else f"in DIR/{corpus.folder}/"
    return f"Or save {urls} {place} and set COURSE_LIB_DATA=DIR."
