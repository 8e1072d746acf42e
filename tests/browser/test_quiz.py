"""A quiz can be answered by touch, by keyboard, and with no JavaScript."""

import pytest
from playwright.sync_api import expect

from bookkit.pages import BOOK
from bookkit.quizzes import read_quiz

QUESTIONS = read_quiz(BOOK / "quizzes" / "naive_bayes.yml")
PAGE = "book/chapters/naive_bayes.html"


@pytest.mark.parametrize("scripts", [True, False])
def test_each_option_shows_its_own_explanation_when_touched(scripts, site, visit):
    page = visit(
        f"{site}/{PAGE}",
        java_script_enabled=scripts,
        has_touch=True,
        reduced_motion="reduce",
    )
    shown = page.locator(".quiz-why:visible")
    expect(shown).to_have_count(0)
    rows = page.locator(".quiz fieldset").first.locator(".quiz-option")
    for row, option in zip(rows.all(), QUESTIONS[0].options, strict=True):
        row.locator("label").tap()
        expect(shown).to_have_count(1)
        expect(row.locator(".quiz-why:visible")).to_contain_text(option.verdict)


def test_the_keyboard_answers_every_question_and_the_verdict_is_spoken(site, visit):
    page = visit(f"{site}/{PAGE}")
    quiz = page.locator(".quiz")
    quiz.get_by_role("group", name="Question 1").get_by_role("radio").first.focus()
    for number, question in enumerate(QUESTIONS, start=1):
        page.keyboard.press("Space")
        for option in question.options:
            expect(quiz.get_by_role("status")).to_contain_text(option.verdict)
            if option.right:
                break
            page.keyboard.press("ArrowDown")
        expect(quiz.locator(".quiz-tally")).to_have_text(
            f"{number} of {len(QUESTIONS)} right"
        )
        page.keyboard.press("Tab")
        while page.locator(".quiz :focus:not(input, button)").count():
            page.keyboard.press("Tab")  # past any link in a text
    quiz.get_by_role("button", name="Clear my answers").press("Enter")
    expect(quiz.locator(".quiz-why:visible")).to_have_count(0)
    expect(quiz.locator(".quiz-tally")).to_contain_text("0 of")
