"""Diagrams of ideas, which show no data."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from course_lib.plots.style import BLUE, GREY, axes


def flow(
    rows: Sequence[Sequence[str]], *, headings: Sequence[str], ax: Axes | None = None
) -> Axes:
    """Rows of boxes joined by arrows from left to right, under column `headings`."""
    ax = axes(ax, (5.6, 0.4 + 0.8 * len(rows)))
    for column, heading in enumerate(headings):
        ax.text(
            column, -0.62, heading, ha="center", va="center", color=GREY, style="italic"
        )
    box = {"boxstyle": "round,pad=0.45", "facecolor": (BLUE, 0.1), "edgecolor": BLUE}
    for row, labels in enumerate(rows):
        boxes = [
            ax.text(column, row, label, ha="center", va="center", fontsize=10, bbox=box)
            for column, label in enumerate(labels)
        ]
        for column in range(len(labels) - 1):
            ends = {
                "patchA": boxes[column].get_bbox_patch(),
                "patchB": boxes[column + 1].get_bbox_patch(),
            }
            arrow = {"arrowstyle": "->", "color": GREY, **ends}
            ax.annotate("", (column + 1, row), (column, row), arrowprops=arrow)
    ax.set(xlim=(-0.45, len(headings) - 0.55), ylim=(len(rows) - 0.55, -0.8))
    ax.set_axis_off()
    return ax
