"""A font for the Chinese, Japanese and Korean that matplotlib's own lacks."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.resources import files

from matplotlib.font_manager import fontManager

_BOOK_FONT = "Noto Sans CJK TC"
_SYSTEM_FONTS = ["PingFang TC", "Microsoft JhengHei", "WenQuanYi Micro Hei"]


@cache
def font_families() -> tuple[str, ...]:
    """The families to draw with; matplotlib tries each in turn for every character.

    The book's environment has its own font, so that a figure is the same on every
    machine. Without that, one of the system's is taken if there is one.
    """
    with suppress(ModuleNotFoundError):
        path = files("noto_cjk_sans_otc") / "NotoSansCJK-Regular.ttc"
        fontManager.ttflist[:] = [
            f for f in fontManager.ttflist if f.name != _BOOK_FONT
        ]
        fontManager.addfont(str(path))
    for name in [_BOOK_FONT, *_SYSTEM_FONTS]:
        if faces := [font for font in fontManager.ttflist if font.name == name]:
            # Matplotlib complains of any bold text if a family has no bold face.
            if all(face.weight != 700 for face in faces):
                fontManager.ttflist.append(replace(faces[0], weight=700))
            return ("DejaVu Sans", name)
    return ("DejaVu Sans",)
