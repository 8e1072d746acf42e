"""What results.json records, and the paragraph that says it in words."""

import platform
from importlib.metadata import version
from typing import Any

import pandas as pd

import course_lib
from course_lib._types import Array
from course_lib._wording import listing
from course_lib.workbench.blending import spreads
from course_lib.workbench.candidates import FEATURES, Candidate
from course_lib.workbench.scoring import (
    FEWEST_GROUPS,
    METRICS,
    RESAMPLES,
    judge_of,
    score,
)
from course_lib.workbench.search import Entry, Search
from course_lib.workbench.task import Task

FORMAT = 1
BASELINE = "majority baseline"

Record = dict[str, Any]


def versions() -> dict[str, str]:
    libraries = {
        name: version(name) for name in ("numpy", "scipy", "scikit-learn", "numba")
    }
    ours = {"course-lib": course_lib.__version__, "Python": platform.python_version()}
    return ours | libraries


def of_data(
    task: Task, frame: pd.DataFrame, test: pd.DataFrame | None, group: str | int | None
) -> Record:
    notes = list(frame.attrs["notes"])
    if test is not None:
        notes += [f"Test file: {note}" for note in test.attrs["notes"]]
    elif "split" in frame:
        notes.append("The split column was not used. To fix the test rows, use --test.")
    sizes = task.Y[task.own].sum(axis=0).tolist()
    data = {
        "name": frame.attrs["name"],
        "read_with": frame.attrs["choices"],
        "rows": len(task.own),
        "classes": {c: n for c, n in zip(task.classes, sizes, strict=True) if n},
        "multilabel": task.multilabel,
        "group": None if group is None else str(group),
        "test": None if test is None else test.attrs["name"],
        "test_read_with": None if test is None else test.attrs["choices"],
        "training_rows": len(task.train),
        "folds": len(task.folds),
    }
    return {"format": FORMAT, "data": data, "notes": notes + task.notes}


def opening(record: Record) -> str:
    """Enough to show, before the wait, that the right columns were read."""
    data = record["data"]
    classes = listing((f"{c!r} {n:,}" for c, n in data["classes"].items()), 6)
    return f"{data['rows']:,} rows in {len(data['classes'])} classes: {classes}."


def of_winner(search: Search, winner: Entry) -> Record:
    shares = winner.blend.weights * spreads(search.members)
    members = [
        {
            "name": candidate.name,
            "settings": " ".join(repr(candidate.model).split()),
            "share": float(share / shares.sum()),
        }
        for candidate, share in zip(search.tried, shares, strict=True)
        if share > 0
    ]
    return {
        "name": winner.name,
        "members": sorted(members, key=lambda member: -member["share"]),
        "cross_validation": {m: score(search.Y, winner.picked, m) for m in METRICS},
    }


def few_groups(search: Search, winner: Entry) -> list[str]:
    """A warning, if the holdout has too few groups to speak for other groups."""
    task = search.task
    n_groups = len(set(task.units[task.holdout]))
    if n_groups >= min(FEWEST_GROUPS, len(set(task.copies[task.holdout]))):
        return []
    by_fold = [score(search.Y[t], winner.picked[t], "accuracy") for t in search.tests]
    return [
        f"Groups in the holdout: only {n_groups}. Its intervals and tests describe more texts "
        "from those, and another group may score very differently. Across the folds, "
        f"accuracy ran from {min(by_fold):.3f} to {max(by_fold):.3f}."
    ]


def of_holdout(
    task: Task,
    winner: str,
    picked: Array,
    rivals: dict[str, tuple[str, Array]],
    metric: str,
    seed: int,
) -> Record:
    judge = judge_of(task, task.holdout, seed)
    found = {name: judge.intervals([picked], name)[0] for name in METRICS}
    comparisons = []
    for role, (name, theirs) in rivals.items():
        test = judge.compare(picked, theirs, metric, (winner, name))
        comparisons.append(
            {"role": role, "name": name, "score": score(judge.Y, theirs, metric)}
            | {key: getattr(test, key) for key in ("difference", "low", "high", "p")}
            | {"better": test.winner}
        )
    baseline = rivals["baseline"][1]
    return {
        "holdout": {
            "rows": len(task.holdout),
            **{name: interval.estimate for name, interval in found.items()},
            "intervals": {name: [i.low, i.high] for name, i in found.items()},
        },
        "baseline": {
            "label": task.labels_of(baseline[:1])[0],
            **{name: score(judge.Y, baseline, name) for name in METRICS},
        },
        "comparisons": comparisons,
    }


