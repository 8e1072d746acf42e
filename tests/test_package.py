import ast
import subprocess
import sys
from pathlib import Path

import pytest

import course_lib
from course_lib import lesson

HEAVY = "{'numpy', 'pandas', 'scipy', 'sklearn', 'matplotlib', 'nltk', 'rpy2'}"


def modules_loaded_by(code, among):
    report = f"import sys; print(sorted({among} & set(sys.modules)))"
    command = [sys.executable, "-c", f"{code}; {report}"]
    return subprocess.check_output(command, text=True).splitlines()[-1]


def test_import_and_help_load_no_heavy_library():
    code = "from course_lib.cli import app; app(['--help'], standalone_mode=False)"
    assert modules_loaded_by(code, HEAVY) == "[]"


def test_a_logit_fit_needs_no_r():
    code = (
        "import course_lib as c; d = c.datasets.clause_order_counts(expand=True); "
        "print(c.odds.fit_logit('ORDER ~ SUBORDTYPE', d))"
    )
    assert modules_loaded_by(code, "{'rpy2'}") == "[]"


def test_unknown_attribute_is_an_attribute_error():
    assert not hasattr(course_lib, "nothing")


def test_a_quoted_number_keeps_its_commas_and_zeros_when_read_back(monkeypatch):
    records = []
    monkeypatch.setattr(
        "IPython.display.display", lambda data, **_: records.append(data)
    )
    lesson.quote(",.2f", thousands=8127, tenths=0.4)
    read_back = [ast.literal_eval(*record.values()) for record in records]
    assert read_back == ["8,127.00", "0.40"]


def test_a_false_claim_warns_and_a_true_one_does_not():
    lesson.claim("all is well", True)
    with pytest.warns(UserWarning, match="says that A beats B"):
        lesson.claim("A beats B", False)


def test_the_citation_names_this_version():
    citation = Path(__file__).parents[1] / "CITATION.cff"
    assert f"\nversion: {course_lib.__version__}\n" in citation.read_text()
