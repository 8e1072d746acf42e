"""A made-up class of 60 for any exercise set, with the marks that each file should get."""

import copy
import json
import random
from pathlib import Path

from course_lib.teaching.notebooks import Notebook, handout_notebook
from course_lib.teaching.variants import Variant

# What stands in for the first question's answer, and the status that it should get.
BROKEN_CODE = {
    "loop": ("while True:\n    pass", "timeout"),
    "stubborn loop": (
        "while True:\n    try:\n        while True: pass\n    except:\n        pass",
        "timeout",
    ),
    "exit": ("exit()", "exit"),
    "input": ("name = input('Your name? ')", "input"),
    "dead kernel": (
        "import os, signal\nos.kill(os.getpid(), signal.SIGKILL)",
        "crashed",
    ),
    "syntax": ("def broken(:", "syntax error"),
    "memory": (
        "hoard = []\nwhile True:\n    hoard.append(b'x' * 50_000_000)",
        "memory",
    ),
}
ODD_NAME = "=SUM(A1) 陳 o'brien; $(x).ipynb"


def answer_cells(notebook: Notebook, question: str) -> list[Notebook]:
    label = {"question": question, "role": "answer"}
    return [c for c in notebook["cells"] if c["metadata"].get("course_lib") == label]


def answered(variant: Variant, skipped: frozenset[str] = frozenset()) -> Notebook:
    """The handout, with the solution typed into all but the `skipped` questions."""
    notebook = handout_notebook(variant, practice=False)
    for exercise, question in zip(
        variant.source.exercises, variant.key.questions, strict=True
    ):
        if question.name not in skipped:
            code = [block.text for block in exercise.having("solution", "chosen")]
            answer_cells(notebook, question.name)[-1]["source"] = "\n".join(code)
    return notebook


def with_code(notebook: Notebook, question: str, code: str) -> Notebook:
    notebook = copy.deepcopy(notebook)
    answer_cells(notebook, question)[-1]["source"] = code
    return notebook


def write_class(variant: Variant, folder: Path) -> dict[str, dict[str, str]]:
    """Write 48 sound files and 12 broken ones. Returns each question's right status."""
    names = [question.name for question in variant.key.questions]
    expected = {}

    def hand_in(name: str, content: Notebook | str, **statuses: str) -> None:
        text = content if isinstance(content, str) else json.dumps(content, indent=1)
        (folder / name).write_text(text, encoding="utf-8")
        expected[name] = {**dict.fromkeys(names, "correct"), **statuses}

    rng = random.Random(0)
    for number in range(48):
        skipped = frozenset(name for name in names if rng.random() < 0.2)
        notebook = answered(variant, skipped)
        hand_in(
            f"student{number:02}.ipynb",
            notebook,
            **dict.fromkeys(skipped, "not attempted"),
        )

    solved = answered(variant)
    for name, (code, status) in BROKEN_CODE.items():
        hand_in(f"{name}.ipynb", with_code(solved, "q1", code), q1=status)
    cells, mine = solved["cells"], answer_cells(solved, "q1")
    at = cells.index(mine[-1])
    hand_in("copied.ipynb", {**solved, "cells": [*cells[: at + 1], *cells[at:]]})
    kept = [cell for cell in cells if cell not in mine]
    hand_in("deleted.ipynb", {**solved, "cells": kept}, q1="missing")
    text = json.dumps(solved, indent=1)
    cut = text.index(f'"{answer_cells(solved, names[-1])[0]["id"]}"')
    hand_in("truncated.ipynb", text[:cut], **{names[-1]: "missing"})
    hand_in("essay.pdf", "%PDF-1.7", **dict.fromkeys(names, "unreadable"))
    hand_in(ODD_NAME, solved)
    return expected
