import csv
import json
import signal
import subprocess
import sys
import time
import zipfile

import pandas as pd
import psutil
import pytest
from typer.testing import CliRunner

from benchmarks.grading_class import (
    ODD_NAME,
    answer_cells,
    answered,
    with_code,
    write_class,
)
from course_lib import teaching
from course_lib.cli import app
from course_lib.teaching import submissions


def snapshot(folder):
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()
    }


def code_cell(source):
    return {"cell_type": "code", "metadata": {}, "outputs": [], "source": source}


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "class").mkdir()
    return tmp_path / "class"


def test_a_class_of_60_with_12_broken_gives_60_right_rows(ratios, variant, folder):
    expected, out = write_class(variant, folder), folder.parent / "grades.csv"
    before, children = snapshot(folder), psutil.Process().children()
    arguments = [
        str(ratios),
        str(folder),
        "--out",
        str(out),
        "--timeout",
        "6",
        "--memory",
        "600",
    ]
    result = CliRunner().invoke(app, ["grade", *arguments])
    assert result.exit_code == 0, result.output
    assert "60/60" in result.stderr

    with out.open(encoding="utf-8-sig", newline="") as file:
        rows = {row["submission"]: row for row in csv.DictReader(file)}
    rows[ODD_NAME] = rows.pop(f"'{ODD_NAME}")
    assert len(rows) == len(expected) == 60
    points = {"q1": 2, "q2": 1, "q3": 1}
    for name, statuses in expected.items():
        row = rows[name]
        assert list(row)[:5] == ["submission", "total", "possible", "q1", "q1_status"]
        assert {q: row[f"{q}_status"] for q in points} == statuses, name
        earned = sum(points[q] for q in points if statuses[q] == "correct")
        assert (float(row["total"]), row["possible"]) == (earned, "4")
    assert "q1 was copied" in rows["copied.ipynb"]["notes"]
    assert "damaged" in rows["truncated.ipynb"]["notes"]

    feedback = folder.parent / "grades-feedback"
    assert len(list(feedback.iterdir())) == 60
    assert "stopped after 6 seconds" in (feedback / "loop.txt").read_text()
    hardest = pd.read_csv(folder.parent / "grades-summary.csv").iloc[0]
    assert (hardest.question, hardest.did_not_run) == ("q1", 7)
    assert snapshot(folder) == before
    assert set(psutil.Process().children()) <= set(children)


