"""Running a submission's steps under limits, and going on past the ones that break."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from typing import Any

import psutil

from course_lib.datasets.storage import anchored_folders
from course_lib.teaching.plan import Step

MAX_RESTARTS = 20

Outcome = dict[str, Any]


class Closed(Exception):
    """The grading was stopped while this submission was running."""


def _environment() -> dict[str, str]:
    environment = dict(os.environ, MPLBACKEND="agg", PYTHONBREAKPOINT="0")
    for library in ("OMP", "OPENBLAS", "MKL", "NUMBA"):
        environment[f"{library}_NUM_THREADS"] = "1"
    # Submissions run in other folders, where a relative path would lead nowhere.
    return environment | anchored_folders("PYTHONPATH")


class Warden:
    """One worker's handle on a warden process, which is replaced if it is lost."""

    def __init__(self, seconds: float, megabytes: float) -> None:
        self._limits = {"seconds": seconds, "megabytes": megabytes}
        self._lock = threading.Lock()
        self._closed = False
        self._start()

    def _start(self) -> None:
        self._scratch = tempfile.mkdtemp(prefix="course-lib-grade-")
        self._process = subprocess.Popen(
            [sys.executable, "-m", "course_lib.teaching._warden", self._scratch],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._scratch,
            env=_environment(),
            start_new_session=True,
        )

    def run(self, steps: list[Step]) -> list[Outcome]:
        """An outcome for every step. After a fatal one, start again without it."""
        outcomes: dict[int, Outcome] = {}
        fatal: dict[str, Outcome] = {}
        for _ in range(MAX_RESTARTS):
            for at, step in enumerate(steps):
                if step.code in fatal:
                    outcomes[at] = fatal[step.code]
            todo = [
                at
                for at, step in enumerate(steps)
                if step.code not in fatal and not (step.answer and at in outcomes)
            ]
            results = self._attempt([steps[at] for at in todo])
            if results is None:
                break
            outcomes.update(zip(todo, results, strict=False))
            if not (results and results[-1].get("fatal")):
                break
            if code := steps[todo[len(results) - 1]].code:
                fatal[code] = results[-1]
        lost = {
            "status": "crashed",
            "message": "the notebook could not be run this far",
        }
        return [outcomes.get(at, lost) for at in range(len(steps))]

    def _attempt(self, steps: list[Step]) -> list[Outcome] | None:
        fields = ("code", "answer", "expressions")
        job = {
            **self._limits,
            "steps": [{f: getattr(s, f) for f in fields} for s in steps],
        }
        process = self._process
        assert process.stdin is not None
        assert process.stdout is not None
        with contextlib.suppress(OSError, ValueError):
            process.stdin.write(json.dumps(job).encode() + b"\n")
            process.stdin.flush()
            return list(json.loads(process.stdout.readline()))
        with self._lock:
            if self._closed:
                raise Closed
            self._stop()
            self._start()
        return None

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._stop()

    def _stop(self) -> None:
        process = self._process
        assert process.stdin is not None
        assert process.stdout is not None
        with contextlib.suppress(OSError):
            process.stdin.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(10)
        # If the warden died before it could tidy up, its session is still ours to end.
        for member in psutil.process_iter():
            with contextlib.suppress(OSError, psutil.Error):
                if member.pid and os.getsid(member.pid) == process.pid:
                    member.kill()
        process.wait()
        process.stdout.close()
        shutil.rmtree(self._scratch, ignore_errors=True)
