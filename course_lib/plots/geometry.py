"""Models drawn as shapes: boundaries in the plane, and trees."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from course_lib._types import Matrix, Vector
from course_lib.plots.style import BLUE, COLOURS, GREY, axes, plain, series_styles


def plane(
    X: Matrix,
    y: Vector,
    model: Any = None,
    *,
    margins: bool = False,
    xlabel: str = "$x_1$",
    ylabel: str = "$x_2$",
    title: str = "",
    legend: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Points with two features, over the regions of a fitted `model`.

    `margins` adds an SVM's margins, and rings its support vectors.
    """
    ax, X, y = axes(ax, (4.6, 4.2)), np.asarray(X, dtype=float), np.asarray(y)
    if X.ndim != 2 or X.shape[1] != 2:
        raise ValueError(f"X must have two columns, but its shape is {X.shape}.")
    classes = np.unique(y)
    for label, style in zip(classes, series_styles(), strict=False):
        style = style | {"linestyle": "", "label": plain(label)}
        ax.plot(*X[y == label].T, **style)
    pad = 0.15 * np.ptp(X, axis=0).max()
    across, up = (np.linspace(x.min() - pad, x.max() + pad, 150) for x in X.T)
    if model is not None:
        grid = np.reshape(np.meshgrid(across, up), (2, -1)).T
        if len(classes) == 2 and hasattr(model, "decision_function"):
            score = model.decision_function(grid).reshape(150, 150)
        else:
            score = (
                np.searchsorted(classes, model.predict(grid)).reshape(150, 150) - 0.5
            )
        borders = list(range(len(classes) - 1))
        fill = ListedColormap(COLOURS[: len(classes)])
        region = np.digitize(score, borders)
        ax.pcolormesh(
            across, up, region, cmap=fill, vmin=0, vmax=len(borders), alpha=0.1
        )
        ax.contour(across, up, score, borders, colors="black", linewidths=1.2)
        if margins:
            ax.contour(
                across,
                up,
                score,
                [-1, 1],
                colors=GREY,
                linestyles="dashed",
                linewidths=1,
            )
            ax.plot(
                *X[model.support_].T,
                "o",
                markersize=11,
                fillstyle="none",
                color="black",
                mew=0.8,
            )
    ax.set(xlabel=xlabel, ylabel=ylabel, title=title, aspect="equal")
    ax.set(xlim=(across[0], across[-1]), ylim=(up[0], up[-1]))
    if legend:
        ax.legend(frameon=True, handlelength=1)
    return ax


def tree(
    model: Any,
    feature_names: Sequence[str],
    *,
    max_depth: int = 3,
    ax: Axes | None = None,
) -> Axes:
    """A fitted `DecisionTree`, from left to right, down to `max_depth` questions.

    A leaf shows its class, and how much of its training weight has that class.
    """
    nodes, places = model.tree_, {}
    ends: list[int] = []

    def place(node: int) -> float:
        if nodes.feature[node] < 0 or nodes.depth[node] == max_depth:
            ends.append(node)
            places[node] = float(len(ends))
        else:
            places[node] = (place(nodes.left[node] + 1) + place(nodes.left[node])) / 2
        return places[node]

    place(0)
    ax = axes(ax, (5.6, 0.5 + 0.52 * len(ends)))
    for node, height in places.items():
        depth, counts = nodes.depth[node], nodes.totals[node]
        box = {"boxstyle": "round,pad=0.3", "facecolor": "white", "edgecolor": BLUE}
        if node in ends:
            more = " …" * int(nodes.feature[node] >= 0)
            label = model.classes_[counts.argmax()]
            text = f"{label}{more}\n{counts.max():,.0f} of {counts.sum():,.0f}"
            box |= {
                "boxstyle": "square,pad=0.3",
                "facecolor": "#EEEEEE",
                "edgecolor": GREY,
            }
        else:
            word, cut = feature_names[nodes.feature[node]], nodes.threshold[node]
            text = f"“{word}”?" if cut == 0.5 else f"{word} > {cut:.2g}?"
            for child, answer in enumerate(["no", "yes"], nodes.left[node]):
                ax.plot(
                    [depth, depth, depth + 1],
                    [height, *[places[child]] * 2],
                    "-",
                    color=GREY,
                    lw=1,
                )
                ax.annotate(
                    answer,
                    (depth, places[child]),
                    (3, 3),
                    textcoords="offset points",
                    fontsize=9,
                )
        ax.text(
            depth, height, plain(text), ha="center", va="center", fontsize=10, bbox=box
        )
    ax.set(xlim=(-0.4, nodes.depth[ends].max() + 0.45), ylim=(len(ends) + 0.5, 0.5))
    ax.set_axis_off()
    return ax
