"""A process that runs one submission after another, each in a fork that it watches.

It loads the libraries once, which spares each submission some four seconds. It reads
jobs from its input as lines of JSON, and when that input closes, for whatever reason,
it ends everything that it started.
"""

import contextlib
import ctypes
import importlib
import json
import os
import select
import shutil
import signal
import sys
import tempfile
import time
from typing import Any

import psutil

from course_lib.teaching._runner import run_steps

MAX_PROCESSES = 100
MAX_REPORT_BYTES = 20_000_000
_PR_SET_CHILD_SUBREAPER = 36

Outcome = dict[str, Any]


def _descendants() -> list[psutil.Process]:
    return psutil.Process().children(recursive=True)


def _over_memory(megabytes: float) -> bool:
    processes, used = _descendants(), 0
    for process in processes:
        with contextlib.suppress(psutil.Error):
            used += process.memory_info().rss
    return used > megabytes * 1e6 or len(processes) > MAX_PROCESSES


def _end_descendants(runner: int) -> None:
    with contextlib.suppress(OSError):
        os.killpg(runner, signal.SIGKILL)
    while processes := _descendants():
        for process in processes:
            with contextlib.suppress(psutil.Error):
                process.kill()
        with contextlib.suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass


def _watch(runner: int, channel: int, job: dict[str, Any]) -> list[Outcome]:
    """The outcomes up to the first step that must be stopped, that one included."""
    outcomes: list[Outcome] = []
    pending, started, weighed = b"", time.monotonic(), 0.0

    def stopped(status: str, message: str) -> list[Outcome]:
        return [*outcomes, {"status": status, "message": message, "fatal": True}]

    while len(outcomes) < len(job["steps"]):
        ready, _, _ = select.select([channel, sys.stdin], [], [], 0.1)
        if sys.stdin in ready:
            raise SystemExit
        if channel in ready:
            chunk = os.read(channel, 2**20)
            *lines, pending = (pending + chunk).split(b"\n")
            if not chunk or len(pending) > MAX_REPORT_BYTES:
                return stopped("crashed", "Python itself stopped")
            for line in lines:
                try:
                    outcomes.append(dict(json.loads(line)))
                except (ValueError, TypeError):
                    return stopped("crashed", "the code interfered with the marking")
                started = time.monotonic()
        elif psutil.Process(runner).status() == psutil.STATUS_ZOMBIE:
            # A child of the runner may keep the channel open after its death.
            if not select.select([channel], [], [], 0)[0]:
                return stopped("crashed", "Python itself stopped")
        if (now := time.monotonic()) - started > job["seconds"]:
            return stopped(
                "timeout", f"it was stopped after {job['seconds']:g} seconds"
            )
        if now - weighed > 0.1:
            weighed = now
            if _over_memory(job["megabytes"]):
                return stopped("memory", f"it took more than {job['megabytes']:g} MB")
    return outcomes


def _attempt(job: dict[str, Any], scratch: str) -> list[Outcome]:
    folder = tempfile.mkdtemp(dir=scratch)
    reading, writing = os.pipe()
    if not (runner := os.fork()):
        try:
            os.setpgid(0, 0)
            nowhere = os.open(os.devnull, os.O_RDWR)
            for stream in (0, 1, 2):
                os.dup2(nowhere, stream)
            run_steps(job["steps"], folder, writing)
        finally:
            os._exit(0)
    os.close(writing)
    try:
        return _watch(runner, reading, job)[: len(job["steps"])]
    finally:
        _end_descendants(runner)
        os.close(reading)
        shutil.rmtree(folder, ignore_errors=True)


def main(scratch: str) -> None:
    if sys.platform == "linux":
        # Orphans then become our children, so that even a daemon can be found.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        for module in (
            "datasets",
            "evaluation",
            "explain",
            "models",
            "odds",
            "selection",
        ):
            importlib.import_module(f"course_lib.{module}")
        while line := sys.stdin.readline():
            print(json.dumps(_attempt(json.loads(line), scratch)), flush=True)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


if __name__ == "__main__":
    main(sys.argv[1])
