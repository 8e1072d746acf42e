"""The two notebooks that come from each source in book/exercises/."""

import json
import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from bookkit.notebooks import with_outputs
from bookkit.pages import BOOK, NOTEBOOKS, BookError, Page
from course_lib.teaching import ExerciseError
from course_lib.teaching.notebooks import handout_notebook, solution_notebook
from course_lib.teaching.source import read_set
from course_lib.teaching.variants import Variant, make_variant


@cache
def book_variant(path: Path) -> Variant:
    try:
        return make_variant(read_set(path))
    except ExerciseError as error:
        raise BookError(str(error)) from None


@dataclass(frozen=True)
class Sheet(Page):
    """An exercise set, blank or solved."""

    solved: bool

    @property
    def name(self) -> str:
        return f"{'solutions' if self.solved else 'exercises'}/{self.path.stem}"

    @property
    def recipe(self) -> str:
        # The cells are known only after running the solutions.
        return self.path.read_text(encoding="utf-8")

    @property
    def missing_corpora(self) -> list[str]:
        return []

    @cached_property
    def source(self) -> NotebookNode:
        variant = book_variant(self.path)
        if self.solved:
            notebook = solution_notebook(variant)
        else:
            notebook = handout_notebook(variant, practice=True)
        for cell in notebook["cells"]:
            if cell["cell_type"] == "markdown":
                cell["source"] = re.sub(
                    r"(\]\(\.\./\w+/\w+)\.md\)", _link, cell["source"]
                )
        return nbformat.reads(json.dumps(notebook), as_version=4)


def _link(match: re.Match[str]) -> str:
    """To the page's notebook if it has one, else to its source."""
    page = match[1].removeprefix("](../")
    has_notebook = (NOTEBOOKS / f"{page}.ipynb").exists()
    return f"](../{page}.ipynb)" if has_notebook else f"](../../book/{page}.md)"


def sheet_text(sheet: Sheet, executed: NotebookNode) -> str:
    return nbformat.writes(with_outputs(sheet, executed)) + "\n"


def all_sheets() -> list[Sheet]:
    paths = sorted(BOOK.glob("exercises/*.md"))
    return [Sheet(path, solved) for path in paths for solved in (False, True)]
