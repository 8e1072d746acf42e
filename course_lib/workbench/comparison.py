"""The course's recipe from end to end: split, search, test once, refit, report."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from course_lib._types import Array
from course_lib._wording import check_choice, listing
from course_lib.workbench import summary, tables
from course_lib.workbench.calibration import calibrate
from course_lib.workbench.candidates import candidates
from course_lib.workbench.features import Counted, term_settings
from course_lib.workbench.fitting import Data
from course_lib.workbench.inputs import Source, labelled
from course_lib.workbench.refitting import commonest_answer, refit
from course_lib.workbench.result import Result, check_destination
from course_lib.workbench.scoring import METRICS, judge_of, score
from course_lib.workbench.search import Entry, Search
from course_lib.workbench.task import Task, prepare
from course_lib.workbench.workers import workers

Say = Callable[[str, float], None]


def compare(
    data: Source,
    out: str | Path | None = None,
    *,
    test: Source | None = None,
    group: str | int | None = None,
    metric: str = "macro_f1",
    seed: int = 0,
    time_budget: float = 900,
    n_jobs: int = -1,
    scheduler: str | None = None,
    progress: bool = False,
    text: str | int | None = None,
    label: str | int | None = None,
    sep: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    label_sep: str | None = None,
    header: bool | None = None,
) -> Result:
    """Choose a model by cross-validation, test it once, and refit it (chapter 17).

    Args:
        data: A file or folder for `datasets.read_labelled`, which also takes `text` and
            the arguments after it; or a frame with ``text`` and ``label``.
        out: A folder for the report, the tables and the model. With None, nothing is written.
        test: Texts to test on. Without them, a fifth of `data` is set aside.
        group: A column, such as the speaker, whose rows must stay on one side of any split.
        metric: What to pick by: ``"macro_f1"``, ``"accuracy"`` or ``"micro_f1"``.
        seed: Fixes the splits, the solvers and the resampling.
        time_budget: Seconds to aim for. Features that would overrun it are not tried.
        n_jobs: Fits run at once; -1 means one for each core. The result is the same.
        scheduler: The address of a Dask scheduler, whose workers then do the fits.
        progress: Show a progress bar.
    """
    deadline = time.monotonic() + time_budget
    metric = metric.lower().replace("-", "_")
    _check(metric, seed, time_budget, n_jobs)
    inputs = [Path(s) for s in (data, test) if isinstance(s, str | Path)]
    if out is not None:
        check_destination(Path(out), inputs)
    options = {
        "text": text, "label": label, "group": group, "sep": sep, "encoding": encoding,
        "sheet": sheet, "label_sep": label_sep, "header": header,
    }  # fmt: skip
    frame = labelled(data, options)
    if frame.attrs["choices"] and label_sep is None:
        # Labels are joined in the test file as they are in the other, if at all.
        options["label_sep"] = frame.attrs["choices"].get(
            "label separator", _single(frame)
        )
    test_frame = None if test is None else labelled(test, options)
    task = prepare(frame, test_frame, seed)
    record = summary.of_data(task, frame, test_frame, group)
    record |= {"metric": metric, "seed": int(seed), "versions": summary.versions()}

    if progress:
        tqdm.write(summary.opening(record), file=sys.stderr)

    # One thread for linear algebra keeps sums, and so results, alike for any `n_jobs`.
    with _progress(progress) as say, threadpool_limits(1):
        say("Counting terms", 0)
        texts = task.rows["text"].tolist()
        settings = term_settings([texts[row] for row in task.train])
        counted = {kind: Counted.of(texts, settings[kind]) for kind in settings}
        counts = Data(
            {kind: c.counts for kind, c in counted.items()}, task.Y, task.multilabel
        )
        with workers(counts, n_jobs, scheduler) as run:
            search = Search(task, counts, run, say)
            planned = candidates(search.Y, task.multilabel, seed)
            search.try_candidates(planned, deadline)
            if skipped := [c.name for c in planned if c not in search.tried]:
                record["notes"].append(
                    f"The time budget left out: {listing(skipped, 20)}."
                )
            record["features"] = settings
            result = _conclude(search, counted, record, inputs, deadline)
        if out is not None:
            say("Writing the report", 0.97)
            result.save(out)
        say("Done", 1)
    return result


def _single(frame: pd.DataFrame) -> str | None:
    return None if isinstance(frame["label"].iloc[0], tuple) else "none"


def _check(metric: str, seed: int, time_budget: float, n_jobs: int) -> None:
    check_choice("metric", metric, METRICS)
    if not (isinstance(seed, Integral) and 0 <= seed < 2**32):
        raise ValueError(
            f"The seed must be a whole number from 0 to {2**32 - 1}, not {seed!r}."
        )
    if not time_budget > 0:
        raise ValueError(
            f"The time budget must be above 0 seconds, not {time_budget!r}."
        )
    if n_jobs == 0:
        raise ValueError("The number of jobs must be 1 or more, or -1 for one a core.")


@contextmanager
def _progress(shown: bool) -> Iterator[Say]:
    layout = "{percentage:3.0f}%|{bar:20}| {elapsed} {desc}"
    with tqdm(total=1, bar_format=layout, disable=not shown) as bar:

        def say(doing: str, share: float) -> None:
            bar.n = min(share, 1)
            bar.set_description_str(doing)

        yield say


def _conclude(
    search: Search,
    counted: dict[str, Counted],
    record: dict[str, Any],
    inputs: list[Path],
    deadline: float,
) -> Result:
    task, metric, seed = search.task, record["metric"], record["seed"]
    entries = search.leaderboard(metric)
    winner = entries[0]
    calibration = calibrate(
        winner.scores, search.settled, winner.picked, search.Y, task.multilabel
    )
    record["winner"] = summary.of_winner(search, winner)
    record["notes"] += summary.few_groups(search, winner)

    # Everything is chosen by now. The holdout is scored once, and changes no choice.
    search.say("Testing on the holdout", 0.7)
    rivals = {"runner-up": entries[1]} if len(entries) > 1 else {}
    single = next(entry for entry in entries if not entry.ensemble)
    if single.name not in [entry.name for entry in entries[:2]]:
        rivals["best single model"] = single
    (scores,) = search.refit_and_score(
        [winner, *rivals.values()], [(task.train, task.holdout)]
    )
    picked = search.decide(scores[0])
    usual = commonest_answer(search.Y)
    answers = {
        role: (entry.name, search.decide(theirs))
        for (role, entry), theirs in zip(rivals.items(), scores[1:], strict=True)
    }
    answers["baseline"] = summary.BASELINE, np.tile(usual, (len(task.holdout), 1))
    record |= summary.of_holdout(task, winner.name, picked, answers, metric, seed)

    search.say("Refitting on every row", 0.8)
    about = {
        "name": winner.name,
        "rows": len(task.own),
        "text_column": record["data"]["read_with"].get("text column"),
        **{key: record[key] for key in ("holdout", "seed", "versions")},
    }
    model = refit(search, winner, counted, record["features"], calibration, about)

    search.say("Drawing the learning curve", 0.9)
    curve = pd.DataFrame(columns=["training_rows", metric])
    if time.monotonic() < deadline:
        curve = tables.learning_curve(search, winner, metric, seed)
    else:
        record["notes"].append("The time budget left out the learning curve.")

    all_scores = np.vstack([winner.scores + search.settled, scores[0]])
    all_picked = np.vstack([winner.picked, picked])
    confidence = calibration.confidence(all_scores, all_picked, task.multilabel)
    record["methods"] = summary.methods(record, search.tried, len(entries))
    return Result(
        summary=record,
        model=model,
        leaderboard=_leaderboard(search, entries, usual, metric, seed),
        per_class=tables.per_class(task, picked),
        confusion=tables.confusion(task, picked),
        learning_curve=curve,
        telling_words=tables.telling_words(task, counted["words"], model),
        predictions=_predictions(task, all_picked, confidence),
        inputs=[path.resolve() for path in inputs],
    )


def _leaderboard(
    search: Search, entries: list[Entry], usual: Array, metric: str, seed: int
) -> pd.DataFrame:
    answers = {entry.name: entry.picked for entry in entries}
    answers[summary.BASELINE] = np.tile(usual, (len(search.Y), 1))
    judge = judge_of(search.task, search.task.train, seed)
    intervals = judge.intervals(list(answers.values()), metric)
    rows = [
        {metric: found.estimate, "low": found.low, "high": found.high}
        | {other: score(search.Y, picked, other) for other in METRICS}
        for picked, found in zip(answers.values(), intervals, strict=True)
    ]
    return pd.DataFrame(rows, pd.Index(answers, name="model")).sort_values(
        metric, ascending=False, kind="stable"
    )


def _predictions(task: Task, picked: Array, confidence: Array) -> pd.DataFrame:
    """Every row, labelled by a model that had not seen it."""
    rows = np.append(task.train, task.holdout)
    part = np.full(len(task.rows), "unused", dtype=object)
    part[task.holdout] = "holdout"
    for number, (_, test) in enumerate(task.folds, start=1):
        part[test] = f"fold {number}"
    return task.rows.assign(
        part=part,
        predicted=pd.Series(task.labels_of(picked), rows, dtype=object),
        confidence=pd.Series(confidence, rows),
    )
