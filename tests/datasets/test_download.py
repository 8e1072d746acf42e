"""Downloads of a made-up corpus, from a server on loopback."""

import dataclasses
import hashlib
import io
import pickle
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd
import pytest

from course_lib import datasets
from course_lib.datasets import download, storage
from course_lib.datasets.corpora import fingerprint
from course_lib.datasets.registry import RemoteFile, registry

CSV = b"text,category\n" + b"where is my card,card\n" * 50


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests += 1
        body = server.files[self.path[1:]]
        fault = server.fault if self.path == "/test.csv" else None
        if fault == "missing":
            self.send_error(404)
            return
        if fault == "silent":
            server.stalled.set()
            server.finished.wait(10)
            return
        if fault == "race":
            server.both_arrived.wait(60)
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write({"cut": body[:100], "corrupt": body.upper()}.get(fault, body))

    def log_message(self, *_):
        pass


def remote(server, name):
    checksum = "sha256:" + hashlib.sha256(server.files[name]).hexdigest()
    return RemoteFile(name, f"http://127.0.0.1:{server.server_port}/{name}", checksum)


@pytest.fixture
def server(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files = {"train.csv": CSV, "test.csv": CSV}
        server.requests, server.fault = 0, None
        server.finished, server.both_arrived = threading.Event(), threading.Barrier(2)
        server.stalled = threading.Event()
        splits = ["train"] * 50 + ["test"] * 50
        table = pd.DataFrame(
            {"text": "where is my card", "label": "card", "split": splits}
        )
        toy = dataclasses.replace(
            registry()["banking77"],
            counts={"rows": 100},
            fingerprint=fingerprint(table),
            files=(remote(server, "train.csv"), remote(server, "test.csv")),
        )
        monkeypatch.setitem(registry(), "banking77", toy)
        monkeypatch.setenv("COURSE_LIB_CACHE", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("COURSE_LIB_DATA", raising=False)
        monkeypatch.delenv("COURSE_LIB_OFFLINE", raising=False)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.finished.set()
        server.shutdown()


def test_load_downloads_once(server, tmp_path):
    assert len(datasets.load("banking77")) == len(datasets.load("banking77")) == 100
    assert server.requests == 2
    assert [path.name for path in tmp_path.iterdir()] == ["banking77.zip"]


def test_a_published_zip_is_kept_as_it_is(server):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("banking77/train.csv", CSV)
        archive.writestr("banking77/test.csv", CSV)
    server.files["banking77.zip"] = packed.getvalue()
    files = (remote(server, "banking77.zip"),)
    registry()["banking77"] = dataclasses.replace(registry()["banking77"], files=files)
    assert datasets.fetch("banking77").read_bytes() == packed.getvalue()


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("cut", "interrupted"),
        ("corrupt", "wrong checksum"),
        ("missing", "404"),
        ("silent", "silent"),
    ],
)
def test_a_failed_download_leaves_nothing(fault, cause, server, tmp_path, monkeypatch):
    server.fault = fault
    with monkeypatch.context() as patch:
        if fault == "silent":
            patch.setattr(download, "TIMEOUT_SECONDS", 1)
        with pytest.raises(
            datasets.CorpusError, match=f"{cause}.*data fetch banking77"
        ):
            datasets.load("banking77")
    assert not list(tmp_path.iterdir())
    server.fault = None
    assert len(datasets.load("banking77")) == 100


def test_ctrl_c_leaves_nothing(server, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("pooch.file_hash", interrupt)
    with pytest.raises(KeyboardInterrupt):
        datasets.load("banking77")
    assert not list(tmp_path.iterdir())


def test_offline_makes_no_request_and_says_how_to_get_it(server, monkeypatch):
    monkeypatch.setenv("COURSE_LIB_OFFLINE", "1")
    with pytest.raises(
        datasets.CorpusError, match=r"data fetch banking77.*COURSE_LIB_DATA"
    ):
        datasets.load("banking77")
    assert server.requests == 0


def test_fetch_replaces_a_damaged_download(server, tmp_path):
    (tmp_path / "banking77.zip").write_bytes(b"half a zip")
    with pytest.raises(datasets.CorpusError, match="damaged"):
        datasets.load("banking77")
    assert datasets.fetch("banking77") == datasets.verify("banking77")


def test_an_unwritable_cache_is_named(server, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("COURSE_LIB_CACHE", str(tmp_path / "file"))
    with pytest.raises(datasets.CorpusError, match="Set COURSE_LIB_CACHE"):
        datasets.fetch("banking77")


def load_in_another_process():
    toy = pickle.dumps(registry()["banking77"])
    code = (
        "import pickle; from course_lib import datasets as d; "
        f"d.registry.registry()['banking77'] = pickle.loads({toy!r}); "
        "assert len(d.load('banking77')) == 100"
    )
    return subprocess.Popen([sys.executable, "-c", code])


def test_two_processes_may_fetch_at_once(server):
    server.fault = "race"  # holds each download until the other is under way too
    processes = [load_in_another_process() for _ in range(2)]
    assert [process.wait(120) for process in processes] == [0, 0]
    assert server.requests == 4
    assert list(storage.cache_folder().iterdir()) == [datasets.verify("banking77")]


def test_a_killed_download_leaves_nothing_in_the_cache(
    server, tmp_path_factory, monkeypatch
):
    monkeypatch.setenv("TMPDIR", str(tmp_path_factory.mktemp("downloads")))
    server.fault = "silent"
    with load_in_another_process() as process:
        assert server.stalled.wait(60)
        process.kill()
    assert not list(storage.cache_folder().iterdir())
