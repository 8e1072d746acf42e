import io

import matplotlib.pyplot as plt
import pytest
from matplotlib.figure import Figure

from course_lib.plots.fonts import font_families


def draw_chinese():
    figure = Figure()
    figure.text(0.1, 0.3, "這部片不好看，这部片不好看")
    figure.text(0.1, 0.6, "唔算突出", weight="bold")
    figure.savefig(io.BytesIO())


def test_chinese_is_drawn_with_our_fonts_and_not_without(caplog):
    with plt.rc_context({"font.family": list(font_families())}):
        draw_chinese()
    assert caplog.messages == []
    with plt.rc_context({"font.family": "DejaVu Sans"}), pytest.warns(match="Glyph"):
        draw_chinese()
