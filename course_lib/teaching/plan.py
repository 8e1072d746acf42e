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


def plan(key: Key, cells: list[Cell]) -> tuple[list[Step], list[str]]:
    """The steps, and notes on cells that were copied or changed.

    The teacher's own setup and given cells run even if the student's are gone. An answer
    is looked at where its question ends, as the student saw it, so that reusing its name
    later does no harm.
    """
    steps, notes = [Step(code) for code in key.setup], []
    supplied = list(key.setup)
    blanks = {_bare(code) for q in key.questions for code in q.blanks}
    owned = {q.name: _cells_of(q, cells) for q in key.questions}
    waiting, typed = list(key.questions), set[str]()
    for at, cell in enumerate(cells):
        mine = [q for q in key.questions if at in owned[q.name]]
        names = {question.name for question in mine}
        just_given = []
        for question in (q for q in mine if q in waiting):
            steps += _given(question)
            just_given += question.given
            waiting.remove(question)
        if cell.code in supplied:
            supplied.remove(cell.code)
        elif cell.code in just_given:
            pass
        elif _bare(cell.code) not in blanks:
            steps.append(Step(cell.code, questions=names))
            typed |= set().union(*(_answers_in(cell, q) for q in mine))
            notes += [
                f"the given cell of {q.name} was changed"
                for q in mine
                if _is_given(cell, q) and cell.code not in q.given
            ]
        # An untouched answer cell must not wipe out an answer that was typed above it.
        elif typed.isdisjoint(re.findall(r"\w+", cell.code)):
            steps.append(Step(cell.code, questions=names))
        for question in (q for q in mine if at == owned[q.name][-1]):
            steps += _looks(question)
    for question in key.questions:
        # A second look, which counts only for answers that were still blank at the first.
        later = cells[owned[question.name][-1] + 1 :] if owned[question.name] else []
        if question in waiting:
            steps += _given(question) + _looks(question)
        elif any(_defines(cell, question) and not cell.question for cell in later):
            steps += _looks(question)
        copies = sum((c.question, c.role) == (question.name, "answer") for c in cells)
        if copies > len(question.blanks):
            notes.append(f"an answer cell of {question.name} was copied")
    return steps, notes


def _cells_of(question: Question, cells: list[Cell]) -> list[int]:
    """Those that the handout gave it, and any before its end that define its answers."""
    original = [
        at
        for at, cell in enumerate(cells)
        if cell.question == question.name
        or _is_given(cell, question)
        or _is_check(cell, question)
    ]
    ended = any(
        _is_check(cells[at], question) or cells[at].role == "answer" for at in original
    )
    added = [
        at
        for at, cell in enumerate(cells[: original[-1] if ended else None])
        if _defines(cell, question) and not (cell.question and ended)
    ]
    return sorted({*original, *added})


def has_answer_cell(question: Question, cells: list[Cell]) -> bool:
    return any(
        (cell.question, cell.role) == (question.name, "answer")
        or _defines(cell, question)
        for cell in cells
    )


def _bare(code: str) -> str:
    """Without comments and spacing."""
    return "".join(re.sub(r"#.*", "", code).split())


def _answers_in(cell: Cell, question: Question) -> set[str]:
    names = {a.name for a in question.answers} & set(re.findall(r"\w+", cell.code))
    try:
        return names and names & defined_names(cell.code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return names


def _defines(cell: Cell, question: Question) -> bool:
    return bool(_answers_in(cell, question))


def _is_check(cell: Cell, question: Question) -> bool:
    return f'grader.check("{question.name}")' in cell.code


def _is_given(cell: Cell, question: Question) -> bool:
    """Whether it is the question's given cell, perhaps with another variant's numbers."""
    shapes = [re.sub(r"\d+", "0", code) for code in (cell.code, *question.given)]
    return shapes[0] in shapes[1:]


def _given(question: Question) -> list[Step]:
    return [Step(c, questions={question.name}) for c in question.given]


def _looks(question: Question) -> list[Step]:
    return [
        Step("", a.name, [probe.expression for probe in a.probes], {question.name})
        for a in question.answers
    ]
