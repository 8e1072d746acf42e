"""Which parts of a chapter become slides."""

import pytest
from bs4 import BeautifulSoup

from bookkit.pages import BookError
from bookkit.slides import sentences, slides_of

CHAPTER = """<article><section><h1>Odds</h1><p>Why so?</p><p>Passed over.</p>
<section><h2>Ratios</h2>
<div class="math">passed over</div>
<p>The ratio is</p><div class="math" id="equation-r">r</div><p>for all. Passed over.</p>
<!-- slide --><p>Marked.</p>
<div class="cell"><pre>passed over</pre><figure>A plot</figure></div>
<div class="cell tag_slide"><pre>passed over</pre><div class="cell_output">0.8</div></div>
</section>
<section><h2>What to remember</h2><p>This. That.</p><p>Passed over.</p></section>
</section></article>"""


def parsed(html):
    return BeautifulSoup(html, "html.parser")


def test_only_the_marked_parts_are_taken_in_their_order():
    found = [
        (s.heading, parsed(s.content).get_text("|")) for s in slides_of(parsed(CHAPTER))
    ]
    assert found == [
        ("", "Odds"),
        ("The question", "Why so?"),
        ("Ratios", "The ratio is|r|for all."),
        ("Ratios", "Marked."),
        ("Ratios", "A plot"),
        ("Ratios", "0.8"),
        ("What to remember", "This.|That."),
    ]


def test_a_chapter_without_a_summary_is_refused():
    with pytest.raises(BookError, match="What to remember"):
        slides_of(parsed(CHAPTER.replace("What to remember", "The end")))


def test_sentences_end_only_where_a_reader_would_stop():
    paragraph = parsed(
        "<p>Ng et al. (2001) got 0.5 &lt; 1. <em>No. Never</em> is one. Why?</p>"
    )
    assert sentences(paragraph.p) == [
        "Ng et al. (2001) got 0.5 &lt; 1.",
        "<em>No. Never</em> is one.",
        "Why?",
    ]
