"""Build the book. `make` calls this inside the book's environment.

build              run the pages that changed, and render the HTML
render             render the HTML from the committed notebooks
notebooks [NAME…]  run the pages that changed, and rewrite notebooks/
prose [NAME…]      rewrite notebooks/ with the outputs that it has, running nothing
slides             make the slide decks from the rendered HTML
format [NAME…]     format the code cells of the pages
lab                open JupyterLab on the notebooks
"""

import argparse
import os
import sys
import time
from collections.abc import Callable

from nbformat import NotebookNode

from bookkit.decks import SLIDES, write_decks
from bookkit.execute import execute_if_changed
from bookkit.exercise_pages import write_page
from bookkit.exercises import Sheet, all_sheets, sheet_text
from bookkit.format_cells import format_page
from bookkit.notebooks import notebook_text
from bookkit.pages import NOTEBOOKS, BookError, Page, all_pages, anchor_data_folders
from bookkit.render import HTML, render


def current_outputs(page: Page) -> NotebookNode:
    print(f"{page.name}: ", end="", flush=True)
    if missing := page.missing_corpora:
        print(f"saved outputs, for want of {', '.join(missing)}")
        return page.committed_notebook()
    start = time.monotonic()
    notebook, ran = execute_if_changed(page)
    print(f"ran in {time.monotonic() - start:.0f} s" if ran else "unchanged")
    return notebook


def chosen(names: list[str]) -> list[Page]:
    """All pages, or those named as naive_bayes or as solutions/naive_bayes."""
    pages = [*all_pages(), *all_sheets()]
    known = {name for page in pages for name in (page.name, page.path.stem)}
    if unknown := set(names) - known:
        raise BookError(f"There is no page called {', '.join(sorted(unknown))}.")
    return [p for p in pages if not names or {p.name, p.path.stem} & set(names)]


def write_notebooks(
    names: list[str], outputs_of: Callable[[Page], NotebookNode]
) -> None:
    for page in chosen(names):
        if isinstance(page, Sheet):
            text = sheet_text(page, outputs_of(page))
        else:
            text = notebook_text(page, outputs_of(page))
        page.notebook_path.parent.mkdir(parents=True, exist_ok=True)
        page.notebook_path.write_text(text, encoding="utf-8")


def write_html(outputs_of: Callable[[Page], NotebookNode]) -> None:
    for sheet in all_sheets():
        if sheet.solved:
            write_page(sheet.path.stem, outputs_of(sheet))
    render({page: outputs_of(page) for page in all_pages()})
    print(f"The book is ready. Open {(HTML / 'index.html').as_uri()} in a browser.")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument(
        "command",
        choices=["build", "render", "notebooks", "prose", "slides", "lab", "format"],
    )
    parser.add_argument("names", nargs="*")
    arguments = parser.parse_args()
    match arguments.command:
        case "build":
            write_html(current_outputs)
        case "render":
            write_html(Page.committed_notebook)
        case "notebooks":
            write_notebooks(arguments.names, current_outputs)
        case "prose":
            write_notebooks(arguments.names, Page.committed_notebook)
        case "slides":
            write_decks(HTML, SLIDES)
            print(f"The slides are ready. Open {(SLIDES / 'index.html').as_uri()}.")
        case "format":
            for page in chosen(arguments.names):
                format_page(page)
        case "lab":
            anchor_data_folders()
            os.execvp("jupyter", ["jupyter", "lab", str(NOTEBOOKS)])


if __name__ == "__main__":
    try:
        main()
    except BookError as error:
        sys.exit(f"\nError: {error}")
