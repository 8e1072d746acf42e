"""Exercises that mark themselves: handing them out, checking them, and grading a class.

This needs otter-grader, which ``pip install ".[teaching]"`` adds.
"""

from course_lib.teaching.assignment import VariantWarning, assign
from course_lib.teaching.checks import Checker, verify
from course_lib.teaching.grading import grade
from course_lib.teaching.source import ExerciseError, exercise_sets

__all__ = [
    "Checker",
    "ExerciseError",
    "VariantWarning",
    "assign",
    "exercise_sets",
    "grade",
    "verify",
]
