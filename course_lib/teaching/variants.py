"""Drawing a set's numbers, and running its solutions and mistakes to make its key."""

import ast
import contextlib
import io
import random
import re
import string
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from course_lib.datasets import CorpusError
from course_lib.teaching.judging import NOT_ATTEMPTED, agree, fault
from course_lib.teaching.key import Answer, Key, Probe, Question
from course_lib.teaching.source import (
    Block,
    Exercise,
    ExerciseError,
    ExerciseSet,
    options,
)
from course_lib.teaching.values import form, observe

DRAWS = 30

_SLOT = re.compile(r"<<(.+?)>>")
Namespace = dict[str, Any]


class _UnusableDraw(ExerciseError):
    """These numbers spoil the exercise, though others may not."""


@dataclass(frozen=True)
class Variant:
    """A set with its slots filled, and its choices turned into prose and code."""

    source: ExerciseSet
    key: Key
    unchanged: list[str]  # the answers that a seed failed to change


def make_variant(source: ExerciseSet, seed: int | None = None) -> Variant:
    """The book's own variant, or one in which the book's printed answers are wrong."""
    shared: Namespace = {"__name__": "__main__"}
    setup = [block for block in source.opening if block.role == "setup"]
    exercises, questions, unchanged = [], [], []
    with contextlib.redirect_stdout(io.StringIO()):
        for block in setup:
            _Draw(source, shared).run(block, shared)
        for number, exercise in enumerate(source.exercises, start=1):
            filled, question = _Draw(source, shared).work(exercise, number)
            if seed is not None:
                book = question
                filled, question = _redraw(source, shared, number, seed, book)
                unchanged += _unchanged_answers(book, question)
            exercises.append(filled)
            questions.append(question)
    owners = dict.fromkeys(shared, "the setup")
    for exercise, question in zip(exercises, questions, strict=True):
        for name in (answer.name for answer in question.answers):
            if owners.setdefault(name, question.name) != question.name:
                raise source.error(exercise.line, f"{name} is taken by {owners[name]}.")
    key = Key(source.path.stem, [block.text for block in setup], questions)
    return Variant(replace(source, exercises=exercises), key, unchanged)


def _redraw(
    source: ExerciseSet, shared: Namespace, number: int, seed: int, book: Question
) -> tuple[Exercise, Question]:
    """The first draw that changes every stated answer, or else the one that changes most."""
    exercise = source.exercises[number - 1]
    best, problem = None, None
    for attempt in range(DRAWS if exercise.having("draw", "choice") else 1):
        rng = random.Random(f"{seed}/{source.path.stem}/{number}/{attempt}")
        try:
            filled, question = _Draw(source, shared, rng).work(exercise, number)
        except _UnusableDraw as error:
            problem = error
            continue
        unchanged = len(_unchanged_answers(book, question))
        if best is None or unchanged < best[0]:
            best = unchanged, filled, question
        if not unchanged or not exercise.having("draw"):
            break
    if best is None:
        raise ExerciseError(f"None of {DRAWS} draws works. In the last, {problem}")
    return best[1:]


def _unchanged_answers(book: Question, variant: Question) -> list[str]:
    """The values and choices for which the book's answer is right in the variant too."""
    return [
        new.name
        for old, new in zip(book.answers, variant.answers, strict=True)
        for before, after in [(old.probes[0], new.probes[0])]
        if after.expression == new.name
        and agree(before.expected or {}, after.expected, after)
    ]


