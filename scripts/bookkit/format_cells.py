"""Formatting the Python cells of a MyST page with ruff."""

import re
import subprocess

from bookkit.pages import ROOT, BookError, Page

_OPTIONS = r"---\n.*?\n---\n|(?::[^\n]*\n)+\n"
_CELL = re.compile(
    rf"^(```\{{code-cell\}} ipython3\n(?:{_OPTIONS})?|```python \w+\n)(.*?)^```$",
    re.M | re.S,
)
# An exercise's <<slot>> is not Python, so a name stands in for it meanwhile.
_SLOT = re.compile(r"<<.+?>>")


def format_page(page: Page) -> None:
    def formatted(cell: re.Match[str]) -> str:
        opening, code = cell.groups()
        if code.startswith("%") or "= !" in code:
            return cell[0]
        slots = iter(_SLOT.findall(code))
        code = _SLOT.sub("_SLOT_", code)
        command = ["ruff", "format", "--stdin-filename", "cell.py"]
        result = subprocess.run(
            command, input=code, cwd=ROOT, capture_output=True, text=True
        )
        if result.returncode:
            raise BookError(f"{page.name}: {result.stderr}{code}")
        return f"{opening}{re.sub('_SLOT_', lambda _: next(slots), result.stdout)}```"

    text = page.path.read_text(encoding="utf-8")
    page.path.write_text(_CELL.sub(formatted, text), encoding="utf-8")
