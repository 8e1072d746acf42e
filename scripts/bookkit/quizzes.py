"""The questions in book/quizzes/: reading them, and writing them as plain Markdown."""

import re
import string
from dataclasses import dataclass
from pathlib import Path

import yaml

from bookkit.pages import BookError

LETTERS = string.ascii_lowercase


@dataclass(frozen=True)
class Option:
    text: str
    why: str
    right: bool

    @property
    def verdict(self) -> str:
        return "Right." if self.right else "Not so."


@dataclass(frozen=True)
class Question:
    text: str
    options: tuple[Option, ...]


def quiz_path(page: Path) -> Path:
    """The questions of book/chapters/NAME.md are in book/quizzes/NAME.yml."""
    return page.parents[1] / "quizzes" / f"{page.stem}.yml"


def read_quiz(path: Path) -> list[Question]:
    """Every text stays as it was typed: YAML would turn 0.50 into 0.5 and No into False."""
    if not path.is_file():
        raise BookError(f"There is no quiz {path.parent.name}/{path.name}. Write it.")
    try:
        with path.open(encoding="utf-8") as file:
            root = yaml.compose(file, Loader=yaml.BaseLoader)
    except (yaml.YAMLError, UnicodeDecodeError) as error:
        raise BookError(
            f"{path.name} is not valid YAML in UTF-8: {error}\n"
            "Put a text with colons, braces or backslashes in a block, after `>-`."
        ) from None
    if not (isinstance(root, yaml.SequenceNode) and root.value):
        raise BookError(f"{path.name} must be a list of questions, each after `- `.")
    return [_question(node) for node in root.value]


def quiz_markdown(questions: list[Question]) -> str:
    """For a notebook: the options in plain view, and the answers folded away."""
    paragraphs = []
    for number, question in enumerate(questions, start=1):
        options = list(zip(LETTERS, question.options, strict=False))
        paragraphs += [
            f"**Question {number}.** {question.text}",
            *(f"**({letter})** {option.text}" for letter, option in options),
            f"<details>\n<summary>Answer to question {number}</summary>",
            *(f"**({letter}) {o.verdict}** {o.why}" for letter, o in options),
            "</details>",
        ]
    return "\n\n".join(paragraphs)


def _question(node: yaml.Node) -> Question:
    fields = _fields(node, required=("question", "options"))
    listed = fields["options"]
    if not isinstance(listed, yaml.SequenceNode) or not 2 <= len(listed.value) <= 26:
        raise _fault(listed, "`options` must be a list of 2 to 26 options")
    options = tuple(_option(item) for item in listed.value)
    if (right := sum(option.right for option in options)) != 1:
        raise _fault(node, f"exactly one option must have `right: true`, not {right}")
    if len({option.text for option in options}) < len(options):
        raise _fault(node, "two options have the same text. Change one")
    return Question(_text(fields["question"]), options)


def _option(node: yaml.Node) -> Option:
    fields = _fields(node, required=("text", "why"), optional=("right",))
    right = fields["right"].value if "right" in fields else "false"
    if right not in ("true", "false"):
        raise _fault(fields["right"], "write `right: true`, or leave `right` out")
    return Option(_text(fields["text"]), _text(fields["why"]), right == "true")


def _fields(
    node: yaml.Node, required: tuple[str, ...], optional: tuple[str, ...] = ()
) -> dict[str, yaml.Node]:
    wanted = " and ".join(f"`{key}:`" for key in required)
    if not isinstance(node, yaml.MappingNode):
        raise _fault(node, f"this item needs {wanted}")
    fields = {}
    for key, value in node.value:
        if key.value not in required + optional:
            raise _fault(
                key,
                f"{key.value!r} is not a key here. Use {wanted}, and quote any text "
                "that has a comma and stands in braces",
            )
        if key.value in fields:
            raise _fault(key, f"`{key.value}:` comes twice. Begin each item with `- `")
        fields[key.value] = value
    if missing := [key for key in required if key not in fields]:
        raise _fault(node, f"`{missing[0]}:` is missing")
    return fields


def _text(node: yaml.Node) -> str:
    if not (isinstance(node, yaml.ScalarNode) and node.value.strip()):
        raise _fault(node, "a text is needed. Quote one that begins with [ or {")
    if re.search(r"[\x00-\x09\x0b-\x1f]", node.value):
        raise _fault(
            node, "double quotes have swallowed a backslash. Use single quotes or `>-`"
        )
    return node.value.strip()


def _fault(node: yaml.Node, message: str) -> BookError:
    mark = node.start_mark
    return BookError(f"{Path(mark.name).name}, line {mark.line + 1}: {message}.")
