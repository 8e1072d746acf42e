"""What grading writes: the class's marks, each student's feedback, and a summary."""

import re
from collections import Counter
from pathlib import Path

import pandas as pd

from course_lib._output import whole_folder, write_csv
from course_lib.teaching.judging import NOT_ATTEMPTED
from course_lib.teaching.key import Key
from course_lib.teaching.marking import Marked

_HEADING = re.compile(rb".+: .+\nTotal: [\d.]+ of \d+\n")


def beside(out: Path) -> dict[str, Path]:
    """The other things written next to the file of grades."""
    endings = {
        "feedback": "feedback",
        "summary": "summary.csv",
        "progress": "progress.jsonl",
    }
    return {name: out.with_name(f"{out.stem}-{end}") for name, end in endings.items()}


def _total(marked: Marked) -> float:
    return round(sum(mark.score for mark in marked.marks.values()), 2)


def grade_table(key: Key, results: dict[str, Marked]) -> pd.DataFrame:
    possible, rows = sum(question.points for question in key.questions), []
    for name, marked in results.items():
        row = {"submission": name, "total": float(_total(marked)), "possible": possible}
        for question, mark in marked.marks.items():
            row |= {question: float(mark.score), f"{question}_status": mark.status}
        rows.append({**row, "notes": "; ".join(marked.notes)})
    return pd.DataFrame(rows)


def summary_table(key: Key, results: dict[str, Marked]) -> pd.DataFrame:
    """The questions, hardest first. Files that held no notebook are left out."""
    rows = []
    for question in key.questions:
        marks = [marked.marks[question.name] for marked in results.values()]
        marks = [mark for mark in marks if mark.status != "unreadable"]
        statuses = Counter(mark.status for mark in marks)
        remarks = Counter(remark for mark in marks for remark in mark.remarks)
        ((remark, times),) = remarks.most_common(1) or [("", 0)]
        counts = {
            "correct": statuses["correct"],
            "wrong_or_partial": statuses["wrong"] + statuses["partial"],
            "not_attempted": statuses[NOT_ATTEMPTED] + statuses["missing"],
        }
        earned = (
            sum(mark.score for mark in marks) / question.points / max(len(marks), 1)
        )
        rows.append(
            {
                "question": question.name,
                "title": question.title,
                "share_of_marks": round(earned, 3),
                **counts,
                "did_not_run": len(marks) - sum(counts.values()),
                "commonest_remark": remark,
                "times": times,
            }
        )
    return pd.DataFrame(rows).sort_values("share_of_marks", kind="stable")


def _feedback(key: Key, name: str, marked: Marked) -> str:
    possible = sum(question.points for question in key.questions)
    lines = [f"{key.name}: {name}", f"Total: {_total(marked):g} of {possible}"]
    lines += [f"Note: {note}." for note in marked.notes]
    for question in key.questions:
        mark = marked.marks[question.name]
        result = f"{mark.score:g} of {question.points}, {mark.status}"
        lines += ["", f"{question.name}. {question.title}: {result}"]
        lines += [f"    {remark}" for remark in mark.remarks]
    # A student's text must not steer the terminal that shows it.
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", "\n".join(lines)) + "\n"


def _file_name(submission: str, taken: set[str]) -> str:
    stem = re.sub(r"[^\w.-]+", "_", submission.removesuffix(".ipynb")).strip("._-")
    stem = name = stem.encode()[:200].decode(errors="ignore") or "submission"
    number = 1
    while name.casefold() in taken:
        number += 1
        name = f"{stem}-{number}"
    taken.add(name.casefold())
    return f"{name}.txt"


def write_gradebook(key: Key, results: dict[str, Marked], out: Path) -> None:
    taken: set[str] = set()
    with whole_folder(beside(out)["feedback"]) as folder:
        for name, marked in results.items():
            path = folder / _file_name(name, taken)
            path.write_bytes(
                _feedback(key, name, marked).encode(errors="backslashreplace")
            )
    for old in beside(out)["feedback"].glob("*.txt"):
        # Feedback from an earlier run, on a file that is no longer there.
        if old.stem.casefold() not in taken and _HEADING.match(old.read_bytes()):
            old.unlink()
    for path, table in [
        (beside(out)["summary"], summary_table(key, results)),
        (out, grade_table(key, results)),
    ]:
        write_csv(path, [table.columns, *table.itertuples(index=False)])
