"""The notebook that a reader opens: a page's cells, in plain Markdown, with outputs."""

import ast
import copy

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from bookkit.pages import BookError, Page, code_cells
from bookkit.plain_markdown import plain_markdown

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def with_outputs(page: Page, executed: NotebookNode) -> NotebookNode:
    """The page's source, with the outputs of a notebook that has the same code."""
    notebook = copy.deepcopy(page.source)
    ours, theirs = code_cells(notebook), code_cells(executed)
    if [cell.source for cell in ours] != [cell.source for cell in theirs]:
        raise BookError(f"The notebook of {page.name} is stale. Run `make notebooks`.")
    for number, (cell, run) in enumerate(zip(ours, theirs, strict=True), start=1):
        if run.execution_count != number:
            raise BookError(
                f"Code cell {number} in the notebook of {page.name} was not run in its "
                "turn. Run `make notebooks`."
            )
        cell.outputs, cell.execution_count = run.outputs, number
    return notebook


def notebook_text(page: Page, executed: NotebookNode) -> str:
    """The contents of the page's .ipynb file; the same input gives the same bytes."""
    source = with_outputs(page, executed)
    glued = _glued_values(page, source)
    cells = []
    for cell in source.cells:
        if cell.cell_type == "markdown":
            cells.append(new_markdown_cell(plain_markdown(cell.source, page, glued)))
            continue
        hidden = {"remove-cell", "remove-input"} & set(cell.metadata.get("tags", []))
        cells.append(
            new_code_cell(
                cell.source,
                outputs=cell.outputs,
                execution_count=cell.execution_count,
                metadata={"jupyter": {"source_hidden": True}} if hidden else {},
            )
        )
        if caption := cell.metadata.get("mystnb", {}).get("figure", {}).get("caption"):
            text = plain_markdown(caption, page, glued)
            cells.append(new_markdown_cell(f"**Figure.** {text}"))
    for number, cell in enumerate(cells, start=1):
        cell.id = f"cell-{number}"
    return nbformat.writes(new_notebook(cells=cells, metadata=METADATA)) + "\n"


def _glued_values(page: Page, notebook: NotebookNode) -> dict[str, str]:
    values = {}
    for cell in code_cells(notebook):
        for output in cell.outputs:
            if record := output.get("metadata", {}).get("scrapbook"):
                if record["name"] in values:
                    raise BookError(f"{page.name} computes {record['name']!r} twice.")
                literal = output.data[record["mime_prefix"] + "text/plain"]
                values[record["name"]] = ast.literal_eval(literal)
    return values
