"""Formatting the Python cells of a MyST page with ruff."""

import re
import subprocess

from bookkit.pages import ROOT, BookError, Page

_OPTIONS = r"---\n.*?\n---\n|(?::[^\n]*\n)+\n"
_CELL = re.compile(
    rf"^(```\{{code-cell\}} ipython3\n(?:{_OPTIONS})?)(.*?)^```$", re.M | re.S
)


def format_page(page: Page) -> None:
    def formatted(cell: re.Match[str]) -> str:
        opening, code = cell.groups()
        if code.startswith("%"):
            return cell[0]
        command = ["ruff", "format", "--stdin-filename", "cell.py"]
        result = subprocess.run(
            command, input=code, cwd=ROOT, capture_output=True, text=True
        )
        if result.returncode:
            raise BookError(f"{page.name}: {result.stderr}{code}")
        return f"{opening}{result.stdout}```"

    text = page.path.read_text(encoding="utf-8")
    page.path.write_text(_CELL.sub(formatted, text), encoding="utf-8")
