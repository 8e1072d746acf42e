"""What Binder and the workflows rely on, as far as it can be tried without them."""

import os
import subprocess
import sys
from types import SimpleNamespace

import loosen_pins
import pytest
import yaml
from sphinx.errors import ConfigError

from bookkit.launch import add_buttons, binder_address, repository, web_address
from bookkit.pages import ROOT

REAL_WORK = """
from course_lib import datasets, models
from course_lib.text import BagOfWords, TfIdf
data = datasets.load("sentence_polarity")[::20]
present = BagOfWords(binary=True).fit_transform(data.text)
for X in (present, TfIdf().fit_transform(present)):
    for name in "LinearSVM KernelSVM KNearestNeighbors Perceptron AdaBoost NBSVM".split():
        getattr(models, name)().fit(X, data.label).predict(X)
"""


@pytest.mark.parametrize(
    "remote",
    [
        "https://example.org/ann/course",
        "https://example.org/ann/course.git/",
        "https://ann:token@example.org/ann/course.git\n",
        "git@example.org:ann/course.git",
        "ssh://git@Example.org:2222/ann/course.git",
    ],
)
def test_a_remote_gives_its_address_and_never_a_password(remote):
    assert web_address(remote) == "https://example.org/ann/course"


@pytest.mark.parametrize(
    "remote",
    [
        "",
        "/srv/git/course.git",
        "../course.git/ann/course",
        "file:///srv/course.git",
        "C:/books/course",
        "work:ann/course",
        "http://127.0.0.1:3000/ann/course",
        "https://example.org",
    ],
)
def test_a_local_remote_is_no_address(remote):
    assert web_address(remote) is None


@pytest.mark.parametrize(
    ("address", "source"),
    [
        ("https://github.com/ann/course", "gh/ann/course"),
        ("https://gitlab.com/dept/ann/course", "gl/dept%2Fann%2Fcourse"),
        ("https://example.org/course", "git/https%3A%2F%2Fexample.org%2Fcourse"),
    ],
)
def test_binder_is_told_the_repository_and_the_notebook(address, source):
    assert binder_address(address, "notebooks/chapters/svm.ipynb") == (
        f"https://mybinder.org/v2/{source}/HEAD?urlpath=lab/tree/notebooks/chapters/svm.ipynb"
    )


@pytest.mark.parametrize(
    ("setting", "remote", "launch"),
    [
        ("https://github.com/set/book", "git@github.com:git/book", "gh/set/book/HEAD"),
        (
            "",
            "git@github.com:git/book",
            "gh/git/book/HEAD?urlpath=lab/tree/notebooks/exercises/svm.ipynb",
        ),
        ("", "/srv/book.git", "guides/learners#running"),
    ],
)
def test_the_buttons_follow_the_setting_then_the_remote(
    setting, remote, launch, tmp_path
):
    for command in (["init", "-q"], ["remote", "add", "origin", remote]):
        subprocess.run(["git", *command], cwd=tmp_path, check=True)
    notebook = tmp_path / "notebooks" / "exercises" / "svm.ipynb"
    notebook.parent.mkdir(parents=True)
    notebook.write_text("{}")
    config = SimpleNamespace(html_theme_options={"repository_url": setting})
    app = SimpleNamespace(srcdir=tmp_path, outdir=tmp_path / "html", config=config)
    context = {
        "body": "<h1>SVM</h1>",
        "header_buttons": [],
        "pathto": lambda path, *_: path,
    }
    add_buttons(app, "book/exercises/svm", "page.html", context, object())
    assert launch in context["body"]
    assert (app.outdir / "notebooks/exercises/svm.ipynb").read_text() == "{}"


def test_a_setting_that_is_no_address_is_refused(tmp_path):
    with pytest.raises(ConfigError, match="not a web address"):
        repository("ann/course", tmp_path)


def test_repo2docker_finds_the_environment_and_the_post_build_script():
    options = ["--no-build", "--user-id", "1000", "--user-name", "jovyan"]
    command = [sys.executable, "-m", "repo2docker", *options, ROOT]
    recipe = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert '--file "environment.yml"' in recipe
    assert "./postBuild" in recipe


def test_after_post_build_a_model_compiles_nothing(tmp_path):
    # Offline, so that a missing case-study corpus is not tried for on every test run.
    settings = {"NUMBA_CACHE_DIR": str(tmp_path), "COURSE_LIB_OFFLINE": "1"}
    environment = os.environ | settings
    subprocess.run([ROOT / "postBuild"], cwd=ROOT, env=environment, check=True)
    compiled = set(tmp_path.rglob("*.nbc"))
    assert compiled
    subprocess.run(
        [sys.executable, "-c", REAL_WORK], cwd=ROOT, env=environment, check=True
    )
    assert set(tmp_path.rglob("*.nbc")) == compiled


def test_the_weekly_run_drops_every_pin_but_two():
    def requirements(spec):
        *conda, pip = yaml.safe_load(spec)["dependencies"]
        return conda + pip["pip"]

    spec = (ROOT / "environment.yml").read_text(encoding="utf-8")
    pinned, loose = requirements(spec), requirements(loosen_pins.loosened(spec))
    assert [r.split("=")[0] for r in loose if "=" in r] == ["jupyter-book", "mathjax"]
    assert [r.split("=")[0] for r in loose] == [r.split("=")[0] for r in pinned]
