"""Rendering the book as HTML from notebooks that have already been run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn
from nbformat import NotebookNode

from bookkit.notebooks import with_outputs
from bookkit.pages import BUILD, ROOT, BookError, Page
from bookkit.site_checks import problems

HTML = BUILD / "html"


def render(executed: dict[Page, NotebookNode]) -> None:
    """Build _build/html. Any warning, dead link or outside request fails the build."""
    # Sphinx and its cache notice neither new outputs nor a change in course_lib.
    for stale in (HTML, BUILD / ".doctrees", BUILD / ".jupyter_cache"):
        shutil.rmtree(stale, ignore_errors=True)
    cache = get_cache(BUILD / ".jupyter_cache")
    for page, notebook in executed.items():
        bundle = CacheBundleIn(with_outputs(page, notebook), str(page.path))
        cache.cache_notebook_bundle(bundle, check_validity=False)

    command = [
        "jupyter-book",
        "build",
        str(ROOT),
        "-W",
        "--nitpick",
        "--keep-going",
        "-q",
    ]
    plain = {**os.environ, "NO_COLOR": "1"}
    result = subprocess.run(command, env=plain, capture_output=True, text=True)
    if result.returncode:
        sphinx_output = result.stderr.partition("Traceback (most recent")[0]
        raise BookError(f"Sphinx failed:\n{sphinx_output.strip() or result.stderr}")
    _copy_mathjax()
    if found := problems(HTML):
        raise BookError("The built book has faults:\n" + "\n".join(found))


def _copy_mathjax() -> None:
    source, target = Path(sys.prefix) / "lib" / "mathjax" / "es5", HTML / "mathjax"
    if not source.is_dir():
        raise BookError(f"MathJax is not in {source}. Build the book with `make book`.")
    for folder in ("output/chtml/fonts", "input/tex/extensions"):
        shutil.copytree(source / folder, target / folder)
    shutil.copy(source / "tex-chtml.js", target)
