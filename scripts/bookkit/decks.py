"""A folder of slide decks, one for each chapter, that works with no network."""

import re
import shutil
from html import escape
from pathlib import Path

from bs4 import BeautifulSoup

from bookkit.pages import BUILD, BookError
from bookkit.slides import slides_of

SLIDES = BUILD / "slides"

_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="_static/quiz.css">
<link rel="stylesheet" href="_static/play/play.css">
<link rel="stylesheet" href="_static/slides/deck.css">
</head>
<body>
{body}
</body>
</html>
"""


def write_decks(site: Path, folder: Path) -> None:
    """Make `folder` from the chapters of the book that has been rendered in `site`."""
    chapters = sorted(site.glob("book/chapters/*.html"))
    if not chapters:
        raise BookError(
            "The slides are made from the rendered book. Run `make slides`."
        )
    shutil.rmtree(folder, ignore_errors=True)
    for shared in ("mathjax", "_images", "_static/play", "_static/slides"):
        shutil.copytree(site / shared, folder / shared)
    shutil.copy(site / "_static" / "quiz.css", folder / "_static")
    titles = {}
    for chapter in chapters:
        try:
            title, body = _deck(chapter)
        except BookError as error:
            raise BookError(f"chapters/{chapter.stem}: {error}") from None
        _write(folder / chapter.name, title, body)
        titles[title] = chapter.name
    in_order = sorted(titles, key=lambda title: int(title.partition(".")[0]))
    links = "".join(f'<p><a href="{titles[t]}">{escape(t)}</a></p>' for t in in_order)
    _write(folder / "index.html", "Slides", f"<main><h1>Slides</h1>{links}</main>")


def _deck(chapter: Path) -> tuple[str, str]:
    page = BeautifulSoup(chapter.read_text(encoding="utf-8"), "html.parser")
    (article,) = page.select("article")
    for image in article.select("img"):
        image["src"] = str(image["src"]).removeprefix("../../")
    slides = [
        f'<section class="slide {slide.kind}-slide">'
        + (f"<h2>{slide.heading}</h2>" if slide.heading else "")
        + f'<div class="room"><div class="content">{slide.content}</div></div></section>'
        for slide in slides_of(article)
    ]
    data = [str(element) for element in article.select("script[data-play]")]
    asked = " ".join(re.findall(r'data-scripts="([^"]+)"', "".join(data))).split()
    scripts = [
        *(f"_static/{name}" for name in dict.fromkeys(asked)),
        "_static/slides/deck.js",
        "mathjax/tex-chtml.js",
    ]
    loaders = [f'<script defer src="{script}"></script>' for script in scripts]
    body = "\n".join(['<main class="deck">', *slides, "</main>", *data, *loaders])
    return article.select("h1")[0].text, body


def _write(path: Path, title: str, body: str) -> None:
    path.write_text(_PAGE.format(title=escape(title), body=body), encoding="utf-8")
