"""Quiz files are read as typed, and their faults are named."""

import pytest

from bookkit.pages import BOOK, BookError, Page
from bookkit.plain_markdown import plain_markdown
from bookkit.quizzes import quiz_path, read_quiz

QUIZ = """\
- question: Is $\\theta$ a `float`?
  options:
    - text: No
      why: See [odds](odds.md).
    - {text: 0.50, why: It is., right: true}
"""


@pytest.fixture
def write_quiz(tmp_path):
    def write(text):
        path = tmp_path / "book" / "quizzes" / "page.yml"
        path.parent.mkdir(parents=True)
        path.write_text(text)
        return path

    return write


@pytest.mark.parametrize(
    "path", sorted(BOOK.glob("chapters/*.md")), ids=lambda path: path.stem
)
def test_a_chapter_ends_with_a_quiz_of_five_questions_or_more(path):
    assert "```{quiz}" in path.read_text(encoding="utf-8").rpartition("\n## ")[2]
    questions = read_quiz(quiz_path(path))
    assert len(questions) >= 5
    places = {[option.right for option in q.options].index(True) for q in questions}
    assert len(places) > 1, "the right option is always in the same place"


def test_texts_stay_as_they_were_typed(write_quiz):
    (question,) = read_quiz(write_quiz(QUIZ))
    assert question.text == "Is $\\theta$ a `float`?"
    assert [(o.text, o.right) for o in question.options] == [
        ("No", False),
        ("0.50", True),
    ]


def test_a_notebook_folds_the_answers_away(write_quiz, tmp_path):
    write_quiz(QUIZ)
    page = tmp_path / "book" / "chapters" / "page.md"
    page.parent.mkdir()
    page.write_text("```{quiz}\n```")
    shown, folded = plain_markdown(page.read_text(), Page(page), {}).split("<details>")
    assert "**(b)** 0.50" in shown
    assert "Right" not in shown
    assert "**(a) Not so.** See [odds](odds.ipynb).\n\n**(b) Right.** It is." in folded


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (", right: true", "", "line 1: exactly one option .* not 0"),
        ("text: No", "text: No\n      right: true", "not 2"),
        ("right: true", "right: yes", "line 5: write `right: true`"),
        ("why: It is.", "why: It is, surely", "line 5: 'surely' is not a key"),
        (" why: It is.,", "", "line 5: `why:` is missing"),
        ("text: No", "text: No\n      text: Yes", "line 4: `text:` comes twice"),
        ("text: No", "text: 0.50", "the same text"),
        ("text: No", "text: [1, 2]", "line 3: a text is needed"),
        ("text: No", "text:", "a text is needed"),
        ("text: No", 'text: "$\\theta$"', "line 3: double quotes"),
        ("text: No", "text: a: b", "not valid YAML"),
        ("    - {text", "    # {text", "2 to 26 options"),
        (QUIZ, "- just words", "needs `question:` and `options:`"),
        (QUIZ, "", "must be a list"),
    ],
)
def test_a_fault_is_named_with_its_place(old, new, message, write_quiz):
    with pytest.raises(BookError, match=f"page.yml.*{message}"):
        read_quiz(write_quiz(QUIZ.replace(old, new)))


def test_a_missing_quiz_is_named(tmp_path):
    with pytest.raises(BookError, match=r"no quiz quizzes/svm\.yml"):
        read_quiz(tmp_path / "quizzes" / "svm.yml")
