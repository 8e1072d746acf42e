"""The decks work from a folder, with no server and no network."""

import pytest
from playwright.sync_api import expect

from bookkit.decks import write_decks
from bookkit.pages import BOOK
from bookkit.render import HTML
from bookkit.site_checks import problems

SCREEN = {"viewport": {"width": 1280, "height": 720}}
SMALLEST = """() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))
  .then(() => Math.min(...[...document.querySelectorAll(".slide:not(.figure-slide) .content")]
    .map(content => content.style.scale * parseFloat(getComputedStyle(content).fontSize))))"""


@pytest.fixture(scope="module")
def decks(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("slides")
    write_decks(HTML, folder)
    return folder


def test_the_folder_holds_all_that_the_decks_need(decks):
    assert problems(decks) == []


@pytest.mark.parametrize("chapter", sorted(p.stem for p in BOOK.glob("chapters/*.md")))
def test_a_deck_has_the_marked_parts(chapter, decks):
    source = (BOOK / "chapters" / f"{chapter}.md").read_text(encoding="utf-8")
    deck = (decks / f"{chapter}.html").read_text(encoding="utf-8")
    assert deck.index("<h2>The question") < deck.index("<h2>What to remember")
    assert deck.count('class="eqno"') == source.count("\n$$ (")
    assert deck.count("<figure") == source.count("\n  figure:")
    assert deck.count("<fieldset") >= 5


@pytest.mark.parametrize("chapter", ["cross_validation", "odds"])
def test_a_wordy_deck_is_typeset_and_legible(chapter, decks, visit):
    page = visit((decks / f"{chapter}.html").as_uri(), **SCREEN)
    assert page.locator(".math mjx-math").count() == page.locator(".math").count() > 0
    assert page.evaluate(SMALLEST) >= 18


def test_keys_turn_the_slides_and_a_slider_keeps_its_own(decks, visit):
    page = visit((decks / "trees.html").as_uri(), **SCREEN)
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("heading")).to_have_text("The question")
    number = page.evaluate(
        "[...document.querySelectorAll('.slide')].findIndex(s => s.querySelector('.play'))"
    )
    page.evaluate(f"location.hash = {number + 1}")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".current .play-says")).to_contain_text("8 leaves")
    page.keyboard.press("PageDown")
    assert page.url.endswith(f"#{number + 2}")
