"""Headless Chromium, and the rendered book served on loopback."""

import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from bookkit.render import HTML

BROWSERS = ["chromium", "google-chrome", "google-chrome-stable", "chromium-browser"]
# No name resolves, so neither a page nor the browser itself can reach the network.
OFFLINE = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


# Playwright holds the thread's event loop, so it must stop before other tests run.
@pytest.fixture(scope="package")
def browser():
    chosen = os.environ.get("BOOK_CHROMIUM")
    found = next(
        filter(None, map(shutil.which, [chosen] if chosen else BROWSERS)), None
    )
    if chosen and not found:
        pytest.fail(f"BOOK_CHROMIUM is {chosen}, which is not a program.")
    if not found:
        unavailable("needs Chromium: install it, or set BOOK_CHROMIUM to its path")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=found, args=[*OFFLINE, "--disable-gpu"]
        )
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def site():
    if not (HTML / "index.html").exists():
        unavailable("needs the rendered book: run `make browser`")

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(Handler, directory=HTML)
    ) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="package")
def phone(browser):
    """Shared, so that its cache spares every page the theme's scripts."""
    return browser.new_context(**PHONE, color_scheme="dark")


@pytest.fixture
def visit(browser, phone):
    """Open an address on a dark phone, or with other settings.

    A script error, a failed request or a request to the outside fails the test.
    """
    faults, opened = [], []

    def check_request(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1"):
            faults.append(f"asks for {request.url}")

    def check_response(response):
        if response.status >= 400:
            faults.append(f"lacks {response.url}")

    def open_page(address, **settings):
        page = browser.new_page(**settings) if settings else phone.new_page()
        opened.append(page)
        page.on("pageerror", lambda error: faults.append(f"throws {error}"))
        page.on("request", check_request)
        page.on("response", check_response)
        page.goto(address)
        if settings.get("java_script_enabled", True):
            page.evaluate("window.MathJax?.startup?.promise.then(() => null)")
            page.evaluate("document.fonts.ready.then(() => null)")
        return page

    yield open_page
    for page in opened:
        page.close()
    assert faults == []
