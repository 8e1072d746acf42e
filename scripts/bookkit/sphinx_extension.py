"""The book's small changes to how Sphinx renders it."""

import re
from dataclasses import dataclass, field
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinxcontrib.bibtex.plugin import register_plugin
from sphinxcontrib.bibtex.style.referencing import BracketStyle
from sphinxcontrib.bibtex.style.referencing.author_year import AuthorYearReferenceStyle

from bookkit.exercise_pages import use_generated_page
from bookkit.launch import add_buttons
from bookkit.play_figures import add_play_data
from bookkit.quiz_directive import Quiz


def _round_brackets() -> BracketStyle:
    return BracketStyle(left="(", right=")")


@dataclass
class RoundAuthorYear(AuthorYearReferenceStyle):
    bracket_parenthetical: BracketStyle = field(default_factory=_round_brackets)
    bracket_textual: BracketStyle = field(default_factory=_round_brackets)


def _label_code(app: Sphinx, document: nodes.document, name: str) -> None:
    """Highlight R cells as R, and mark the code that is quoted from course_lib."""
    for block in document.findall(nodes.literal_block):
        if block.astext().startswith("%%R"):
            block["language"] = "r"
        elif " = !" in block.astext():  # a shell command, which Python's lexer refuses
            block["language"] = "ipython3"
        elif block.get("source", "").endswith(".py"):
            block["language"] = "python"
            block["classes"].append("package-source")


def _drop_thebe(app: Sphinx, name: str, template: str, context: Any, tree: Any) -> None:
    """Jupyter Book adds Thebe's loader twice, unasked, and the second copy throws."""
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if "thebe" not in f"{script.filename}{script.attributes}".lower()
    ]


def _scripts_where_used(
    app: Sphinx, name: str, template: str, context: Any, tree: Any
) -> None:
    """Load a script of ours only on the pages whose HTML asks for it."""
    asked = re.findall(r'data-scripts="([^"]+)"', context.get("body", ""))
    for script in dict.fromkeys(" ".join(asked).split()):
        app.add_js_file(script, loading_method="defer")


def setup(app: Sphinx) -> dict[str, Any]:
    group = "sphinxcontrib.bibtex.style.referencing"
    register_plugin(group, "round_author_year", RoundAuthorYear)
    app.connect("source-read", use_generated_page)
    app.connect("doctree-resolved", _label_code)
    app.connect("html-page-context", _drop_thebe, priority=900)
    app.connect("html-page-context", add_play_data)
    app.connect("html-page-context", add_buttons, priority=900)
    app.connect("html-page-context", _scripts_where_used, priority=900)
    app.add_directive("quiz", Quiz)
    return {"parallel_read_safe": True}
