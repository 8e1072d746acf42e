"""Exercises that mark themselves: handing them out, checking them, and grading a class."""

from course_lib.teaching.checks import Checker, verify
from course_lib.teaching.source import ExerciseError, exercise_sets

__all__ = ["Checker", "ExerciseError", "exercise_sets", "verify"]
