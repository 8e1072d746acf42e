import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from typer.testing import CliRunner

from benchmarks.grading_class import answered, with_code
from course_lib import teaching
from course_lib.cli import app
from course_lib.teaching.assignment import read_key
from course_lib.teaching.source import read_set
from course_lib.teaching.variants import make_variant

FORMAT_1 = Path(__file__).with_name("format_1")


def test_the_handout_is_apart_from_the_key_and_gives_nothing_away(ratios, tmp_path):
    arguments = ["assign", str(ratios), "--out", str(tmp_path), "--seed", "918273"]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    (handout,) = (tmp_path / "handout").iterdir()
    nbformat.validate(nbformat.read(handout, as_version=4))
    for secret in ("918273", "math.log", "lower()", "One to one", "pick("):
        assert secret not in handout.read_text()
    assert "hidden=True" in (tmp_path / "key/tests/q2.py").read_text()
    assert "math.log" in (tmp_path / "key/solutions.ipynb").read_text()


def test_a_key_that_was_handed_out_is_not_replaced(ratios, tmp_path):
    teaching.assign(ratios, tmp_path, seed=1)
    teaching.assign(ratios, tmp_path, seed=1)
    with pytest.raises(teaching.ExerciseError, match="another assignment"):
        teaching.assign(ratios, tmp_path)


def test_a_seed_that_changes_nothing_is_pointed_out(ratios, tmp_path):
    fixed = tmp_path / "fixed.md"
    fixed.write_text(ratios.read_text().replace("pick(", "max("))
    with pytest.warns(teaching.VariantWarning, match="odds, log_odds"):
        teaching.assign(fixed, tmp_path / "out", seed=1)


def test_an_unknown_set_is_one_message(tmp_path):
    result = CliRunner().invoke(
        app, ["assign", "naive_base", "--out", str(tmp_path / "x")]
    )
    assert result.exit_code == 1
    assert "Did you mean 'naive_bayes'?" in result.stderr
    assert not list(tmp_path.iterdir())


def test_otter_runs_the_gradescope_bundle(ratios, tmp_path):
    teaching.assign(ratios, tmp_path, seed=5)
    solved = answered(make_variant(read_set(ratios), 5))
    notebook = with_code(solved, "q2", "count_types = lambda text: 4")
    (tmp_path / "work.ipynb").write_text(json.dumps(notebook))
    command = [
        sys.executable,
        "-m",
        "otter",
        "run",
        "-a",
        "key/gradescope.zip",
        "work.ipynb",
    ]
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    subprocess.run(
        command, cwd=tmp_path, env=environment, check=True, capture_output=True
    )
    public, *tests = json.loads((tmp_path / "results.json").read_text())["tests"]
    assert public["status"] == "passed"  # the hard-coded 4 fails only the hidden test
    assert [(t["score"], t["max_score"]) for t in tests] == [(2, 2), (0, 1), (1, 1)]
    with zipfile.ZipFile(tmp_path / "key/gradescope.zip") as bundle:
        assert "files/course_lib/data/corpora.toml" in bundle.namelist()
        assert b"scikit-learn" in bundle.read("environment.yml")


def test_an_assignment_of_format_1_still_checks_and_grades(tmp_path, capsys):
    names = {}
    for cell in nbformat.read(FORMAT_1 / "answered.json", as_version=4).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    assert capsys.readouterr().out.count("nothing wrong so far") == 3
    shutil.copy(FORMAT_1 / "answered.json", tmp_path / "work.ipynb")
    grades = teaching.grade("ratios", tmp_path, tmp_path / "grades.csv", key=FORMAT_1)
    assert grades[["total", "possible", "notes"]].to_numpy().tolist() == [[4, 4, ""]]


@pytest.mark.parametrize(
    ("text", "message"),
    [('{"format": 99}', "Upgrade"), ("[1", "damaged"), ("{}", "damaged")],
)
def test_a_key_that_cannot_be_read_says_why(tmp_path, text, message):
    (tmp_path / "key.json").write_text(text)
    with pytest.raises(teaching.ExerciseError, match=message):
        read_key(tmp_path)


def test_the_set_in_the_teachers_guide_works(tmp_path):
    guide = Path(__file__).parents[2] / "book" / "guides" / "teachers.md"
    (tmp_path / "week6.md").write_text(guide.read_text().split("````")[1][5:])
    teaching.assign(tmp_path / "week6.md", tmp_path / "week6", seed=1)
    (question,) = read_key(tmp_path / "week6").questions
    assert [answer.name for answer in question.answers] == ["log_odds", "sign"]
