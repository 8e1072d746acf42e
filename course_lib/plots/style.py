"""One look for every figure. Series differ in line and marker as well as in colour."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

# Okabe and Ito's palette, which stays distinct under common colour blindness.
BLUE, ORANGE, GREEN, PURPLE, GOLD, SKY = COLOURS = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#CC79A7",
    "#E69F00",
    "#56B4E9",
)
GREY = "#666666"
LINES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)), (0, (8, 2)))
MARKERS = ("o", "s", "^", "D", "v", "P")
HATCHES = ("", "////", "....", "xxxx", "\\\\\\\\", "++")

STYLE: dict[Any, Any] = {
    "figure.figsize": (5.6, 3.5),
    "figure.dpi": 120,
    "figure.facecolor": "white",
    "figure.constrained_layout.use": True,
    "font.size": 11,
    "axes.prop_cycle": plt.cycler(color=COLOURS, linestyle=LINES),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
    "axes.axisbelow": True,
    "grid.color": "#E5E5E5",
    "legend.frameon": False,
    "legend.fontsize": 10,
    "legend.handlelength": 2.6,
    "lines.linewidth": 1.8,
    "lines.markersize": 5,
}


def series_styles() -> Iterator[dict[str, Any]]:
    return cycle(
        {"color": colour, "linestyle": line, "marker": marker}
        for colour, line, marker in zip(COLOURS, LINES, MARKERS, strict=True)
    )


def axes(ax: Axes | None, size: tuple[float, float] | None = None) -> Axes:
    """The axes that were given, or those of a new figure."""
    return ax or plt.subplots(figsize=size, layout="constrained")[1]


def plain(text: object) -> str:
    """A user's word as a label: matplotlib would read its dollar signs as mathematics."""
    return str(text).replace("$", r"\$")
