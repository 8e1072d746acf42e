"""Grading a whole class, in parallel, in a run that can be stopped and resumed."""

import hashlib
import json
import os
import queue
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from dataclasses import asdict
from pathlib import Path

import joblib
import pandas as pd
from tqdm import tqdm

from course_lib._output import scratch_beside
from course_lib.teaching import gradebook
from course_lib.teaching.assignment import read_key
from course_lib.teaching.checks import otter_tests
from course_lib.teaching.isolation import Warden
from course_lib.teaching.key import Key
from course_lib.teaching.marking import Mark, Marked, mark
from course_lib.teaching.plan import plan
from course_lib.teaching.source import ExerciseError, read_set
from course_lib.teaching.submissions import Submission, find
from course_lib.teaching.variants import make_variant


def grade(
    name: str | Path,
    submissions: str | Path,
    out: str | Path,
    *,
    key: str | Path | None = None,
    seed: int | None = None,
    timeout: float = 30,
    memory: float = 2000,
    n_jobs: int = -1,
    progress: bool = False,
) -> pd.DataFrame:
    """Grade every file in a folder or zip. Students' code runs with your rights.

    Writes the CSV file `out`, and beside it each student's feedback and a summary of the
    questions. A run that was stopped goes on where it left off.

    Args:
        name: The set that was assigned: a chapter's name or the path of a source.
        submissions: A folder, searched to any depth, or a zip.
        out: The CSV file of grades.
        key: The folder that `assign` wrote. Without it the key is made afresh.
        seed: The seed that was given to `assign`, if there is no `key`.
        timeout: Seconds allowed for each cell.
        memory: Megabytes allowed for each submission.
        n_jobs: Submissions run at once; -1 means one for each core.
        progress: Show a progress bar.

    Returns:
        The grades, a row for each file.
    """
    if not hasattr(os, "fork"):
        raise ExerciseError("Grading needs Linux or macOS. On Windows, use WSL.")
    if not (timeout > 0 and memory > 0 and n_jobs):
        raise ExerciseError("The timeout, memory and number of jobs must be above 0.")
    out, place = Path(out), Path(submissions)
    otter_tests()
    _check_output(out)
    readers = find(place, ignore=[out, *gradebook.beside(out).values()])
    marking_key = _key(name, key, seed)
    journal = gradebook.beside(out)["progress"]
    workers = min(joblib.effective_n_jobs(n_jobs), len(readers))
    graded = _grade_all(marking_key, readers, journal, workers, (timeout, memory))
    with closing(graded):
        results = dict(
            tqdm(graded, total=len(readers), unit="file", disable=not progress)
        )
    results = {submission: results[submission] for submission in readers}
    gradebook.write_gradebook(marking_key, results, out)
    journal.unlink()
    return gradebook.grade_table(marking_key, results)


def _key(name: str | Path, key: str | Path | None, seed: int | None) -> Key:
    if key is None:
        return make_variant(read_set(name), seed).key
    if seed is not None:
        raise ExerciseError("Give the key or the seed, not both.")
    if (stored := read_key(key)).name != Path(name).name.removesuffix(".md"):
        raise ExerciseError(f"The key in {key} is for {stored.name}, not {name}.")
    return stored


def _check_output(out: Path) -> None:
    """Replace only what an earlier run wrote: anything else may be a submission."""
    headers = {
        out: b"submission,total,",
        gradebook.beside(out)["summary"]: b"question,",
    }
    for path, header in headers.items():
        if path.is_file() and path.stat().st_size:
            with path.open("rb") as file:
                ours = header in file.read(40)
        else:
            ours = path.is_file() or not path.exists()
        if not ours:
            raise ExerciseError(
                f"{path} exists and holds no grades. Name another --out."
            )
    with scratch_beside(out):
        pass


def _remembered(journal: Path) -> dict[str, Marked]:
    done = {}
    for line in journal.read_bytes().splitlines() if journal.exists() else []:
        try:
            digest, record = json.loads(line)
            marks = {name: Mark(**fields) for name, fields in record["marks"].items()}
            done[digest] = Marked(marks, record["notes"])
        except (ValueError, KeyError, TypeError):
            continue  # the line that was being written when the run stopped
    return done


def _check_teachers_cells(key: Key, warden: Warden) -> None:
    """A fault of this machine, such as a missing corpus, must not cost students marks."""
    steps, _ = plan(key, [])
    for outcome in warden.run(steps):
        if "status" in outcome:
            raise ExerciseError(
                f"The assignment's own cells fail here ({outcome['status']}), so nobody "
                f"was graded: {outcome['message']}"
            )


def _grade_all(
    key: Key,
    readers: dict[str, Callable[[], Submission]],
    journal: Path,
    workers: int,
    limits: tuple[float, float],
) -> Generator[tuple[str, Marked], None, None]:
    done, settings = (
        _remembered(journal),
        key.to_json() + repr(tuple(map(float, limits))),
    )
    idle: queue.SimpleQueue[Warden] = queue.SimpleQueue()

    def grade_one(name: str) -> tuple[str, Marked]:
        submission = readers[name]()
        digest = hashlib.sha256(
            ascii((settings, name, submission)).encode()
        ).hexdigest()
        if digest in done:
            return digest, done[digest]
        warden = idle.get()
        try:
            return digest, mark(key, submission, warden)
        finally:
            idle.put(warden)

    with ExitStack() as stack:
        pool = ThreadPoolExecutor(workers)
        # On the way out the wardens close first, so that no thread is kept waiting.
        stack.callback(pool.shutdown, cancel_futures=True)
        wardens = [
            stack.enter_context(closing(Warden(*limits))) for _ in range(workers)
        ]
        stack.callback(pool.shutdown, wait=False, cancel_futures=True)
        _check_teachers_cells(key, wardens[0])
        for warden in wardens:
            idle.put(warden)
        log = stack.enter_context(journal.open("a", encoding="utf-8"))
        futures = {pool.submit(grade_one, name): name for name in readers}
        for future in as_completed(futures):
            digest, marked = future.result()
            if digest not in done:
                log.write("\n" + json.dumps([digest, asdict(marked)]))
                log.flush()
            yield futures[future], marked
