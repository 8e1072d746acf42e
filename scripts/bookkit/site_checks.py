"""Faults in the built pages that Sphinx does not report."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup

_LOADED = {"script": "src", "img": "src", "iframe": "src", "link": "href"}


def problems(site: Path) -> list[str]:
    pages = [
        path for path in sorted(site.rglob("*.html")) if "_static" not in path.parts
    ]
    anchors = cache(_anchors)
    return [
        f"{path.relative_to(site)}: {problem}"
        for path in pages
        for problem in _page_problems(path, anchors)
    ]


def _anchors(path: Path) -> set[str]:
    return set(re.findall(r'\sid="([^"]+)"', path.read_text(encoding="utf-8")))


def _page_problems(path: Path, anchors: Callable[[Path], set[str]]) -> Iterator[str]:
    page = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
    for tag, attribute in [*_LOADED.items(), ("a", "href")]:
        for element in page.select(f"{tag}[{attribute}]"):
            address = urlsplit(str(element[attribute]))
            if address.netloc:
                if tag != "a":
                    yield f"loads {address.geturl()} from the network"
            elif not (address.scheme or (path.parent / unquote(address.path)).exists()):
                yield f"{address.path} does not exist"
            elif address.fragment and not address.scheme:
                target = path.parent / unquote(address.path or path.name)
                if unquote(address.fragment) not in anchors(target.resolve()):
                    yield f"{address.geturl()} leads to no place on its page"
    for image in page.select("article img"):
        # Without alternative text, Sphinx puts the file's name in its place.
        if str(image.get("alt", ".png")).endswith(".png"):
            yield "a figure has no alternative text"
        if not image.find_parent("figure"):
            yield "a figure has no caption"
    for element in page.select("article p"):
        if markup := re.search(r"\{(glue|cite|eq)\b[:\w]*\}|\$\$", element.get_text()):
            yield f"shows the raw markup {markup[0]}"
