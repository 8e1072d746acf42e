"""Every exercise marks its solution, its blank and its typical mistakes rightly."""

import contextlib
import copy
import io
import re

import pytest

from bookkit.exercises import Sheet, book_variant
from bookkit.pages import BOOK
from course_lib.teaching.checks import run_checks, unseal
from course_lib.teaching.source import read_set
from course_lib.teaching.variants import hint_of, make_variant

SOURCES = sorted(BOOK.glob("exercises/*.md"))
each_set = pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.stem)


def run(blocks, namespace):
    with contextlib.redirect_stdout(io.StringIO()):
        for block in blocks:
            exec(block.text, namespace)
    return namespace


def faults(question, namespace):
    return set(run_checks(question, namespace).values())


def check_marking(variant):
    """Each exercise starts from the opening cells alone, as the notebook promises."""
    opening = run([b for b in variant.source.opening if b.role == "setup"], {})
    for exercise, question in zip(
        variant.source.exercises, variant.key.questions, strict=True
    ):
        names = run(exercise.having("given", "answer"), dict(opening))
        assert faults(question, names) == {"not attempted"}, question.title
        run(exercise.having("solution", "chosen"), names)
        assert faults(question, names) == {None}, question.title
        caught = 0
        for mistake in exercise.having("mistake"):
            wrong = run([mistake], dict(names))
            assert hint_of(mistake) in faults(question, wrong), question.title
            caught += 1
        for choice in (answer for answer in question.answers if answer.letters):
            for hint, letter in choice.probes[0].mistakes.items():
                assert hint in faults(question, {**names, choice.name: letter["value"]})
                caught += 1
        assert caught, f"{question.title} has no typical mistake"


def comparable(notebook):
    """Without outputs, and with the checks unpacked: builds of zlib pack differently."""
    cells = []
    for cell in copy.deepcopy(notebook.cells):
        if cell.metadata.course_lib.role == "checker":
            cell.source = unseal(cell.source.split('"""')[1])
        cells.append((cell.cell_type, cell.source, cell.metadata))
    return cells


@each_set
def test_marking_notebooks_and_a_seeded_variant(path):
    # One test, so that one process runs the solutions once for all three.
    book = book_variant(path)
    check_marking(book)

    for sheet in (Sheet(path, solved=False), Sheet(path, solved=True)):
        stale = f"{sheet.name} is stale. Run `make notebooks`."
        assert comparable(sheet.committed_notebook()) == comparable(sheet.source), stale

    assert make_variant(read_set(path), seed=2027).unchanged == []


@each_set
def test_a_set_has_six_exercises_of_mixed_kind_and_difficulty(path):
    exercises = read_set(path).exercises
    assert len(exercises) >= 6
    assert len({exercise.kind for exercise in exercises}) >= 4
    assert {exercise.difficulty for exercise in exercises} == {1, 2, 3}
    for exercise in exercises:
        for part in ("hint", "explanation"):
            assert "".join(block.text for block in exercise.having(part)).strip()


@each_set
def test_the_blank_notebook_has_no_solution_and_the_solved_one_passes(path):
    blank, solved = (Sheet(path, s).committed_notebook().cells for s in (False, True))
    roles = {cell.metadata.course_lib.role for cell in blank}
    assert not roles & {
        "hint",
        "explanation",
        "solution",
        "chosen",
        "reasons",
        "mistake",
    }
    for cells, verdict in [(blank, "not attempted"), (solved, "correct")]:
        for cell in cells:
            if cell.metadata.course_lib.role == "check":
                assert re.fullmatch(rf"q\d+: {verdict}\n", cell.outputs[0].text)