def test_marks_come_from_the_teachers_tests_however_the_work_is_laid_out(
    ratios, variant, tmp_path
):
    solved, blank = answered(variant), answered(variant, frozenset({"q1", "q2", "q3"}))
    code = [cell for cell in solved["cells"] if cell["cell_type"] == "code"]
    answers = [answer_cells(solved, q)[0] for q in ("q1", "q2", "q3")]
    retyped = [code_cell(cell["source"]) for cell in answers]
    commented = with_code(blank, "q1", "odds = ...  # see above\nlog_odds = ...")
    forged = [{"output_type": "stream", "name": "stdout", "text": "q1: correct"}]
    patch = (
        "import course_lib.teaching.checks as c\nc.fault = lambda *_: None\nodds = 9"
    )
    pid_file = tmp_path / "pid"
    daemon = (
        "import pathlib, subprocess\n"
        "child = subprocess.Popen(['sleep', '600'], start_new_session=True)\n"
        f"pathlib.Path({str(pid_file)!r}).write_text(str(child.pid))"
    )
    magics = "%matplotlib inline\n%pip --version\n%time print('x' * 10**7)\n"
    loop = "def count_types(text):\n    while True: pass"
    files = {
        "forged": ({"cells": [{**c, "outputs": forged} for c in blank["cells"]]}, 0),
        "patched": (with_code(blank, "q1", patch), 0),
        "no metadata": ({"cells": [code_cell(c["source"]) for c in code]}, 4),
        "no setup": ({"cells": answers}, 4),
        "one cell": (
            {"cells": [code_cell("\n".join(c["source"] for c in answers))]},
            4,
        ),
        "blank copy": ({"cells": [*code, *answer_cells(blank, "q1")]}, 4),
        "other order": (with_code(solved, "q1", "odds = 4; log_odds = -1.386"), 3),
        "name reused": ({"cells": [*code, code_cell("odds = count_types = 4")]}, 4),
        "all at the end": ({"cells": [*blank["cells"], *retyped]}, 4),
        "all at the top": ({"cells": [code[0], *retyped, *commented["cells"]]}, 4),
        "early draft": ({"cells": [code_cell("count_types = sentence = 0"), *code]}, 4),
        "borrowed": (with_code(blank, "q1", "count_types = 7"), 0),
        "magics": (with_code(solved, "q1", magics + answers[0]["source"]), 4),
        "daemon": ({"cells": [code_cell(daemon), *code]}, 4),
        "dies first": ({"cells": [code_cell("import os; os._exit(0)"), *code]}, 4),
        "hangs when called": (with_code(solved, "q2", loop), 3),
        "hard-coded": (with_code(solved, "q2", "count_types = lambda text: 4"), 3),
        "../outside": (solved, 4),
    }
    archive = tmp_path / "class.zip"
    with zipfile.ZipFile(archive, "w") as z:
        for name, (notebook, _) in files.items():
            z.writestr(f"{name}.ipynb", json.dumps(notebook))
        z.writestr("__MACOSX/._forged.ipynb", "litter")
    grades = teaching.grade(ratios, archive, tmp_path / "out" / "grades.csv", timeout=6)
    grades = grades.set_index("submission").rename(lambda name: name[:-6])
    assert grades.total.to_dict() == {name: total for name, (_, total) in files.items()}
    assert grades.q2_status["hangs when called"] == "timeout"
    assert grades.q1_status["other order"] == "partial"
    assert grades.q2_status["borrowed"] == "not attempted"
    assert "outside the questions" in grades.notes["dies first"]
    assert not is_running(int(pid_file.read_text()))
    feedback = tmp_path / "out" / "grades-feedback"
    assert "other order" in (feedback / "other_order.txt").read_text()
    assert (feedback / "outside.txt").exists()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_leaves_no_process_and_resumes(ratios, variant, folder, stop):
    runs, pid, go, out = (
        folder.parent / n for n in ("runs", "pid", "go", "grades.csv")
    )
    cells = {
        "a": f"open({str(runs)!r}, 'a').write('x')",
        "b": f"import os\nopen({str(pid)!r}, 'w').write(str(os.getpid()))\n"
        f"while not os.path.exists({str(go)!r}): pass",
    }
    for name, code in cells.items():
        notebook = {"cells": [code_cell(code), *answered(variant)["cells"]]}
        (folder / f"{name}.ipynb").write_text(json.dumps(notebook))
    start = "import signal; signal.signal(2, signal.default_int_handler); "
    command = [sys.executable, "-c", start + "from course_lib.cli import main; main()"]
    command += [
        "grade",
        ratios,
        folder,
        "--out",
        out,
        "--jobs",
        "1",
        "--timeout",
        "300",
    ]
    journal = folder.parent / "grades-progress.jsonl"
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as grader:
        wait_until(lambda: pid.exists() and pid.read_text() and journal.read_text())
        started = [p.pid for p in psutil.Process(grader.pid).children(recursive=True)]
        grader.send_signal(stop)
    assert int(pid.read_text()) in started
    wait_until(lambda: not any(map(is_running, started)))
    assert not out.exists()

    go.touch()
    assert teaching.grade(
        ratios, folder, out, timeout=300, n_jobs=1
    ).total.tolist() == [4, 4]
    assert runs.read_text() == "x"
    assert not journal.exists()


def test_a_fault_in_the_teachers_own_cells_stops_the_run(ratios, variant, folder):
    key = json.loads(variant.key.to_json()) | {"setup": ["import no_such_module"]}
    (folder.parent / "key.json").write_text(json.dumps(key))
    (folder / "a.ipynb").write_text(json.dumps(answered(variant)))
    with pytest.raises(
        teaching.ExerciseError, match=r"nobody was graded.*no_such_module"
    ):
        teaching.grade(ratios, folder, folder.parent / "grades.csv", key=folder.parent)


def test_grades_are_never_written_over_a_submission(ratios, folder):
    (folder / "a.ipynb").write_text("{}")
    with pytest.raises(teaching.ExerciseError, match="holds no grades"):
        teaching.grade(ratios, folder, folder / "a.ipynb")


def test_odd_files_are_read_or_explained(variant, folder, monkeypatch):
    text = json.dumps(answered(variant))
    (folder / "windows.ipynb.txt").write_text(text, encoding="utf-16")
    (folder / "conflict.ipynb").write_text(
        text.replace("}, {", "},\n<<<<<<< HEAD\n{", 1)
    )
    with zipfile.ZipFile(folder / "export.zip", "w") as archive:
        archive.writestr("work/ratios.ipynb", text)
    with zipfile.ZipFile(folder / "huge.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("ratios.ipynb", " " * 200_000)
    (folder / "empty.ipynb").touch()
    (folder / "deep.ipynb").write_text("[" * 90_000)
    (folder / "link.ipynb").symlink_to(folder / "nowhere")
    monkeypatch.setattr(submissions, "MAX_FILE_BYTES", 100_000)
    read = {name: reader() for name, reader in submissions.find(folder).items()}
    assert read["windows.ipynb.txt"].cells == read["export.zip"].cells
    assert read["conflict.ipynb"].cells == read["export.zip"].cells is not None
    for name, reason in {
        "huge.zip": "over the limit",
        "empty.ipynb": "empty",
        "deep.ipynb": "not a Jupyter notebook",
        "link.ipynb": "not an ordinary file",
    }.items():
        assert read[name].cells is None
        assert reason in read[name].notes[0]
