"""Reading the one Markdown source of an exercise set. The teacher's guide has the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from course_lib._wording import listing, suggestion

KINDS = ("by hand", "implement", "experiment", "find the flaw", "interpret")
MAX_SOURCE_BYTES = 5_000_000

_ROLES = ("setup", "draw", "given", "answer", "solution", "check", "mistake")
_HEADING = re.compile(r"## (.+?) *\[(.+?), *([123])\]")
_OPTION = re.compile(r"- \[([ xX])\] (.+?)\n +> (.+?)(?=\n- \[|\Z)", re.S)


class ExerciseError(ValueError):
    """An exercise set, a marking key or a folder of submissions cannot be used."""


@dataclass(frozen=True)
class Block:
    """Prose, a choice, or code. Its `role` says which, and who gets to see it."""

    role: str
    text: str
    line: int
    name: str = ""


@dataclass(frozen=True)
class Option:
    text: str
    why: str
    right: bool


@dataclass
class Exercise:
    title: str
    kind: str
    difficulty: int
    line: int
    blocks: list[Block] = field(default_factory=list)

    def having(self, *roles: str) -> list[Block]:
        return [block for block in self.blocks if block.role in roles]


@dataclass
class ExerciseSet:
    path: Path
    title: str
    opening: list[Block]
    exercises: list[Exercise]

    def error(self, line: int, problem: str) -> ExerciseError:
        return ExerciseError(f"{self.path.name}, line {line}: {problem}")


def _sets_folder() -> Path:
    package = Path(__file__).resolve().parents[1]
    installed = package / "exercises"
    return installed if installed.is_dir() else package.parent / "book" / "exercises"


def exercise_sets() -> list[str]:
    """The names of the book's exercise sets, which are those of its chapters."""
    return sorted(path.stem for path in _sets_folder().glob("*.md"))


def read_set(name: str | Path) -> ExerciseSet:
    """Read one of the book's sets by its name, or any set by its path."""
    path = _sets_folder() / f"{name}.md" if name in exercise_sets() else Path(name)
    if not path.is_file():
        raise ExerciseError(
            f"There is no exercise set or file called {str(name)!r}. "
            + suggestion(name, exercise_sets())
        )
    if path.stat().st_size > MAX_SOURCE_BYTES:
        raise ExerciseError(f"{path} is over the limit of {MAX_SOURCE_BYTES:,} bytes.")
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ExerciseError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    source = ExerciseSet(path, path.stem, [], [])
    _fill(source, text)
    _validate(source)
    return source


def options(choice: Block) -> list[Option]:
    return [
        Option(
            " ".join(text.split()), " ".join(re.sub(r"\n +>", " ", why).split()), right
        )
        for mark, text, why in _OPTION.findall(choice.text)
        for right in [mark != " "]
    ]


def _pieces(source: ExerciseSet, text: str) -> Iterator[tuple[int, str, str | None]]:
    """Each line with None, or each fenced block's first line with its body."""
    lines = enumerate(text.split("\n"), start=1)
    for number, line in lines:
        if not line.startswith("```"):
            yield number, line, None
            continue
        body = []
        for _, inner in lines:
            if inner.rstrip() == "```":
                break
            if inner.startswith("```"):
                raise source.error(number, "this block is not closed before the next.")
            body.append(inner)
        else:
            raise source.error(number, "this block is never closed.")
        yield number, line.rstrip(), "\n".join(body)


def _fill(source: ExerciseSet, text: str) -> None:
    blocks, section = source.opening, "prose"
    for number, line, body in _pieces(source, text):
        words = line.removeprefix("```").split()
        if body is not None and len(words) > 1:
            blocks.append(_fenced(source, number, words, body))
        elif line.startswith("# ") and not source.exercises:
            source.title = line[2:].strip()
        elif line.startswith("## "):
            source.exercises.append(_exercise(source, number, line))
            blocks, section = source.exercises[-1].blocks, "prose"
        elif line.startswith("### "):
            sections = {"hint": "hint", "solution": "explanation"}
            if (heading := line[4:].strip().lower()) not in sections:
                raise source.error(
                    number, "the only subheadings are Hint and Solution."
                )
            section = sections[heading]
            blocks.append(Block(section, "", number))
        else:
            prose = line if body is None else f"{line}\n{body}\n```"
            if blocks and blocks[-1].role == section:
                blocks[-1] = Block(
                    section, f"{blocks[-1].text}\n{prose}", blocks[-1].line
                )
            elif prose.strip():
                blocks.append(Block(section, prose, number))


def _exercise(source: ExerciseSet, number: int, line: str) -> Exercise:
    heading = _HEADING.fullmatch(line.strip())
    if not heading or heading[2] not in KINDS:
        raise source.error(
            number,
            "an exercise starts as in '## Its title [by hand, 2]', with a difficulty "
            f"from 1 to 3 and one of the kinds {listing(KINDS)}.",
        )
    return Exercise(heading[1], heading[2], int(heading[3]), number)


def _fenced(source: ExerciseSet, number: int, words: list[str], body: str) -> Block:
    language, role = words[:2]
    if language == "choice" and role.isidentifier():
        block = Block("choice", body.strip(), number, name=role)
        rights = [option.right for option in options(block)]
        listed = len(re.findall(r"^- ", body, re.M))
        if sum(rights) != 1 or len(rights) != listed or not 2 <= listed <= 8:
            raise source.error(
                number,
                "a choice needs two to eight options, one marked '- [x]' and the rest "
                "'- [ ]', each followed by an indented '> reason'.",
            )
        return block
    if language != "python" or role not in _ROLES:
        raise source.error(number, f"{role!r} is no role. {suggestion(role, _ROLES)}")
    if role == "mistake" and not body.startswith("#"):
        raise source.error(number, "a mistake starts with its hint, as a comment.")
    return Block(role, body, number)


def _validate(source: ExerciseSet) -> None:
    if not source.exercises:
        raise source.error(1, "there is no exercise, such as '## Title [by hand, 1]'.")
    for block in source.opening:
        if block.role not in ("prose", "setup"):
            raise source.error(block.line, f"this {block.role} is in no exercise.")
    for exercise in source.exercises:
        for block in exercise.having("setup"):
            raise source.error(block.line, "inside an exercise, write given for setup.")
        parts = {
            role: exercise.having(role) for role in ("answer", "solution", "check")
        }
        if not (
            exercise.having("choice") and not parts["answer"] and not parts["check"]
        ):
            for role in (role for role, blocks in parts.items() if not blocks):
                raise source.error(exercise.line, f"this exercise has no {role} block.")
