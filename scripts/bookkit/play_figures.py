"""Hands the data of the figures to play with from a page's outputs to its scripts."""

import json
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from jupyter_cache import get_cache
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from bookkit.pages import Page, all_pages

SCRIPTS = {
    "scene": "play/common.js play/draw.js play/scene.js",
    "sentence": "play/common.js play/tokens.js play/sentence.js",
}


def data_elements(notebook: dict[str, Any], name: str) -> Iterator[str]:
    """A script element for each figure, naming it and the scripts that it needs."""
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            if data := output.get("metadata", {}).get("play"):
                figure = (
                    cell["metadata"].get("mystnb", {}).get("figure", {}).get("name")
                )
                if not figure:
                    raise ExtensionError(
                        f"{name}: a figure to play with needs mystnb.figure.name."
                    )
                kind = json.loads(data)["kind"]
                # A corpus's term must not be able to close the element.
                safe = data.replace("<", "\\u003c")
                yield (
                    f'<script type="application/json" data-play="{kind}" '
                    f'data-figure="{escape(figure)}" data-scripts="{SCRIPTS[kind]}">'
                    f"{safe}</script>"
                )


def add_play_data(
    app: Sphinx, name: str, template: str, context: Any, tree: Any
) -> None:
    environment: Any = app.env
    page = Page(Path(environment.doc2path(name)))
    if page in all_pages():
        cache = get_cache(environment.mystnb_config.execution_cache_path)
        _, executed = cache.merge_match_into_notebook(page.source)
        if elements := "\n".join(data_elements(executed, name)):
            context["body"] += elements
            app.add_css_file("play/play.css")
