"""The marking key: what a right answer gives, and what each typical mistake gives.

A key holds values and no solution code. Handed-out keys must open in every later
version, so a change to these classes needs a new `FORMAT` and a migration.
"""

import hashlib
import json
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from course_lib.teaching.source import ExerciseError
from course_lib.teaching.values import Observation

FORMAT = 1


@dataclass(frozen=True)
class Probe:
    """An expression to evaluate after the student's code, such as a call."""

    expression: str
    form: str
    expected: Observation | None
    tolerance: float
    hidden: bool
    # Each typical mistake's hint, and what it makes the expression give.
    mistakes: dict[str, Observation] = field(default_factory=dict)


@dataclass(frozen=True)
class Answer:
    """One variable or function that the student defines. It is right or wrong whole."""

    name: str
    probes: list[Probe]
    letters: str = ""  # those of the options, if it is a choice

    def for_student(self, practice: bool) -> "Answer":
        """Without the hidden probes and, unless for practice, without the answer."""
        probes = []
        for probe in self.probes:
            if practice:
                probes.append(probe)
            elif probe.expression == self.name or self.letters:
                # A choice could be found by ruling out its mistakes.
                mistakes = {} if self.letters or probe.hidden else probe.mistakes
                probes.append(replace(probe, expected=None, mistakes=mistakes))
            elif not probe.hidden:
                probes.append(probe)
        return replace(self, probes=probes)


@dataclass(frozen=True)
class Question:
    name: str
    title: str
    points: int
    answers: list[Answer]
    given: list[str] = field(default_factory=list)
    blanks: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Key:
    name: str
    setup: list[str]
    questions: list[Question]
    withheld: bool = False  # whether some checks were kept from the student

    @property
    def variant(self) -> str:
        """Tells variants apart, without giving away the seed that made them."""
        content = json.dumps([asdict(question) for question in self.questions])
        return hashlib.sha256(content.encode()).hexdigest()[:10]

    def for_student(self, practice: bool) -> "Key":
        questions = [
            Question(
                q.name, q.title, q.points, [a.for_student(practice) for a in q.answers]
            )
            for q in self.questions
        ]
        return Key(self.name, [], questions, withheld=not practice)

    def to_json(self, indent: int | None = None) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=indent)


def answer_from(record: dict[str, Any]) -> Answer:
    return Answer(**{**record, "probes": [Probe(**p) for p in record["probes"]]})


def key_from_json(text: str | bytes, origin: str) -> Key:
    try:
        record = json.loads(text)
        if (version := record.pop("format")) > FORMAT:
            raise ExerciseError(
                f"{origin} has format {version}, but this course-lib reads only up to "
                f"{FORMAT}. Upgrade course-lib."
            )
        questions = [
            Question(**{**q, "answers": list(map(answer_from, q["answers"]))})
            for q in record["questions"]
        ]
        return Key(**{**record, "questions": questions})
    except ExerciseError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError):
        raise ExerciseError(f"{origin} is damaged, or is not a marking key.") from None
