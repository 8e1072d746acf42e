"""The package alone: in a bare venv outside the checkout, with no R and no book tools."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.workbench.conftest import made_up

ROOT = Path(__file__).resolve().parents[2]


def run(*command, cwd, **more):
    environment = {
        k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "R_HOME")
    }
    done = subprocess.run(
        command, cwd=cwd, env=environment | more, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder, cwd=folder)
    return folder / "bin"


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_commands_run_and_the_data_is_found(venv, origin, tmp_path):
    if origin == "wheel":
        run(venv / "pip", "wheel", "--no-deps", ROOT, cwd=tmp_path)
        (package,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this copy is not a git repository")
    run(venv / "pip", "uninstall", "--yes", "course-lib", cwd=tmp_path)
    run(venv / "pip", "install", "--no-compile", package, cwd=tmp_path)

    def bare(program, *arguments):
        return run(venv / program, *arguments, cwd=tmp_path, PATH=str(venv))

    home = Path(
        bare("python", "-c", "import course_lib as c; print(c.__path__[0])").strip()
    )
    assert venv.parent in home.parents
    for shipped in ("py.typed", "exercises/naive_bayes.md"):
        assert (home / shipped).exists()
    assert "movie_reviews" in bare("course-lib", "data", "list")
    counts = home / "data" / "clause_order_counts.csv"
    assert "15.23" in bare(
        "course-lib", "odds", counts, "ORDER ~ SUBORDTYPE", "--weights", "count"
    )

    made_up(200).to_excel(tmp_path / "data.xlsx", index=False)
    bare("course-lib", "compare", "data.xlsx", "--out", "results")
    assert (
        json.loads((tmp_path / "results/results.json").read_text())["holdout"][
            "accuracy"
        ]
        > 0.9
    )
    (tmp_path / "new.txt").write_text("more rain\na late goal\n")
    bare("course-lib", "predict", "results/model.zip", "new.txt", "--out", "new.csv")
    rows = (tmp_path / "new.csv").read_text().splitlines()[1:]
    assert [row.split(",")[1] for row in rows] == ["weather", "sport"]
