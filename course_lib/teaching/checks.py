"""A key's questions as otter-grader test files, and the checker in a student's notebook."""

import base64
import inspect
import json
import textwrap
import warnings
import zlib
from dataclasses import asdict
from types import ModuleType
from typing import Any

from course_lib._wording import suggestion
from course_lib.teaching.judging import NOT_ATTEMPTED, fault
from course_lib.teaching.key import Answer, Key, Question, answer_from, key_from_json
from course_lib.teaching.source import ExerciseError
from course_lib.teaching.values import Observation, observe

_TEST_FILE = """\
from otter.test_files import test_case

from course_lib.teaching import verify

OK_FORMAT = False
name = {name!r}
"""
# The record has a line to itself, because otter quotes the line that fails.
_TEST_CASE = """

@test_case(name={name!r}, points={points!r}, hidden={hidden!r})
def test_{number}(env):
    answer = {record!r}
    verify(answer, env)
"""


class Observed(dict[str, Observation]):
    """What each expression gave in another process, in place of that process's globals."""


def verify(answer: str, namespace: dict[str, Any]) -> None:
    """Raise AssertionError, with a hint, unless the answer in `namespace` is right.

    This is what the otter-grader tests of an assignment call.
    """
    wanted = answer_from(json.loads(answer))

    def look(expression: str) -> Observation:
        if isinstance(namespace, Observed):
            return namespace.get(expression, {"blank": True})
        return observe(wanted.name, expression, namespace)

    if message := fault(wanted, look):
        raise AssertionError(message)


def otter_file(question: Question, public: list[Answer] | None = None) -> str:
    """The source of a test file. Checks in `public` are visible, and carry no marks."""
    share = question.points / len(question.answers)
    cases = [(answer, 0.0, False) for answer in public or []]
    cases += [(answer, share, public is not None) for answer in question.answers]
    return _TEST_FILE.format(name=question.name) + "".join(
        _TEST_CASE.format(
            number=number,
            name=answer.name,
            points=points,
            hidden=hidden,
            record=json.dumps(asdict(answer)),
        )
        for number, (answer, points, hidden) in enumerate(cases, start=1)
    )


def otter_tests() -> ModuleType:
    try:
        with warnings.catch_warnings():
            # A widget library that otter imports uses deprecated calls.
            warnings.simplefilter("ignore", DeprecationWarning)
            from otter import test_files
    except ModuleNotFoundError:
        raise ExerciseError(
            "Exercises need otter-grader. In the course's folder, run: "
            'pip install ".[teaching]"'
        ) from None
    return test_files


def run_checks(question: Question, namespace: dict[str, Any]) -> dict[str, str | None]:
    """Each answer's name, and what is wrong with it or else None."""
    tests = otter_tests().ExceptionTestFile.from_string(otter_file(question))
    tests.run(namespace)
    return {
        result.test_case.name: None
        if result.passed
        else result.message.partition("AssertionError: ")[2] or "this cannot be read."
        for result in tests.test_case_results
    }


def seal(key: Key) -> str:
    """The key as lines of letters, so that nobody reads an answer by accident."""
    packed = base64.b64encode(zlib.compress(key.to_json().encode(), 9)).decode()
    return "\n".join(textwrap.wrap(packed, 88))


def unseal(text: str) -> Key:
    try:
        content = zlib.decompress(base64.b64decode(text))
    except (ValueError, zlib.error):
        raise ExerciseError(
            "The cell that holds the checks has been changed. Copy it again from a fresh "
            "copy of this notebook."
        ) from None
    return key_from_json(content, "The cell that holds the checks")


class Checker:
    """The `grader` of an exercise notebook, made from the checks sealed in its first cell."""

    def __init__(self, checks: str) -> None:
        self._key = unseal(checks)

    def check(self, question: str) -> None:
        """Say which answers to a question, such as "q1", are right, and why not."""
        questions = {q.name: q for q in self._key.questions}
        if question not in questions:
            problem = f"There is no question {question!r}."
            raise ExerciseError(f"{problem} {suggestion(question, questions)}")
        faults = run_checks(questions[question], inspect.stack(0)[1].frame.f_globals)
        if set(faults.values()) == {NOT_ATTEMPTED}:
            print(f"{question}: {NOT_ATTEMPTED}")
            return
        passed = "nothing wrong so far" if self._key.withheld else "correct"
        print(f"{question}: {'not there yet' if any(faults.values()) else passed}")
        if any(faults.values()):
            for name, message in faults.items():
                line = f"{'✗' if message else '✓'} {name}: {message or passed}"
                print(
                    textwrap.fill(
                        line, 88, initial_indent="  ", subsequent_indent="    "
                    )
                )
        elif self._key.withheld:
            print("  It is marked by further checks after you hand it in.")
