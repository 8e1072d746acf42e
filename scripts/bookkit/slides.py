"""The marked parts of a rendered chapter, as slides. docs/writing.md lists the marks.

Working from the HTML means that quoted numbers, citations and equation numbers are
just those of the book.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from bs4 import BeautifulSoup, Comment, NavigableString, Tag

from bookkit.pages import BookError

SUMMARY = "What to remember"
_CHARACTERS_ON_A_SLIDE = 360
_CHARACTERS_OF_LEAD = 170
_SENTENCE_END = re.compile(r"(?<!\bal\.)(?<=[.?!])\s+(?![a-z])|(?<=[.?!]”)\s+(?![a-z])")


@dataclass(frozen=True)
class Slide:
    kind: str
    heading: str
    content: str


def slides_of(article: Tag) -> list[Slide]:
    for ornament in article.select(".headerlink, .notebook-buttons"):
        ornament.decompose()
    for link in article.select("a"):
        link.unwrap()
    title, opening = article.select_one("h1"), article.select_one("section > p")
    if not (title and opening and SUMMARY in [h.text for h in article.select("h2")]):
        raise BookError(
            f"A deck needs a title, an opening paragraph and a section {SUMMARY!r}."
        )
    slides = [
        Slide("title", "", str(title)),
        Slide("text", "The question", _paragraphs(_up_to_the_question(opening))),
    ]
    heading = title.decode_contents()
    for part in article.select("section > :not(section)"):
        if part.name in ("h2", "h3"):
            heading = part.decode_contents()
        else:
            slides += _slides_from(part, heading)
    return slides


def sentences(paragraph: Tag) -> list[str]:
    """Each as HTML. A full stop inside maths, code or emphasis ends no sentence."""
    found = [""]
    for child in paragraph.children:
        if isinstance(child, NavigableString):
            first, *rest = (escape(p, quote=False) for p in _SENTENCE_END.split(child))
            found[-1] += first
            found += rest
        else:
            found[-1] += str(child)
    return [sentence.strip() for sentence in found if sentence.strip()]


def _slides_from(part: Tag, heading: str) -> Iterator[Slide]:
    classes, marked = part.get_attribute_list("class"), _is_marked(part)
    if "math" in classes and (marked or part.get("id")):
        yield Slide("equation", heading, _with_its_sentence(part))
    elif "admonition" in classes:
        name, *body = part.find_all(recursive=False)
        text = "".join(
            _paragraphs(sentences(p)) if p.name == "p" else str(p) for p in body
        )
        yield Slide("text", name.decode_contents(), text.replace("; to ", ";<br>to "))
    elif figures := part.select("figure") or [part] * (part.name == "figure"):
        yield from (Slide("figure", heading, str(figure)) for figure in figures)
    elif "quiz" in classes:
        for question in part.select("fieldset"):
            yield Slide("question", "Quiz", f'<form class="quiz">{question}</form>')
    elif heading == SUMMARY and part.name == "p":
        # Any later paragraph only leads on to the next chapter.
        if not part.find_previous_sibling("p"):
            yield from (
                Slide("text", heading, text) for text in _lists(sentences(part))
            )
    elif marked and part.name == "p":
        yield Slide("text", heading, _paragraphs(sentences(part)))
    elif marked or "tag_slide" in classes:
        yield Slide("table", heading, str(part.select_one(".cell_output") or part))


def _up_to_the_question(opening: Tag) -> list[str]:
    """What follows the last question would give away the answer."""
    told = sentences(opening)
    questions = [
        n for n, sentence in enumerate(told, start=1) if sentence.endswith("?")
    ]
    return told[: max(questions, default=len(told))]


def _is_marked(part: Tag) -> bool:
    before = next((s for s in part.previous_siblings if str(s).strip()), None)
    return isinstance(before, Comment) and before.strip() == "slide"


def _with_its_sentence(equation: Tag) -> str:
    """An equation is part of a sentence, which may begin before it and end after it."""
    before, after = equation.find_previous_sibling(), equation.find_next_sibling()
    lead: list[str] = []
    rest: list[str] = []
    if before and before.name == "p":
        earlier = sentences(before)
        while earlier and _length(" ".join(lead)) < _CHARACTERS_OF_LEAD:
            lead.insert(0, earlier.pop())
    if after and after.name == "p" and (after.text[0].islower() or _names_it(after)):
        rest = sentences(after)[:1]
    return f"<p>{' '.join(lead)}</p>{equation}{_paragraphs(rest)}"


def _names_it(paragraph: Tag) -> bool:
    return "<strong>" in sentences(paragraph)[0]


def _paragraphs(texts: list[str]) -> str:
    return "".join(f"<p>{text}</p>" for text in texts)


def _lists(items: list[str]) -> Iterator[str]:
    pages: list[list[str]] = [[]]
    for item in items:
        if pages[-1] and _length("".join([*pages[-1], item])) > _CHARACTERS_ON_A_SLIDE:
            pages.append([])
        pages[-1].append(f"<li>{item}</li>")
    return (f"<ul>{''.join(page)}</ul>" for page in pages)


def _length(html: str) -> int:
    return len(BeautifulSoup(f"<p>{html}</p>", "html.parser").text)
