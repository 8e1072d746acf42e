"""The book's executable pages, and where their notebooks go."""

import json
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import nbformat
from myst_nb.core.read import is_myst_markdown_notebook, read_myst_markdown_notebook
from nbformat import NotebookNode

from course_lib import datasets
from course_lib.datasets.storage import anchored_folders

ROOT = Path(__file__).resolve().parents[2]
BOOK = ROOT / "book"
NOTEBOOKS = ROOT / "notebooks"
BUILD = ROOT / "_build"


class BookError(Exception):
    """Something in the book that its author must mend."""


@dataclass(frozen=True)
class Page:
    path: Path

    @property
    def name(self) -> str:
        """Such as chapters/naive_bayes."""
        return f"{self.path.parent.name}/{self.path.stem}"

    @property
    def notebook_path(self) -> Path:
        return self.path.parents[2] / "notebooks" / f"{self.name}.ipynb"

    @cached_property
    def source(self) -> NotebookNode:
        """The page as a notebook without outputs, just as Jupyter Book reads it."""
        text = self.path.read_text(encoding="utf-8")
        return read_myst_markdown_notebook(text, add_source_map=True, path=self.path)

    @property
    def recipe(self) -> str:
        """The part of the page that decides its outputs."""
        return json.dumps([cell.source for cell in code_cells(self.source)])

    @property
    def missing_corpora(self) -> list[str]:
        """Those that the page lists under `downloads` and this machine lacks."""
        needed = self.source.metadata.get("downloads", [])
        return [name for name in needed if datasets.locate(name) is None]

    def committed_notebook(self) -> NotebookNode:
        if not self.notebook_path.exists():
            raise BookError(f"{self.name} has no notebook. Run `make notebooks`.")
        return nbformat.read(self.notebook_path, as_version=4)


def anchor_data_folders() -> None:
    """Make relative data folders absolute, because kernels start in other folders."""
    os.environ.update(anchored_folders())


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def all_pages() -> list[Page]:
    return [
        Page(path)
        for path in sorted(BOOK.glob("*/*.md"))
        if is_myst_markdown_notebook(
            iter(path.read_text(encoding="utf-8").splitlines())
        )
    ]
