"""One submission's marks: its code runs elsewhere, and the teacher's tests run here."""

from dataclasses import dataclass

from course_lib.teaching.checks import Observed, run_checks
from course_lib.teaching.isolation import Outcome, Warden
from course_lib.teaching.judging import NOT_ATTEMPTED
from course_lib.teaching.key import Key, Question
from course_lib.teaching.plan import Step, has_answer_cell, plan
from course_lib.teaching.submissions import Submission
from course_lib.teaching.values import Observation

OTHER_VARIANT = "the notebook comes from another set or variant"
_STATUS_OF_ERROR = {
    "SystemExit": "exit",
    "MemoryError": "memory",
    "_WaitsForInput": "input",
}


@dataclass(frozen=True)
class Mark:
    score: float
    status: str
    remarks: list[str]


@dataclass(frozen=True)
class Marked:
    marks: dict[str, Mark]
    notes: list[str]


def mark(key: Key, submission: Submission, warden: Warden) -> Marked:
    if submission.cells is None:
        nothing = Mark(0, "unreadable", [])
        return Marked({q.name: nothing for q in key.questions}, submission.notes)
    steps, notes = plan(key, submission.cells)
    if submission.variant not in ("", key.variant):
        notes.append(OTHER_VARIANT)
    outcomes = list(zip(steps, warden.run(steps), strict=True))
    strays = (
        o["status"] for step, o in outcomes if "status" in o and not step.questions
    )
    notes += [
        f"a cell outside the questions failed ({s})" for s in dict.fromkeys(strays)
    ]
    marks = {
        q.name: _mark(q, outcomes, has_answer_cell(q, submission.cells))
        for q in key.questions
    }
    return Marked(marks, submission.notes + notes)


def _seen(outcome: Outcome) -> dict[str, Observation]:
    """What a step observed. It comes from the student's process, so it may be anything."""
    seen = outcome.get("seen")
    pairs = seen.items() if isinstance(seen, dict) else []
    return {expression: got for expression, got in pairs if isinstance(got, dict)}


def _mark(
    question: Question, outcomes: list[tuple[Step, Outcome]], found: bool
) -> Mark:
    seen = Observed()
    for step, outcome in outcomes:
        if question.name in step.questions:
            for expression, got in _seen(outcome).items():
                if "blank" in seen.get(expression, {"blank": True}):
                    seen[expression] = got
    faults = run_checks(question, seen)
    right = sum(message is None for message in faults.values())
    if right == len(faults):
        return Mark(question.points, "correct", [])
    score = round(question.points * right / len(faults), 2)
    if broken := _what_broke(question, outcomes, found):
        remarks = [
            f"{n}: {m}" for n, m in faults.items() if m not in (None, NOT_ATTEMPTED)
        ]
        reason = f"The code did not finish: {broken.get('message')}"
        return Mark(score, str(broken["status"]), [reason, *remarks])
    if set(faults.values()) == {NOT_ATTEMPTED}:
        return Mark(0, NOT_ATTEMPTED if found else "missing", [])
    status = "partial" if right else "wrong"
    for got in seen.values():
        status = _STATUS_OF_ERROR.get(str(got.get("error")), status)
    return Mark(score, status, [f"{n}: {m}" for n, m in faults.items() if m])


def _what_broke(
    question: Question, outcomes: list[tuple[Step, Outcome]], found: bool
) -> Outcome | None:
    """The first failure in the question's cells, or in whatever replaced a lost one."""
    before: Outcome | None = None
    for step, outcome in outcomes:
        failure = outcome if "status" in outcome else None
        if not step.questions:
            before = failure or before
        elif question.name not in step.questions:
            before = None
        elif failure or (before and not found):
            return failure or before
    return None
