"""One frame of a scene as a picture, for notebooks and for pages without JavaScript."""

import base64
import io
import json
import textwrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from course_lib.plots.play.marks import Frame, Mark, Panel
from course_lib.plots.style import BLUE, GREEN, GREY, ORANGE, plain

_COLOURS = {
    "blue": BLUE,
    "orange": ORANGE,
    "green": GREEN,
    "ink": "black",
    "grey": GREY,
}
_MARKERS = {"circle": "o", "square": "s", "diamond": "D", "ring": "o"}
_ANCHORS = {"start": "left", "middle": "center", "end": "right"}
_INCHES = 6.4
_POINTS_PER_PIXEL = 0.7


def draw(panels: list[Panel], frame: Frame, settings: str) -> Figure:
    rows: list[list[int]] = [[]]
    for number, panel in enumerate(panels):
        if sum(panels[other].share for other in rows[-1]) + panel.share > 1.001:
            rows.append([])
        rows[-1].append(number)
    heights = [
        max(0.85 * _INCHES * panels[n].share * panels[n].shape for n in row)
        for row in rows
    ]
    tall = sum(heights) + 0.5 * len(rows) + 1.3
    figure = Figure(figsize=(_INCHES, tall), layout="constrained")
    grid = figure.add_gridspec(len(rows), height_ratios=heights)
    for level, row in enumerate(rows):
        shares = [panels[number].share for number in row]
        cells = grid[level].subgridspec(1, len(row), width_ratios=shares)
        for column, number in enumerate(row):
            _panel(
                figure.add_subplot(cells[column]), panels[number], frame.marks[number]
            )
    title = "\n".join([settings, *textwrap.wrap(frame.says, 84)])
    figure.suptitle(plain(title), fontsize=10, x=0.02, ha="left")
    figure.legend(loc="outside lower center", ncols=3, fontsize=9)
    return figure


def notebook_output(
    figure: Figure, data: dict[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The picture, and as its metadata what the book's script needs to replace it."""
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    packed = json.dumps(
        data, separators=(",", ":"), ensure_ascii=False, allow_nan=False
    )
    return {"image/png": base64.b64encode(picture.getvalue()).decode()}, {
        "play": packed
    }


def _panel(ax: Axes, panel: Panel, marks: list[Mark]) -> None:
    layers = ["area", "lines", "dots", "text"]
    for mark in panel.marks + marks:
        _mark(ax, mark, layer=1 + layers.index(mark["kind"]))
    for axis, ours in ((ax.xaxis, panel.x), (ax.yaxis, panel.y)):
        places, names = [t[0] for t in ours.ticks], [plain(t[1]) for t in ours.ticks]
        axis.set_ticks(places, names, fontsize=9)
        axis.set_label_text(plain(ours.label), fontsize=10)
    ax.set(xlim=(panel.x.low, panel.x.high), ylim=(panel.y.low, panel.y.high))
    ax.set_box_aspect(panel.shape)
    ax.spines[:].set(visible=True, color=GREY)


def _mark(ax: Axes, mark: Mark, layer: int) -> None:
    colour = _COLOURS[mark.get("colour", "ink")]
    common: dict[str, Any] = {"label": plain(mark.get("label", "")), "zorder": layer}
    match mark["kind"]:
        case "area" if mark["paths"]:
            rings = [Path([*ring, ring[0]], closed=True) for ring in mark["paths"]]
            path = Path.make_compound_path(*rings)
            ax.add_patch(
                PathPatch(path, fc=colour, lw=0, alpha=mark["opacity"], **common)
            )
        case "lines" if mark["paths"]:
            # A gap between paths keeps them one line, with one entry in the key.
            points = [p for path in mark["paths"] for p in [*path, [np.nan, np.nan]]]
            dashes, width = "--" if mark.get("dashed") else "-", mark["width"]
            x, y = np.transpose(points)
            ax.plot(x, y, dashes, color=colour, lw=width * _POINTS_PER_PIXEL, **common)
        case "dots" if mark["points"]:
            x, y = np.transpose(mark["points"])
            areas = (2 * _POINTS_PER_PIXEL * np.array(mark["size"])) ** 2
            is_ring = mark["shape"] == "ring"
            paint: dict[str, Any] = (
                {"fc": "none", "ec": colour} if is_ring else {"fc": colour, "lw": 0}
            )
            ax.scatter(x, y, areas, marker=_MARKERS[mark["shape"]], **paint, **common)
        case "text":
            x, y = mark["at"]
            ax.text(
                x,
                y,
                plain(mark["text"]),
                ha=_ANCHORS[mark.get("anchor", "middle")],
                va="center",
                fontsize=12 if mark.get("strong") else 9,
                fontweight="bold" if mark.get("strong") else "normal",
                zorder=layer,
            )
