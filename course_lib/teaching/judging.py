"""Whether an answer is right, and if it is not, what is probably wrong with it."""

from collections.abc import Callable
from typing import Any

from course_lib._wording import listing
from course_lib.teaching.key import Answer, Probe
from course_lib.teaching.values import Observation, fits, form, same, shown

NOT_ATTEMPTED = "not attempted"


def fault(answer: Answer, look: Callable[[str], Observation]) -> str | None:
    """What to tell the student, or None if every probe is satisfied.

    `look` gives what an expression comes to in the student's notebook.
    """
    seen = [(probe, look(probe.expression)) for probe in answer.probes]
    if seen and all("blank" in got for _, got in seen):
        return NOT_ATTEMPTED
    if answer.letters:
        seen = [(probe, _as_letter(got)) for probe, got in seen]
        if seen[0][1].get("value") not in list(answer.letters):
            letters = listing(f'"{letter}"' for letter in answer.letters)
            return f"give one of the letters {letters}, in quotes."
    failed = [(probe, got) for probe, got in seen if not _satisfies(got, probe)]
    if not failed:
        return None
    for hint in failed[0][0].mistakes:
        if all(agree(got, probe.mistakes.get(hint), probe) for probe, got in failed):
            return hint
    return _diagnosis(answer.name, *failed[0])


def agree(got: Observation, other: Observation | None, probe: Probe) -> bool:
    if other is not None and "value" in got and "value" in other:
        return same(got["value"], other["value"], probe.tolerance)
    return other is not None and "error" in got and got["error"] == other.get("error")


def _as_letter(got: Observation) -> Observation:
    value = got.get("value")
    return {"value": value.lower().strip("().")} if isinstance(value, str) else got


def _satisfies(got: Observation, probe: Probe) -> bool:
    if probe.expected is not None:
        return agree(got, probe.expected, probe)
    known = any(agree(got, wrong, probe) for wrong in probe.mistakes.values())
    return "value" in got and fits(got["value"], probe.form) and not known


def _diagnosis(name: str, probe: Probe, got: Observation) -> str:
    """For an answer that is none of the typical mistakes."""
    subject = "this" if probe.expression == name else probe.expression
    if "blank" in got:
        return f"{subject} still gives the ... of the handout."
    if "error" in got:
        return f"{subject} raised {got['error']}: {got['message']}"
    value = got["value"]
    if value is None and probe.expression != name:
        return f"{subject} gives None. Is a return missing?"
    if not fits(value, probe.form) or probe.expected is None:
        return f"{subject} should be {probe.form}, not {form(value)}."
    expected = probe.expected["value"]
    if probe.expression != name:
        return f"{subject} gives {shown(value)}, but should give {shown(expected)}."
    return _near_miss(value, expected, probe.tolerance) or (
        f"{shown(value)} is not right. Try the hint on the book's page for this set."
    )


def _near_miss(value: Any, expected: Any, tolerance: float) -> str | None:
    if isinstance(value, list) and isinstance(expected, list):
        if len(value) != len(expected):
            return f"this has {len(value)} items, but should have {len(expected)}."
        if same(sorted(value, key=repr), sorted(expected, key=repr), tolerance):
            return "the right items are here, but in the wrong order."
    if isinstance(value, int | float) and isinstance(expected, float):
        if same(value / 100, expected, tolerance) and 0 < expected <= 1:
            return "this is a percentage. Give a fraction of 1."
        if same(-value, expected, tolerance):
            return "the size is right, but the sign is wrong."
        if same(value, expected, min(5 * tolerance, 0.02 * abs(expected))):
            return "this is close. If your method is right, round only at the end."
    return None
