"""The two notebooks of a variant: one to fill in, and one with the solutions."""

from collections.abc import Iterator
from typing import Any

from course_lib.teaching.checks import seal
from course_lib.teaching.key import Key, Question
from course_lib.teaching.source import Exercise
from course_lib.teaching.variants import Variant

_PROSE = ("title", "heading", "prose", "hint", "explanation", "reasons")
_HOW = (
    "Run the cells in order, and replace each `...` with your answer; add cells if you need "
    "them. The `grader.check` cell under an exercise tells you how you did. Give numbers to "
    "three decimal places or more, unless the exercise says otherwise. Each exercise needs "
    "only the opening cells and its own."
)

Notebook = dict[str, Any]
# A cell's role, its text, and the question that it belongs to.
Cell = tuple[str, str, str]


def handout_notebook(variant: Variant, *, practice: bool) -> Notebook:
    """For students. Unless it is for `practice`, its checks do not know the answers."""
    return _notebook(variant, variant.key.for_student(practice), solved=False)


def solution_notebook(variant: Variant) -> Notebook:
    return _notebook(variant, variant.key.for_student(practice=True), solved=True)


def _exercise_cells(
    exercise: Exercise, question: Question, solved: bool
) -> Iterator[tuple[str, str]]:
    stars = "★" * exercise.difficulty + "☆" * (3 - exercise.difficulty)
    marks = f"{question.points} mark{'s' * (question.points > 1)}"
    yield (
        "heading",
        (
            f"## {question.name[1:]}. {exercise.title}\n\n"
            f"*{exercise.kind.capitalize()}* · {stars} · {marks}"
        ),
    )
    parts: list[tuple[str, ...]] = [("prose", "given", "answer")]
    if solved:
        parts += [("hint",), ("explanation", "solution"), ("chosen", "reasons")]
    for roles in parts:
        for block in exercise.having(*roles):
            if not block.text.strip():
                continue
            if solved and block.role == "answer":
                yield "blank", f"```python\n{block.text}\n```"
            else:
                yield block.role, block.text.strip()
    yield "check", f'grader.check("{question.name}")'


def _notebook(variant: Variant, checks: Key, solved: bool) -> Notebook:
    source = variant.source
    title = f"{source.title}, with solutions" if solved else source.title
    cells: list[Cell] = [("title", f"# {title}", "")]
    cells += [(block.role, block.text.strip(), "") for block in source.opening]
    checker = (
        "# Run this cell as it is: it holds the checks.\n"
        "from course_lib.teaching import Checker\n\n"
        f'grader = Checker("""\n{seal(checks)}\n""")'
    )
    cells += [("checker", checker, "")]
    if not solved:
        cells += [("prose", _HOW, "")]
    for exercise, question in zip(source.exercises, variant.key.questions, strict=True):
        found = _exercise_cells(exercise, question, solved)
        cells += [(role, text, question.name) for role, text in found]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    return {
        "cells": [_cell(number, *cell) for number, cell in enumerate(cells, start=1)],
        "metadata": {
            "course_lib": {"set": variant.key.name, "variant": variant.key.variant},
            "kernelspec": kernel,
            "language_info": {"name": "python", "pygments_lexer": "ipython3"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }


def _cell(number: int, role: str, text: str, question: str) -> dict[str, Any]:
    metadata: dict[str, Any] = {"course_lib": {"question": question, "role": role}}
    if role == "checker":
        metadata["jupyter"] = {"source_hidden": True}
    cell = {"id": f"cell-{number}", "metadata": metadata, "source": text}
    if role in (*_PROSE, "blank"):
        text = f"**Hint.** {text}" if role == "hint" else text
        return {"cell_type": "markdown", **cell, "source": text}
    return {"cell_type": "code", "execution_count": None, "outputs": [], **cell}
