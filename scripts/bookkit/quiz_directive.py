"""The {quiz} directive: a page's questions as groups of radio buttons.

CSS alone shows the explanation of the chosen option. quiz.js adds a tally, and has the
explanation read out by screen readers.
"""

from pathlib import Path

from docutils import nodes
from docutils.statemachine import StringList
from sphinx.util.docutils import SphinxDirective

from bookkit.pages import BookError
from bookkit.quizzes import LETTERS, Option, quiz_path, read_quiz


def _html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


class Quiz(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        path = quiz_path(Path(self.env.doc2path(self.env.docname)))
        self.env.note_dependency(str(path))
        try:
            questions = read_quiz(path)
        except BookError as error:
            raise self.error(str(error)) from None
        parts: list[nodes.Node] = [
            _html('<form class="quiz" autocomplete="off" data-scripts="quiz.js">')
        ]
        for number, question in enumerate(questions, start=1):
            name = f"quiz-{number}"
            parts += [
                _html(
                    f'<fieldset aria-labelledby="{name}-number {name}-text">'
                    f'<legend id="{name}-number">Question {number}</legend>'
                    f'<div class="quiz-text" id="{name}-text">'
                ),
                *self._markdown(question.text),
                _html("</div>"),
            ]
            for letter, option in zip(LETTERS, question.options, strict=False):
                parts += self._option(name, letter, option)
            parts.append(_html("</fieldset>"))
        return [*parts, _html("</form>")]

    def _option(self, name: str, letter: str, option: Option) -> list[nodes.Node]:
        kind = "right" if option.right else "wrong"
        return [
            _html(
                f'<div class="quiz-option quiz-{kind}">'
                f'<input type="radio" name="{name}" id="{name}{letter}">'
                f'<label for="{name}{letter}">'
            ),
            *self._markdown(option.text),
            _html(f'</label><div class="quiz-why" id="{name}{letter}-why">'),
            *self._markdown(f"**{option.verdict}** {option.why}"),
            _html("</div></div>"),
        ]

    def _markdown(self, text: str) -> list[nodes.Node]:
        holder = nodes.Element()
        self.state.nested_parse(StringList(text.split("\n")), self.lineno, holder)
        return list(holder.children)
