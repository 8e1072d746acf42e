"""What happens at the start of a run, and with far more data."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.speedkit import data
from benchmarks.speedkit.timing import Cost, figure, header, measure, row
from benchmarks.speedkit.twins import cost_of
from course_lib import evaluation, models
from course_lib.text import BagOfWords, TfIdf

FIRST_CALLS = """
import time, warnings, numpy as np
from scipy import sparse
from course_lib import models
warnings.simplefilter("ignore")
X, y = sparse.csr_array(np.eye(40)), np.arange(40) % 4
for name in {names}:
    cpu, wall = time.process_time(), time.perf_counter()
    getattr(models, name)().fit(X, y).predict(X)
    print(time.process_time() - cpu, time.perf_counter() - wall)
"""
COMPILED = [
    "LinearSVM",
    "NBSVM",
    "Perceptron",
    "KNearestNeighbors",
    "KernelSVM",
    "DecisionTree",
]
# The peak that getrusage gives a new program can be that of the process that started it.
STREAM = """
import threading, time, psutil
from course_lib import models
from benchmarks.speedkit import data
texts, peak = data.task({corpus!r}, "texts"), [0]
def watch():
    while not time.sleep(0.005):
        peak[0] = max(peak[0], psutil.Process().memory_info().rss)
threading.Thread(target=watch, daemon=True).start()
cpu, wall = time.process_time(), time.perf_counter()
model = models.fit_stream(models.MultinomialNB(), data.spliced({corpus!r}, 10**6))
print(time.process_time() - cpu, time.perf_counter() - wall, peak[0] / 1e6)
print(model[-1].class_count_.sum(), model.score(texts.X_test, texts.y_test))
"""


def _python(*arguments: str, **environment: str) -> str:
    folders = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
    environment["PYTHONPATH"] = os.pathsep.join(filter(None, folders))
    command = [sys.executable, *arguments]
    return subprocess.check_output(command, text=True, env=os.environ | environment)


def _help() -> Cost:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    cpu, wall = used(), time.perf_counter()
    _python("-m", "course_lib", "--help")
    return Cost(used() - cpu, time.perf_counter() - wall, 0, None)


def start_up(corpora: list[str]) -> None:
    best = min(_help() for _ in range(5))
    print(f"`course-lib --help`: {best.seconds} s{' **missed**' * (best.cpu > 0.3)}\n")
    header("First call of", "Compiling s", "From the cache s")
    with tempfile.TemporaryDirectory() as empty:
        code = FIRST_CALLS.format(names=COMPILED)
        runs = [_python("-c", code, NUMBA_CACHE_DIR=empty).splitlines() for _ in "12"]
    for name, *lines in zip(COMPILED, *runs, strict=True):
        times = [map(float, line.split()) for line in lines]
        row(f"`{name}`", *(Cost(cpu, wall, 0, None).seconds for cpu, wall in times))


def _costs(corpus: str, times: int) -> dict[str, Cost]:
    real = data.task(corpus, "texts")
    texts, labels = zip(*data.spliced(corpus, times * len(real.y)), strict=True)
    words, y = BagOfWords(), np.array(labels, object)
    X = words.fit_transform(texts)
    counts = data.Task(X, y, words.transform(real.X_test), real.y_test)
    tfidf = TfIdf(sublinear_tf=True).fit(X)
    weights = counts._replace(
        X=tfidf.transform(X), X_test=tfidf.transform(counts.X_test)
    )
    fits = {
        "MultinomialNB": (models.MultinomialNB(), counts),
        "LinearSVM": (models.LinearSVM(), weights),
        "LogisticRegression": (models.LogisticRegression(tol=1e-4), weights),
        "KNearestNeighbors": (models.KNearestNeighbors(), weights),
        "RandomForest": (models.RandomForest(3, oob_score=False), weights),
    }
    bayes = models.MultinomialNB()
    return {
        "BagOfWords": measure(lambda: BagOfWords().fit_transform(texts).nnz),
        "leave_one_out": measure(lambda: len(evaluation.leave_one_out(bayes, X, y))),
    } | {
        name: cost_of(model, task, task.tiny()) for name, (model, task) in fits.items()
    }


def ten_times(corpora: list[str]) -> None:
    header("Work", "Corpus", "1× s", "10× s", "Time grows", "1× MB", "10× MB")
    for corpus in filter("movie_reviews".__ne__, corpora):
        small, large = map(partial(_costs, corpus), (1, 10))
        for name, a in small.items():
            b = large[name]
            memory = (f"{cost.megabytes:,.0f}" for cost in (a, b))
            row(
                f"`{name}`",
                corpus,
                a.seconds,
                b.seconds,
                f"{figure(b.cpu / a.cpu)}×",
                *memory,
            )


def stream(corpora: list[str]) -> None:
    header("Corpus", "Documents", "Seconds", "Whole process MB", "Accuracy %")
    for corpus in filter("movie_reviews".__ne__, corpora):
        printed = _python("-c", STREAM.format(corpus=corpus))
        cpu, wall, peak, n, right = map(float, printed.split())
        memory = f"{peak:,.0f}{' **missed**' * (peak > 1000)}"
        row(
            corpus,
            f"{n:,.0f}",
            Cost(cpu, wall, 0, None).seconds,
            memory,
            f"{100 * right:.1f}",
        )
