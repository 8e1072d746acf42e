"""The book's own checks bite."""

import io
import tarfile
import zipfile

import get_corpora
import pytest

from bookkit import execute, site_checks
from bookkit.notebooks import notebook_text
from bookkit.pages import BookError, Page
from bookkit.plain_markdown import plain_markdown

HEADER = """---
jupytext: {text_representation: {format_name: myst}}
kernelspec: {display_name: Python 3, language: python, name: python3}
---
"""


@pytest.fixture
def write_page(tmp_path):
    def write(code="1 + 1", prose="# Title"):
        path = tmp_path / "book" / "chapters" / "page.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{HEADER}{prose}\n\n```{{code-cell}} ipython3\n{code}\n```\n")
        return Page(path)

    return write


def test_two_runs_give_the_same_bytes_and_computed_numbers_reach_the_prose(write_page):
    code = "from course_lib import lesson, plots\nlesson.quote('.1%', score=-2 / 3)\n"
    page = write_page(
        code + "plots.histograms({'a': [1]}, xlabel='x')", "It is {glue:text}`score`."
    )
    first, second = (notebook_text(page, execute.execute(page)) for _ in range(2))
    assert first == second
    assert "It is −66.7%." in first
    assert "image/png" in first


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import warnings; warnings.warn('old', FutureWarning)", "warns"),
    ],
)
def test_an_error_or_a_warning_fails_the_page(code, message, write_page):
    with pytest.raises(BookError, match=message):
        execute.execute(write_page(code))


def test_a_page_runs_again_only_when_its_code_or_the_package_changes(
    write_page, tmp_path, monkeypatch
):
    monkeypatch.setattr(execute, "BUILD", tmp_path / "_build")
    assert execute.execute_if_changed(write_page())[1]
    assert not execute.execute_if_changed(write_page(prose="# Other words"))[1]
    assert execute.execute_if_changed(write_page("2 + 2"))[1]
    monkeypatch.setattr(execute, "_dependencies", lambda: b"another course_lib")
    assert execute.execute_if_changed(write_page("2 + 2"))[1]


def test_a_stale_or_unrun_notebook_is_refused(write_page):
    before = write_page().source
    with pytest.raises(BookError, match="was not run"):
        notebook_text(write_page(), before)
    with pytest.raises(BookError, match="stale"):
        notebook_text(write_page("2 + 2"), before)


def test_myst_becomes_plain_markdown(write_page, tmp_path):
    (tmp_path / "module.py").write_text(
        "class A:\n    def f(self):\n        return 1\n"
    )
    prose = (
        "$$\nx\n$$ (one)\n\nBy {eq}`one` and {cite:t}`pang2004`, see [it](odds.md).\n\n"
        "```{admonition} Note\n:class: note\n\nCare {cite:p}`manning2008`.\n```\n\n"
        "```{literalinclude} ../../module.py\n:pyobject: A.f\n```"
    )
    plain = plain_markdown(prose, write_page(prose=prose), {})
    for piece in [
        "x\n\\tag{1}\n$$",
        "By (1) and Pang and Lee (2004), see [it](odds.ipynb).",
        "> **Note**\n>\n> Care (Manning et al., 2008).",
        "```python\ndef f(self):\n    return 1\n```",
    ]:
        assert piece in plain


@pytest.mark.parametrize(
    "prose", ["{term}`odds`", "{glue:text}`absent`", "```{tip}\nx\n```"]
)
def test_markup_that_a_notebook_cannot_show_is_refused(prose, write_page):
    with pytest.raises(BookError, match="chapters/page"):
        plain_markdown(prose, write_page(), {})


def test_faults_in_built_pages_are_found(tmp_path):
    (tmp_path / "page.html").write_text(
        '<script src="https://cdn.example/x.js"></script><a href="https://example.org">ok</a>'
        '<article><a href="gone.html">x</a><img src="page.html" alt="a.png"></article>'
        '<a id="here" href="#here">ok</a><a href="page.html#there">x</a>'
    )
    assert site_checks.problems(tmp_path) == [
        "page.html: loads https://cdn.example/x.js from the network",
        "page.html: gone.html does not exist",
        "page.html: page.html#there leads to no place on its page",
        "page.html: a figure has no alternative text",
        "page.html: a figure has no caption",
    ]


def test_only_the_wanted_corpora_are_taken_from_the_conda_package(tmp_path):
    package = tmp_path / "package.tar.bz2"
    with tarfile.open(package, "w:bz2") as tar:
        for name in ["qc/train.txt", "brown/a"]:
            member = tarfile.TarInfo(f"lib/nltk_data/corpora/{name}")
            member.size = 2
            tar.addfile(member, io.BytesIO(b"hi"))
    get_corpora.repack(package, ["qc"], tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {package.name, "qc.zip"}
    with zipfile.ZipFile(tmp_path / "qc.zip") as archive:
        assert archive.read("qc/train.txt") == b"hi"
