"""The book's page for an exercise set, made from its executed solution notebook."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from nbformat import NotebookNode
from sphinx.application import Sphinx

from bookkit.pages import BUILD, BookError

PAGES = BUILD / "exercise_pages"

_FOLDS = {
    "hint": "Hint",
    **dict.fromkeys(
        ["explanation", "solution", "chosen", "reasons"], "Worked solution"
    ),
}
_HOW = (
    "Work these in the notebook, where each answer is checked as you go: use the buttons "
    "at the top of the page, or open `notebooks/exercises/{name}.ipynb` after `make lab`. "
    "Give numbers to three decimal places unless an exercise says otherwise."
)


def write_page(name: str, solutions: NotebookNode) -> None:
    parts = []
    for fold, cells in groupby(solutions.cells, lambda c: _FOLDS.get(_role(c))):
        body = "\n\n".join(part for cell in cells for part in _parts(name, cell))
        parts.append(f"`````{{dropdown}} {fold}\n\n{body}\n`````" if fold else body)
    PAGES.mkdir(parents=True, exist_ok=True)
    (PAGES / f"{name}.md").write_text("\n\n".join(parts) + "\n", encoding="utf-8")


def use_generated_page(app: Sphinx, name: str, source: list[str]) -> None:
    """Sphinx reads this in place of the set's source, which holds the checks too."""
    if Path(name).parent == Path("book/exercises"):
        source[0] = (PAGES / f"{Path(name).name}.md").read_text(encoding="utf-8")


def _role(cell: NotebookNode) -> str:
    return cell.metadata.course_lib.role


def _parts(name: str, cell: NotebookNode) -> Iterator[str]:
    role = _role(cell)
    if role == "checker":
        yield _HOW.format(name=name)
    elif role == "title":
        yield cell.source.removesuffix(", with solutions")
    elif cell.cell_type == "markdown":
        text = cell.source.removeprefix("**Hint.** ").replace("](../../book/", "](../")
        yield re.sub(r"(\]\(\.\./\w+/\w+)\.ipynb\)", r"\1.md)", text)
    elif role not in ("check", "chosen"):
        yield f"```python\n{cell.source}\n```"
        for output in cell.outputs:
            yield _output(name, output)


def _output(name: str, output: NotebookNode) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        raise BookError(f"The page of the exercises {name} cannot show a figure.")
    if "text/html" in data:
        table = f'<div class="output text_html">{data["text/html"]}</div>'
        return f'```{{raw}} html\n<div class="cell_output">{table}</div>\n```'
    text = (data.get("text/plain") or output.text).rstrip()
    return f"````{{code-block}} text\n:class: exercise-output\n\n{text}\n````"
