"""MyST Markdown rewritten as the plain Markdown that JupyterLab shows.

Only the constructs that the book uses are known. Any other is an error, so that a
notebook never shows raw markup.
"""

import ast
import os
import re
import textwrap
from functools import cache
from pathlib import Path
from typing import Any

from pybtex.database import BibliographyData, parse_file
from pybtex.richtext import Text

from bookkit.pages import BOOK, NOTEBOOKS, BookError, Page, all_pages
from bookkit.quizzes import quiz_markdown, quiz_path, read_quiz

_FENCE = re.compile(r"^(`{3,})(?:\{([\w-]+)\})? *([^\n]*)\n(.*?)^\1$", re.M | re.S)
_EQUATION = re.compile(r"^\$\$\n((?:(?!\$\$).)*?)\n\$\$ \(([\w-]+)\)$", re.M | re.S)
_ROLE = re.compile(r"\{([\w:]+)\}`([^`]+)`")
_LINK = re.compile(r"\]\(([\w./-]+\.md)\)")


def plain_markdown(text: str, page: Page, glued: dict[str, str]) -> str:
    """Convert one Markdown cell. `glued` holds the values that the page computed."""
    parts, position = [], 0
    for fence in _FENCE.finditer(text):
        parts.append(_inline(text[position : fence.start()], page, glued))
        _, directive, argument, body = fence.groups()
        parts.append(
            _block(directive, argument, body, page, glued) if directive else fence[0]
        )
        position = fence.end()
    return "".join([*parts, _inline(text[position:], page, glued)]).strip()


def _block(
    name: str, argument: str, body: str, page: Page, glued: dict[str, str]
) -> str:
    option = r"^:([\w-]+): *(.*)\n"
    options = dict(re.findall(option, body, re.M))
    if name == "literalinclude":
        source = _definition(page.path.parent / argument, options["pyobject"])
        return f"*From the source of `course_lib`:*\n\n```python\n{source}\n```"
    if name == "admonition":
        content = plain_markdown(re.sub(option, "", body, flags=re.M), page, glued)
        lines = f"**{argument}**\n\n{content}".split("\n")
        return "\n".join(f"> {line}".rstrip() for line in lines)
    if name == "quiz":
        questions = read_quiz(quiz_path(page.path))
        return plain_markdown(quiz_markdown(questions), page, glued)
    raise BookError(f"{page.name}: notebooks cannot show the directive {{{name}}}.")


def _definition(path: Path, dotted_name: str) -> str:
    source = path.read_text(encoding="utf-8")
    node: ast.AST = ast.parse(source)
    for name in dotted_name.split("."):
        children = {getattr(n, "name", None): n for n in ast.iter_child_nodes(node)}
        if name not in children:
            raise BookError(f"{path.name} does not define {dotted_name}.")
        node = children[name]
    definition: Any = node
    first = min(part.lineno for part in [definition, *definition.decorator_list])
    return textwrap.dedent(
        "\n".join(source.split("\n")[first - 1 : definition.end_lineno])
    )


def _inline(text: str, page: Page, glued: dict[str, str]) -> str:
    labels = [m[2] for m in _EQUATION.finditer(page.path.read_text(encoding="utf-8"))]

    def number(label: str) -> int:
        if label not in labels:
            raise BookError(f"{page.name} has no equation {label!r} of its own.")
        return labels.index(label) + 1

    def role(match: re.Match[str]) -> str:
        name, content = match.groups()
        if name == "glue:text":
            if content not in glued:
                raise BookError(
                    f"{page.name} quotes {content!r}, which no cell computes."
                )
            return glued[content]
        if name == "eq":
            return f"({number(content)})"
        if name == "cite:t":
            return "{} ({})".format(*_author_and_year(content))
        if name == "cite:p":
            works = (", ".join(_author_and_year(key)) for key in content.split(","))
            return f"({'; '.join(works)})"
        raise BookError(f"{page.name}: notebooks cannot show the role {{{name}}}.")

    text = _EQUATION.sub(lambda m: f"$$\n{m[1]}\n\\tag{{{number(m[2])}}}\n$$", text)
    return _LINK.sub(lambda m: f"]({_address(m[1], page)})", _ROLE.sub(role, text))


def _address(link: str, page: Page) -> str:
    """From one notebook to another if the target has one, else to its source."""
    target = (BOOK / page.path.parent.name / link).resolve()
    notebooks = {other.path: other.notebook_path for other in all_pages()}
    here = NOTEBOOKS / page.path.parent.name
    return Path(os.path.relpath(notebooks.get(target, target), here)).as_posix()


@cache
def _bibliography() -> BibliographyData:
    return parse_file(BOOK / "reference" / "references.bib")


def _author_and_year(key: str) -> tuple[str, str]:
    if key not in _bibliography().entries:
        raise BookError(f"references.bib has no entry {key!r}.")
    entry = _bibliography().entries[key]
    names = [
        str(Text.from_latex(" ".join(person.prelast_names + person.last_names)))
        for person in entry.persons["author"]
    ]
    authors = f"{names[0]} et al." if len(names) > 2 else " and ".join(names)
    return authors, entry.fields["year"]
