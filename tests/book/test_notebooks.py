"""The committed notebooks are what their sources generate, and were really run."""

import copy
import re

import pytest
import yaml

from bookkit.exercises import all_sheets
from bookkit.notebooks import notebook_text
from bookkit.pages import BOOK, NOTEBOOKS, ROOT, all_pages, code_cells

each_page = pytest.mark.parametrize("page", all_pages(), ids=lambda page: page.name)
each_notebook = pytest.mark.parametrize(
    "page", [*all_pages(), *all_sheets()], ids=lambda page: page.name
)


@each_page
def test_the_notebook_is_what_its_source_generates(page):
    expected = notebook_text(page, page.committed_notebook())
    committed = page.notebook_path.read_text(encoding="utf-8")
    is_current = committed == expected  # kept apart: a diff of the images takes minutes
    assert is_current, f"{page.name} is stale. Run `make notebooks`."


@each_notebook
def test_no_output_is_an_error_or_a_warning_and_none_escapes_nbval(page):
    for cell in code_cells(page.committed_notebook()):
        assert "NBVAL_" not in cell.source
        for output in cell.outputs:
            assert output.output_type != "error"
            assert output.get("name") != "stderr"


@each_notebook
def test_the_notebook_holds_no_path_of_the_machine_that_ran_it(page):
    notebook = copy.deepcopy(page.committed_notebook())
    for cell in code_cells(notebook):
        for output in cell.outputs:
            output.get("data", {}).pop("image/png", None)
    assert not re.search(r"/(home|root|tmp|Users)/|site-packages", str(notebook))


@each_notebook
def test_links_between_notebooks_resolve(page):
    for cell in page.committed_notebook().cells:
        for link in re.findall(r"\]\(([\w./-]+\.(?:md|ipynb))\)", cell.source):
            assert (page.notebook_path.parent / link).exists()


def test_every_notebook_has_a_source():
    found = {
        p for p in NOTEBOOKS.rglob("*.ipynb") if ".ipynb_checkpoints" not in p.parts
    }
    assert found == {page.notebook_path for page in [*all_pages(), *all_sheets()]}


def test_every_page_is_in_the_table_of_contents():
    contents = (ROOT / "_toc.yml").read_text()
    listed = [yaml.safe_load(contents)["root"], *re.findall(r"file: (\S+)", contents)]
    assert {ROOT / f"{name}.md" for name in listed} == set(BOOK.rglob("*.md"))


@pytest.mark.filterwarnings("ignore::course_lib.evaluation.FoldWarning")
@pytest.mark.parametrize(
    "name", ["README.md", "book/index.md", "book/guides/choosing.md"]
)
def test_examples_outside_the_notebooks_run(name):
    text = (ROOT / name).read_text(encoding="utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", text, re.S)
    exec(example, {})
