"""Every page of the book, on a phone, in the dark and with no network."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from bookkit.pages import BOOK, NOTEBOOKS, ROOT

FAULTS = Path(__file__).with_name("faults.js").read_text(encoding="utf-8").rstrip(";\n")
PAGES = sorted(
    p.relative_to(ROOT).with_suffix("").as_posix() for p in BOOK.rglob("*.md")
)


@pytest.mark.parametrize("name", [*PAGES, "search", "genindex"])
def test_the_page_is_fit_to_read(name, site, visit):
    page = visit(f"{site}/{name}.html")
    assert page.locator("html").get_attribute("data-theme") == "dark"
    assert page.evaluate(FAULTS) == []

    for script, user in [("quiz.js", ".quiz"), ("play/", "figure.playing")]:
        loaded = page.locator(f"script[src*='_static/{script}']").count()
        assert bool(loaded) == bool(page.locator(user).count())

    if name.startswith(("book/chapters/", "book/exercises/")):
        notebook = NOTEBOOKS / f"{name.removeprefix('book/')}.ipynb"
        address = page.locator(".notebook-buttons [download]").evaluate("a => a.href")
        is_generated = page.request.get(address).body() == notebook.read_bytes()
        assert is_generated
        expect(page.locator(".notebook-buttons .launch")).to_be_visible()


def test_the_checks_find_faults(site, visit):
    page = visit(f"{site}/book/reference/notation.html")
    wide = page.evaluate("MathJax.tex2chtml('x + '.repeat(20) + 'x').outerHTML")
    for fault, html in {
        "scrolls sideways": '<p style="width: 500px">x</p>',
        "not typeset": '<span class="math">x</span>',
        "too wide": f'<div class="math">{wide}</div>',
        "does not load": "<img>",
        "not described": '<img alt="plot">',
        "no font has": "<p>\U000323af</p>",
        "faint in dark mode": '<p style="color: #222">x</p>',
    }.items():
        page.locator("article").evaluate("(a, html) => a.innerHTML = html", html)
        assert fault in " ".join(page.evaluate(FAULTS))


def test_the_search_leads_to_the_chapter(site, visit):
    page = visit(f"{site}/book/index.html")
    page.keyboard.press("Control+k")
    page.keyboard.type("Lidstone")
    page.keyboard.press("Enter")
    page.locator("#search-results a[href*='chapters/naive_bayes']").first.click()
    expect(page.locator("article h1")).to_contain_text("Naive Bayes")


def test_the_download_button_saves_the_notebook(site, visit):
    page = visit(f"{site}/book/exercises/naive_bayes.html")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the notebook").tap()
    assert download.value.suggested_filename == "naive_bayes.ipynb"
