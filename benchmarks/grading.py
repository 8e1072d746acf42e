"""Time `course-lib grade` on a class of 60, twelve of them broken: grading.py [SET…]"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd

from benchmarks.grading_class import write_class
from course_lib.teaching.source import read_set
from course_lib.teaching.variants import make_variant

BUDGET_SECONDS = 300


def measure(name: str) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        folder, out = Path(scratch, "class"), Path(scratch, "grades.csv")
        folder.mkdir()
        expected = write_class(make_variant(read_set(name), seed=1), folder)
        command = [sys.executable, "-m", "course_lib", "grade", name, str(folder)]
        start = time.perf_counter()
        options = ["--seed", "1", "--jobs", "2", "--out", str(out)]
        subprocess.run([*command, *options], check=True, capture_output=True)
        seconds = time.perf_counter() - start
        grades = pd.read_csv(out, index_col="submission").rename(
            lambda s: s.lstrip("'")
        )
    right = sum(
        all(grades.loc[file, f"{q}_status"] == status for q, status in statuses.items())
        for file, statuses in expected.items()
    )
    print(f"| `{name}` | {right} of {len(expected)} | {seconds:.0f} |", flush=True)
    return right == len(expected) and seconds < BUDGET_SECONDS


if __name__ == "__main__":
    print("| Set | Right rows | Seconds |\n|---|---:|---:|")
    outcomes = [measure(name) for name in sys.argv[1:] or ["naive_bayes"]]
    sys.exit(0 if all(outcomes) else f"Wrong rows, or over {BUDGET_SECONDS} s.")
