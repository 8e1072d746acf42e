"""Where corpora lie on this machine, and how their files are read.

Archives are read in place and never unpacked, so no member can be written anywhere.
"""

import os
import sys
import zipfile
from pathlib import Path

import platformdirs

from course_lib.datasets.registry import Corpus

# The largest corpus takes 9 MB.
MAX_CORPUS_BYTES = 200_000_000


def cache_folder() -> Path:
    """The folder that downloads go to: ``COURSE_LIB_CACHE``, or the user's cache."""
    if chosen := os.environ.get("COURSE_LIB_CACHE"):
        return Path(chosen).expanduser()
    return platformdirs.user_cache_path("course_lib")


def _folders_named_by(variable: str) -> list[Path]:
    names = os.environ.get(variable, "").split(os.pathsep)
    return [Path(name).expanduser() for name in names if name]


def anchored_folders(*more_variables: str) -> dict[str, str]:
    """The variables that name folders, made absolute for a process that starts elsewhere."""
    variables = ("COURSE_LIB_DATA", "COURSE_LIB_CACHE", "NLTK_DATA", *more_variables)
    return {
        variable: os.pathsep.join(
            str(Path(name).expanduser().absolute()) for name in value.split(os.pathsep)
        )
        for variable in variables
        if (value := os.environ.get(variable))
    }


def _nltk_folders() -> list[Path]:
    # Importing NLTK takes a second, so its default search path is spelled out.
    if nltk := sys.modules.get("nltk"):
        return [Path(folder) for folder in nltk.data.path if isinstance(folder, str)]
    prefix = Path(sys.prefix)
    parents = [Path.home(), prefix, prefix / "share", prefix / "lib"]
    if os.name == "nt":
        parents += [*_folders_named_by("APPDATA"), *map(Path, ["C:/", "D:/", "E:/"])]
    else:
        parents += map(Path, ["/usr/share", "/usr/local/share"])
        parents += map(Path, ["/usr/lib", "/usr/local/lib"])
    return [parent / "nltk_data" for parent in parents]


def find(corpus: Corpus) -> Path | None:
    """The first folder or zip that holds `corpus`, in the documented order."""
    nltk_folders = [*_folders_named_by("NLTK_DATA"), *_nltk_folders()]
    for folder in [
        *_folders_named_by("COURSE_LIB_DATA"),
        cache_folder(),
        *(folder / "corpora" for folder in nltk_folders),
    ]:
        archive, unpacked = folder / f"{corpus.folder}.zip", folder / corpus.folder
        try:
            if archive.is_file():
                return archive
            if unpacked.is_dir() and any(unpacked.iterdir()):
                return unpacked
        except PermissionError:
            continue
    return None


def read_files(location: Path, folder: str) -> dict[str, bytes]:
    """The files of a corpus, by their sorted paths below its top folder."""
    if location.is_dir():
        paths = [path for path in location.rglob("*") if path.is_file()]
        _check_size(sum(path.stat().st_size for path in paths))
        files = {p.relative_to(location).as_posix(): p.read_bytes() for p in paths}
    else:
        with zipfile.ZipFile(location) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            _check_size(sum(member.file_size for member in members))
            files = {
                member.filename.removeprefix(f"{folder}/"): archive.read(member)
                for member in members
            }
    return dict(sorted(files.items()))


def _check_size(size: int) -> None:
    if size > MAX_CORPUS_BYTES:
        raise ValueError(
            f"it holds {size:,} bytes, and the limit is {MAX_CORPUS_BYTES:,}"
        )
