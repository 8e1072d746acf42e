from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from course_lib.teaching import Checker, ExerciseError
from course_lib.teaching.checks import run_checks, seal
from course_lib.teaching.source import read_set
from course_lib.teaching.values import observe, same
from course_lib.teaching.variants import make_variant


def plain(value):
    return observe("x", "x", {"x": value})["value"]


@pytest.mark.parametrize(
    ("got", "expected", "agrees"),
    [
        (Fraction(1, 3), 0.3333, True),
        (np.array([0.25]), 0.25, True),
        (0.252, 0.25, False),
        (float("nan"), 0.25, False),
        ("0.25", 0.25, False),
        (pd.Series([1, 2], ["b", "a"]), {"a": 2, "b": 1}, True),
        (pd.Series([1, 2], ["b", "a"]), [1, 2], True),
        ({"a": 1, "b": 2}, {"a": 2, "b": 1}, False),
        (("b", "a"), {"a", "b"}, True),
        (["b", "a"], ["a", "b"], False),
        ([1, 2, 3], [1, 2], False),
        (sparse.csr_array([[0, 2]]), [[0, 2]], True),
    ],
)
def test_answers_are_compared_by_what_they_mean(got, expected, agrees):
    assert same(plain(got), plain(expected), 0.001) is agrees


class EqualsAnything:
    def __eq__(self, other):
        return True


@pytest.mark.parametrize(
    ("odds", "message"),
    [
        (0.25, None),
        (..., "not attempted"),
        (4, "These are the odds of the other order."),
        (25, "percentage"),
        (-0.25, "sign is wrong"),
        (0.253, "round only at the end"),
        (0.7, "0.7 is not right"),
        ("1/4", "should be a number, not a string"),
        (EqualsAnything(), "cannot be compared"),
        (iter(int, 1), "at most 20,000"),
    ],
)
def test_a_wrong_value_is_diagnosed_without_giving_the_answer(variant, odds, message):
    found = run_checks(variant.key.questions[0], {"odds": odds})["odds"]
    assert found is None if message is None else message in found
    assert "0.25 " not in (found or "")


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda text: len(text.split()), "This counts tokens."),
        (lambda text: 4, "count_types('The the') gives 4, but should give 1."),
        (lambda text: None, "Is a return missing?"),
        (lambda text: 1 / 0, "raised ZeroDivisionError"),
    ],
)
def test_a_wrong_function_is_diagnosed(variant, function, message):
    names = {"sentence": "the cat saw the dog", "count_types": function}
    assert message in run_checks(variant.key.questions[1], names)["count_types"]


def test_the_checker_reads_the_callers_variables(variant, capsys):
    grader = Checker(seal(variant.key.for_student(practice=True)))
    exec("odds = 4; log_odds = -1.386; grader.check('q1')", {"grader": grader})
    assert capsys.readouterr().out == (
        "q1: not there yet\n"
        "  ✗ odds: These are the odds of the other order.\n"
        "  ✓ log_odds: correct\n"
    )
    with pytest.raises(ExerciseError, match="no question 'q9'"):
        grader.check("q9")
    with pytest.raises(ExerciseError, match="has been changed"):
        Checker("abcd")


def test_a_graded_handout_hints_but_cannot_confirm(variant):
    key = variant.key.for_student(practice=False)
    assert not any(s in key.to_json() for s in ("0.25", "1.386", "The the", "infinite"))
    odds, _, even = key.questions
    assert "other order" in run_checks(odds, {"odds": 4})["odds"]
    assert run_checks(odds, {"odds": 0.7})["odds"] is None
    assert {run_checks(even, {"even": letter})["even"] for letter in "abC"} == {None}
    assert "one of the letters" in run_checks(even, {"even": "half"})["even"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[by hand, 2]", "[easy]", "line 7: an exercise starts as in"),
        ("python check", "python chek", "Did you mean 'check'"),
        ("- [ ] Nought", "- [x] Nought", "one marked"),
        ("<<second>> second", "<<third>> second", "<<third>> raised NameError"),
        ("odds = <<second>> / <<first>>", "odds = odds", "this mistake passes"),
        ("odds = ...\n", "odds = 0\n", "leaving it as"),
        ('expect("odds")', 'expect("ods")', "does not define ods"),
        ("choice even", "choice odds", "odds is taken by q1"),
        ("import math\n```", "import math", "line 3: this block is not closed"),
    ],
)
def test_a_faulty_source_is_refused_with_its_line(ratios, tmp_path, old, new, message):
    path = tmp_path / "faulty.md"
    path.write_text(ratios.read_text().replace(old, new, 1))
    with pytest.raises(ExerciseError, match=message):
        make_variant(read_set(path))


def test_a_source_saved_on_windows_gives_the_same_key(ratios, variant, tmp_path):
    path = tmp_path / "ratios.md"
    path.write_text(ratios.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert make_variant(read_set(path)).key == variant.key


@pytest.mark.parametrize("seed", range(8))
def test_the_printed_answers_fail_in_a_seeded_variant(ratios, variant, seed):
    printed = {}
    for exercise in variant.source.exercises:
        for block in exercise.having("solution", "chosen"):
            exec(f"import math\n{block.text}", printed)
    seeded = make_variant(read_set(ratios), seed).key
    assert seeded == make_variant(read_set(ratios), seed).key
    for question in seeded.questions[::2]:
        assert None not in run_checks(question, printed).values()
