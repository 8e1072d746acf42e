"""Running a page's code, unless nothing that it depends on has changed."""

import copy
import hashlib
import importlib
import tempfile
from functools import cache

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from bookkit.pages import BUILD, ROOT, BookError, Page, anchor_data_folders, code_cells

CELL_SECONDS = 600


def execute(page: Page) -> NotebookNode:
    """Run the page in a new kernel. An error or a warning in any cell fails it."""
    anchor_data_folders()
    # Matplotlib's first import builds its font cache, and says so on a page's stderr.
    importlib.import_module("matplotlib.font_manager")
    notebook = copy.deepcopy(page.source)
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(
            notebook,
            timeout=CELL_SECONDS,
            record_timing=False,
            coalesce_streams=True,
        )
        # Sockets in a private folder, so that no other user can reach the kernel.
        client.km = client.create_kernel_manager()
        client.km.transport, client.km.ip = "ipc", f"{folder}/kernel"
        try:
            client.execute(cwd=folder, cleanup_kc=True)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            raise BookError(f"{page.name} failed:\n{error}") from None
    for cell in code_cells(notebook):
        for output in cell.outputs:
            if output.get("name") == "stderr":
                raise BookError(
                    f"{page.name} warns:\n{output.text}\nin:\n{cell.source}"
                )
    return notebook


def execute_if_changed(page: Page) -> tuple[NotebookNode, bool]:
    """The executed page, and whether it had to be run."""
    key = hashlib.sha256(page.recipe.encode() + _dependencies()).hexdigest()
    saved = BUILD / "executed" / f"{page.name}.ipynb"
    if saved.exists():
        notebook = nbformat.read(saved, as_version=4)
        if notebook.metadata.get("key") == key:
            return notebook, False
    notebook = execute(page)
    notebook.metadata["key"] = key
    saved.parent.mkdir(parents=True, exist_ok=True)
    partial = saved.with_suffix(".partial")
    nbformat.write(notebook, partial)
    partial.replace(saved)
    return notebook, True


@cache
def _dependencies() -> bytes:
    """A digest of everything besides its own code that can change a page's results."""
    files = [
        ROOT / "environment.yml",
        *ROOT.glob("course_lib/**/*.py"),
        *filter(lambda path: path.is_file(), ROOT.glob("data/**/*")),
    ]
    return hashlib.sha256(
        b"".join(path.read_bytes() for path in sorted(files))
    ).digest()
