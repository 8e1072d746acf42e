"""Make sure that the core corpora are on this machine; try for the others too.

A core corpus that can be neither found nor downloaded is taken from conda-forge's
`nltk_data` package, so that set-up needs nothing but the package registries.
"""

import sys
import tarfile
import tempfile
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pooch
import requests
from rattler import Channel

from course_lib import datasets
from course_lib.datasets.registry import Corpus, registry

# The package holds data only, so the Linux build serves every platform.
PACKAGE = "linux-64/nltk_data-2022.05.27-ha770c72_0.tar.bz2"
PACKAGE_HASH = "sha256:d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e"
CORPORA_IN_PACKAGE = "lib/nltk_data/corpora/"


def repack(package: Path, folders: list[str], destination: Path) -> None:
    """Copy each named corpus out of the package into `destination/FOLDER.zip`.

    Streaming spares the 3.5 GB that the whole package takes when unpacked.
    """
    with ExitStack() as stack, tarfile.open(package, "r:bz2") as members:
        archives = {
            folder: stack.enter_context(
                zipfile.ZipFile(
                    destination / f"{folder}.zip", "w", zipfile.ZIP_DEFLATED
                )
            )
            for folder in folders
        }
        for member in members:
            name = member.name.removeprefix(CORPORA_IN_PACKAGE)
            archive = archives.get(name.partition("/")[0])
            if archive and member.isfile() and (file := members.extractfile(member)):
                archive.writestr(name, file.read())


def take_from_conda_forge(corpora: list[Corpus]) -> None:
    print("Taking the core corpora from conda-forge's nltk_data (500 MB)", flush=True)
    cache = datasets.cache_folder()
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache, prefix=".partial-") as folder:
        package = pooch.retrieve(
            Channel("conda-forge").base_url + PACKAGE,
            PACKAGE_HASH,
            path=folder,
            downloader=pooch.HTTPDownloader(timeout=120, chunk_size=1 << 20),
        )
        repack(Path(package), [corpus.folder for corpus in corpora], Path(folder))
        for corpus in corpora:
            archive = Path(folder) / f"{corpus.folder}.zip"
            datasets.verify(corpus.name, archive)
            archive.replace(cache / archive.name)


def main() -> None:
    pooch.get_logger().setLevel("WARNING")
    missing = []
    for corpus in registry().values():
        try:
            if datasets.locate(corpus.name) is None:
                datasets.fetch(corpus.name)
        except datasets.CorpusError:
            missing.append(corpus)
    if core := [corpus for corpus in missing if corpus.core]:
        try:
            take_from_conda_forge(core)
        except (requests.RequestException, ValueError, datasets.CorpusError) as error:
            sys.exit(
                f"Could not get the core corpora: {error}\nRun make again to retry."
            )
    if others := [corpus.name for corpus in missing if not corpus.core]:
        print(
            f"Case-study corpora that could not be downloaded: {', '.join(others)}. "
            "Their pages keep their saved outputs, and their tests are skipped."
        )


if __name__ == "__main__":
    main()