def verdict(record: Record, comparison: Record) -> str:
    """One sentence on whether the winner beat a rival on the holdout."""
    role, name = comparison["role"], comparison["name"]
    rival = "the baseline" if role == "baseline" else f"the {role}, {name}"
    opening = {
        record["winner"]["name"]: f"The winner beats {rival}",
        name: f"The winner does worse than {rival}",
        None: f"The holdout cannot tell the winner from {rival}",
    }[comparison["better"]]
    p = "p ≤ 0.001" if comparison["p"] <= 0.001 else f"p = {comparison['p']:.3f}"
    gap = "{difference:+.3f}, 95% interval {low:+.3f} to {high:+.3f}".format(
        **comparison
    )
    return f"{opening} ({METRICS[record['metric']]} {gap.replace('-', '−')}, {p})."


def methods(record: Record, tried: list[Candidate], n_entries: int) -> str:
    data, holdout, winner = record["data"], record["holdout"], record["winner"]

    def figure(metric: str) -> str:
        low, high = holdout["intervals"][metric]
        return f"{holdout[metric]:.3f} (95% interval {low:.3f} to {high:.3f})"

    tested = (
        f"We set aside {holdout['rows']:,} of them as a holdout, stratified by class."
    )
    if data["test"]:
        tested = (
            f"A separate test set of {holdout['rows']:,} texts served as the holdout."
        )
    together = "Copies of a text"
    if data["group"]:
        together += f", and texts with the same value of “{data['group']}”,"
    members = "; ".join(member["name"] for member in winner["members"])
    chosen = winner["name"] + (
        f", which combines {members}" if members != winner["name"] else ""
    )
    longest = record["features"]["characters"]["ngram_range"][1]
    kinds = {kind for candidate in tried for kind, _ in FEATURES[candidate.features]}
    terms = {
        "words": "words",
        "pairs": "pairs of adjacent words",
        "characters": f"sequences of 1 to {longest} characters",
    }
    offered, n_models = ", ".join(terms[k] for k in terms if k in kinds), len(tried)
    accuracy = "exact-match accuracy" if data["multilabel"] else "accuracy"
    micro = f", a micro F1 of {figure('micro_f1')}" if data["multilabel"] else ""
    software = ", ".join(
        f"{name} {number}" for name, number in record["versions"].items()
    )
    return (
        f"The data were {data['rows']:,} texts in {len(data['classes'])} classes"
        f"{', with any number of labels each' if data['multilabel'] else ''}. {tested} "
        f"{together} were never divided between training and testing. On "
        f"{data['training_rows']:,} other texts we compared {n_models} linear classifiers "
        f"and {n_entries - n_models} ensembles of them by {data['folds']}-fold "
        "cross-validation, learning vocabularies and term weights within each fold. The "
        f"features on offer were {offered}. The highest "
        f"{METRICS[record['metric']]}, pooled over the "
        f"folds, was that of {chosen}. Tested once on the holdout, it had an {accuracy} of "
        f"{figure('accuracy')}{micro} and a macro F1 of {figure('macro_f1')}. Always giving "
        f"the commonest answer scored {record['baseline']['accuracy']:.3f} and "
        f"{record['baseline']['macro_f1']:.3f} on accuracy and macro F1. Intervals are from "
        f"{RESAMPLES:,} bootstrap resamples of the holdout, widened where necessary to "
        "Wilson’s. The final model was then refitted on all the data. Software: "
        f"{software}; random seed {record['seed']}."
    )
