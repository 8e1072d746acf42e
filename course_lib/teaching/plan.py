"""The order in which a submission's cells are run and its answers are looked at."""

import re
from dataclasses import dataclass, field

from course_lib.teaching.key import Key, Question
from course_lib.teaching.submissions import Cell
from course_lib.teaching.variants import defined_names


@dataclass
class Step:
    """Code to run, or else the expressions to evaluate for one answer."""

    code: str = ""
    answer: str = ""
    expressions: list[str] = field(default_factory=list)
    questions: set[str] = field(default_factory=set)
    teachers: bool = False


def plan(key: Key, cells: list[Cell]) -> tuple[list[Step], list[str]]:
    """The steps, and notes on cells that were copied.

    The teacher's own setup and given cells run whatever became of the student's. An
    answer is looked at straight after its question's last cell, as the student saw it.
    """
    steps = [Step(code, teachers=True) for code in key.setup]
    supplied = [*key.setup, *(code for q in key.questions for code in q.given)]
    blanks = {_bare(code) for q in key.questions for code in q.blanks}
    owners = [{q.name for q in key.questions if _belongs(cell, q)} for cell in cells]
    last = {name: at for at, names in enumerate(owners) for name in names}
    waiting = list(key.questions)
    for at, (cell, names) in enumerate(zip(cells, owners, strict=True)):
        for question in [q for q in waiting if q.name in names]:
            steps += _given(question)
            waiting.remove(question)
        if cell.code in supplied:
            supplied.remove(cell.code)
        # An untouched copy of an answer cell would wipe out the answer above it.
        elif _bare(cell.code) not in blanks:
            steps.append(Step(cell.code, questions=names))
        for question in key.questions:
            if last.get(question.name) == at:
                steps += _looks(question)
    for question in waiting:
        steps += _given(question) + _looks(question)
    copied = [
        question.name
        for question in key.questions
        if sum(c.role == "answer" and c.question == question.name for c in cells)
        > len(question.blanks)
    ]
    return steps, [f"an answer cell of {name} was copied" for name in copied]


def has_answer_cell(question: Question, cells: list[Cell]) -> bool:
    return any(
        (cell.question, cell.role) == (question.name, "answer")
        or _defines(cell, question)
        for cell in cells
    )


def _bare(code: str) -> str:
    return "".join(code.split())


def _defines(cell: Cell, question: Question) -> bool:
    names = {answer.name for answer in question.answers}
    if names.isdisjoint(re.findall(r"\w+", cell.code)):
        return False
    try:
        return not names.isdisjoint(defined_names(cell.code))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True


def _belongs(cell: Cell, question: Question) -> bool:
    return (
        cell.question == question.name
        or cell.code in question.given
        or f'grader.check("{question.name}")' in cell.code
        or _defines(cell, question)
    )


def _given(question: Question) -> list[Step]:
    return [Step(c, questions={question.name}, teachers=True) for c in question.given]


def _looks(question: Question) -> list[Step]:
    return [
        Step("", a.name, [probe.expression for probe in a.probes], {question.name})
        for a in question.answers
    ]
