"""Time and peak memory of `course-lib compare` and `predict`, run as a user runs them."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from course_lib import datasets


def run(*arguments: str | Path, **environment: str) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    command = [sys.executable, "-m", "course_lib", *map(str, arguments)]
    quiet, start = subprocess.DEVNULL, time.perf_counter()
    process = subprocess.Popen(
        command, stdout=quiet, stderr=quiet, env=os.environ | environment
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        sys.exit(f"Failed: {' '.join(command)}")
    return time.perf_counter() - start, usage.ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e3
    )


def report(
    work: str, measured: tuple[float, float], seconds: float | None, mb: int
) -> None:
    met = measured[0] <= (seconds or np.inf) and measured[1] <= mb
    target = f"{seconds:g} s, " if seconds else ""
    cells = f"{measured[0]:.1f} | {measured[1]:,.0f} | {target}{mb:,} MB"
    print(f"| {work} | {cells} | {'met' if met else '**missed**'} |", flush=True)


def main(folder: Path) -> None:
    def saved(frame: pd.DataFrame, name: str) -> Path:
        frame[["text", "label"]].to_csv(folder / f"{name}.csv", index=False)
        return folder / f"{name}.csv"

    print("| Work | Seconds | Peak MB | Target | |\n|---|---:|---:|---|---|")
    sentences = datasets.load("sentence_polarity")
    few = sentences.sample(2000, random_state=0)
    first = ("compare", saved(few, "few"), "--out", folder / "few")
    cold = run(*first, NUMBA_CACHE_DIR=str(folder / "compiled"))
    report("`compare`, 2,000 sentences, first use (compiling)", cold, 20, 2000)
    run(*first)
    report("`compare`, 2,000 sentences", run(*first), 20, 2000)
    for name, seconds in {"sms_spam": 40, "banking77": 180}.items():
        measured = run(
            "compare", saved(datasets.load(name), name), "--out", folder / name
        )
        report(f"`compare`, all of {name}", measured, seconds, 2000)

    for n, budget in {50_000: 5, 1_000_000: None}.items():
        # Written in pieces: a child's peak memory starts from that of this process.
        with (folder / "new.csv").open("w", encoding="utf-8", newline="") as file:
            for piece in range(n // 10_000):
                rows = sentences[["text"]].sample(10_000, random_state=piece)
                rows.to_csv(file, index=False, header=not piece)
        measured = run(
            "predict", folder / "few", folder / "new.csv", "--out", folder / "out.csv"
        )
        report(f"`predict`, {n:,} sentences", measured, budget, 1000)

    shuffled = few.assign(label=np.random.default_rng(0).permutation(few.label))
    print("\n| Random labels | Holdout accuracy | 95% interval |\n|---|---:|---|")
    for name, rows in {
        "once": shuffled,
        "three times": pd.concat([shuffled] * 3),
    }.items():
        run("compare", saved(rows, "random"), "--out", folder / "random")
        holdout = json.loads((folder / "random" / "results.json").read_text())[
            "holdout"
        ]
        low, high = holdout["intervals"]["accuracy"]
        print(
            f"| Each text {name} | {holdout['accuracy']:.3f} | {low:.3f} to {high:.3f} |"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