class _Draw:
    """One exercise worked through, with the book's numbers or with those of `rng`."""

    def __init__(
        self, source: ExerciseSet, shared: Namespace, rng: random.Random | None = None
    ) -> None:
        self.source, self.rng = source, rng
        # Drawn names are kept apart: a student's notebook does not have them.
        self.names = dict(shared)
        self.drawn = {**shared, "pick": self._pick}
        self.drawn["seed"] = rng.randrange(1, 100_000) if rng else 0
        self.probes: dict[str, list[Probe]] = {}

    def _pick(self, *values: Any) -> Any:
        return self.rng.choice(values) if self.rng else values[0]

    def fill(self, block: Block) -> Block:
        def value(slot: re.Match[str]) -> str:
            try:
                return eval("f'''{" + slot[1] + "}'''", scope)
            except Exception as error:
                problem = f"{slot[0]} raised {type(error).__name__}: {error}"
                raise self.source.error(block.line, problem) from error

        scope = {**self.drawn, **self.names}
        return replace(block, text=_SLOT.sub(value, block.text).strip("\n"))

    def run(self, block: Block, namespace: Namespace) -> None:
        try:
            exec(compile(block.text, f"<{block.role}>", "exec"), namespace)
        except (ExerciseError, CorpusError):
            raise
        except Exception as error:
            problem = f"the {block.role} block raised {type(error).__name__}: {error}"
            located = self.source.error(block.line, problem)
            spoilt = isinstance(error, AssertionError)
            raise (_UnusableDraw(located) if spoilt else located) from error

    def work(self, exercise: Exercise, number: int) -> tuple[Exercise, Question]:
        for block in exercise.having("draw"):
            self.run(block, self.drawn)
        for block in exercise.having("given"):
            self.run(self.fill(block), self.names)
        untouched = dict(self.names)
        code = {block: self.fill(block) for block in exercise.having("given", "answer")}
        for block in exercise.having("solution"):
            code[block] = self.fill(block)
            self.run(code[block], self.names)
        for block in exercise.having("check"):
            scope = {**self.drawn, **self.names, "expect": partial(self._expect, block)}
            self.run(self.fill(block), scope)
        for block in exercise.having("mistake"):
            self._record_mistake(self.fill(block))
        answers = [Answer(name, probes) for name, probes in self.probes.items()]
        blocks = []
        for block in exercise.blocks:
            if block.role == "choice":
                answer, parts = self._choice(self.fill(block))
                answers.append(answer)
                blocks += parts
            elif block.role not in ("draw", "check"):
                blocks.append(code.get(block) or self.fill(block))
        filled = replace(exercise, blocks=blocks)
        self._check_blank(filled, answers, untouched)
        given, blanks = (
            [b.text for b in filled.having(r)] for r in ("given", "answer")
        )
        points = exercise.difficulty
        return filled, Question(
            f"q{number}", exercise.title, points, answers, given, blanks
        )

    def _expect(
        self,
        block: Block,
        expression: str,
        tolerance: float = 1e-3,
        hidden: bool = False,
    ) -> None:
        name = re.split(r"\W", expression)[0]
        got = observe(name, expression, self.names)
        if "value" not in got:
            problem = got.get("message", f"the solution does not define {name}")
            raise self.source.error(
                block.line, f"{expression} has no value: {problem}."
            )
        value = got["value"]
        if expression == name and isinstance(value, float):
            assert not 0 < abs(value) < 10 * tolerance, (
                f"{name} needs a finer tolerance"
            )
        probe = Probe(expression, form(value), got, tolerance, hidden)
        self.probes.setdefault(name, []).append(probe)

    def _record_mistake(self, block: Block) -> None:
        hint, caught = hint_of(block), False
        wrong = dict(self.names)
        self.run(block, wrong)
        for name, probes in self.probes.items():
            for probe in probes:
                got = observe(name, probe.expression, wrong)
                if not agree(got, probe.expected, probe):
                    probe.mistakes[hint] = (
                        {**got, "message": ""} if "error" in got else got
                    )
                    caught = True
        if not caught:
            raise _UnusableDraw(self.source.error(block.line, "this mistake passes."))

    def _choice(self, block: Block) -> tuple[Answer, list[Block]]:
        order = options(block)
        random.Random(f"{self.source.path.stem}/{block.name}").shuffle(order)
        if self.rng:
            printed = [option.right for option in order]
            while [option.right for option in order] == printed:
                self.rng.shuffle(order)
        lettered = dict(zip(string.ascii_lowercase, order, strict=False))
        (right,) = (letter for letter, option in lettered.items() if option.right)
        mistakes = {o.why: {"value": x} for x, o in lettered.items() if not o.right}
        probe = Probe(block.name, "a string", {"value": right}, 0, False, mistakes)
        texts = {
            "prose": "\n".join(f"- **({x})** {o.text}" for x, o in lettered.items()),
            "answer": f'{block.name} = ...  # a letter in quotes, such as "a"',
            "chosen": f'{block.name} = "{right}"',
            "reasons": "\n".join(
                f"- **({x}) {'Yes' if o.right else 'No'}.** {o.why}"
                for x, o in lettered.items()
            ),
        }
        parts = [Block(role, text, block.line) for role, text in texts.items()]
        return Answer(block.name, [probe], "".join(lettered)), parts

    def _check_blank(
        self, exercise: Exercise, answers: list[Answer], untouched: Namespace
    ) -> None:
        if not answers:
            raise self.source.error(exercise.line, "the check block expects nothing.")
        blanks = exercise.having("answer")
        for block in blanks:
            self.run(block, untouched)
        offered = set().union(*(defined_names(block.text) for block in blanks))
        for answer in answers:
            found = fault(answer, partial(observe, answer.name, namespace=untouched))
            if found != NOT_ATTEMPTED or answer.name not in offered:
                problem = (
                    f"the answer block must define {answer.name}, leaving it as ..."
                )
                raise self.source.error(exercise.line, problem)
            if not answer.for_student(practice=False).probes:
                problem = f"{answer.name} needs one check that is not hidden."
                raise self.source.error(exercise.line, problem)


def hint_of(mistake: Block) -> str:
    """The comment that opens a mistake, as one line."""
    comment = re.split(r"\n(?!#)", mistake.text)[0]
    return " ".join(re.sub(r"(?m)^#", "", comment).split())


def defined_names(code: str) -> set[str]:
    """The names that the top level of some valid code assigns or defines."""
    names, nodes = set(), list[ast.AST](ast.parse(code).body)
    while nodes:
        node = nodes.pop()
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif not isinstance(node, ast.comprehension):
            nodes.extend(ast.iter_child_nodes(node))
    return names
