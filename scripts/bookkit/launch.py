"""The buttons that lead from a page to its generated notebook."""

import re
import shutil
import subprocess
from functools import cache
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sphinx.application import Sphinx
from sphinx.errors import ConfigError

# https://user@host/path, ssh://git@host:22/path or git@host:path. The host must end in
# letters after a dot, which rules out local paths, IP addresses and ssh aliases.
_HOST = r"(?:[^/@]+@)?(?P<host>(?:[a-z\d-]+\.)+[a-z]{2,})"
_PATH = r"(?P<path>[\w.~-][\w.~/-]*?)(?:\.git)?/?"
_REMOTES = [
    rf"(?P<scheme>https?)://{_HOST}(?P<port>:\d+)?/{_PATH}",
    rf"(?:ssh|git)://{_HOST}(?::\d+)?/{_PATH}",
    rf"{_HOST}:/?{_PATH}",
]


def web_address(remote: str) -> str | None:
    """Where a git remote is on the web, without any user name or token."""
    for pattern in _REMOTES:
        if match := re.fullmatch(pattern, remote.strip(), re.I):
            parts = match.groupdict()
            scheme, port = parts.get("scheme", "https"), parts.get("port") or ""
            return f"{scheme}://{parts['host'].lower()}{port}/{parts['path']}"
    return None


@cache
def repository(setting: str, root: Path) -> str | None:
    """The address in _config.yml, else that of the remote `origin`, else none."""
    if setting:
        if address := web_address(setting):
            return address
        raise ConfigError(
            "repository.url in _config.yml is not a web address. Write it as "
            "https://HOST/OWNER/NAME, or leave it empty to use the git remote."
        )
    # Unpacked inside someone else's checkout, the book must not take that one's remote.
    if not ((root / ".git").exists() and shutil.which("git")):
        return None
    command = ["git", "config", "--get", "remote.origin.url"]
    result = subprocess.run(command, cwd=root, capture_output=True, text=True)
    return web_address(result.stdout)


def binder_address(address: str, notebook: str) -> str:
    """Binder builds the repository's default branch, and opens `notebook` in JupyterLab."""
    host, path = address.split("/", 3)[2:]
    source = {
        "github.com": f"gh/{path}",
        "gitlab.com": f"gl/{quote(path, safe='')}",
    }.get(host, f"git/{quote(address, safe='')}")
    return f"https://mybinder.org/v2/{source}/HEAD?urlpath=lab/tree/{quote(notebook)}"


def add_buttons(app: Sphinx, name: str, template: str, context: Any, tree: Any) -> None:
    root = Path(app.srcdir)
    notebook = f"notebooks/{name.removeprefix('book/')}.ipynb"
    if tree is None or not (root / notebook).exists():
        return
    copy = Path(app.outdir) / notebook
    copy.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(root / notebook, copy)
    download = context["pathto"](notebook, 1)

    setting = app.config.html_theme_options.get("repository_url", "")
    if address := repository(setting, root):
        launch, label = binder_address(address, notebook), "Launch in Binder"
    else:
        launch = context["pathto"]("book/guides/learners") + "#running-the-notebooks"
        label = "Launch on your computer"
    buttons = (
        f'<p class="notebook-buttons"><a class="launch" href="{escape(launch)}">{label}</a> '
        f'<a href="{escape(download)}" download>Download the notebook</a></p>'
    )
    context["body"] = context["body"].replace("</h1>", f"</h1>\n{buttons}", 1)

    # The theme's own menu would offer a notebook that is full of raw MyST.
    for menu in context["header_buttons"]:
        for button in menu.get("buttons", []):
            if button["label"] == "download-notebook-button":
                button["url"] = download
