"""Figures of the tables that `course_lib.evaluation` returns."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from course_lib.plots.style import GREY, axes, plain, series_styles

_SQUARE = (4.4, 4.2)


def confusion(matrix: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """A confusion matrix with its counts, each row shaded by its shares."""
    side = min(5.6, 2.2 + 0.4 * len(matrix))
    ax = axes(ax, (side, side))
    counts = matrix.to_numpy()
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    ax.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for row, column in zip(*counts.nonzero(), strict=True):
        colour = "white" if shares[row, column] > 0.55 else "black"
        text = f"{counts[row, column]:,}"
        ax.text(column, row, text, ha="center", va="center", color=colour, fontsize=10)
    ticks, names = range(len(matrix)), list(map(plain, matrix.index))
    ax.set_xticks(ticks, names, rotation=45, ha="right", rotation_mode="anchor")
    ax.set_yticks(ticks, names)
    ax.set(xlabel="predicted class", ylabel="true class")
    ax.spines[:].set_visible(True)
    return ax


def roc(curves: Mapping[str, pd.DataFrame], *, ax: Axes | None = None) -> Axes:
    """ROC curves by name, over the diagonal of random guessing."""
    ax = _unit_square(ax, "false positive rate", "true positive rate (recall)")
    _lines(ax, curves, "false_positive_rate", "true_positive_rate", "default")
    ax.plot([0, 1], [0, 1], color=GREY, linestyle=":", linewidth=1.2, label="guessing")
    ax.legend(loc="lower right")
    return ax


def precision_recall(
    curves: Mapping[str, pd.DataFrame], *, ax: Axes | None = None
) -> Axes:
    """Precision-recall curves by name, over the precision of random guessing."""
    ax = _unit_square(ax, "recall", "precision")
    _lines(ax, curves, "recall", "precision", "steps-pre")
    share = next(iter(curves.values()))["precision"].iloc[-1]
    ax.axhline(share, color=GREY, linestyle=":", linewidth=1.2, label="guessing")
    ax.legend(loc="lower left", bbox_to_anchor=(0, 0.06))
    return ax


def reliability(tables: Mapping[str, pd.DataFrame], *, ax: Axes | None = None) -> Axes:
    """Reliability tables by name, over the diagonal of honest probabilities."""
    ax = _unit_square(ax, "stated probability", "observed share")
    _lines(ax, tables, "stated", "observed", "default")
    ax.plot([0, 1], [0, 1], color=GREY, linestyle=":", linewidth=1.2, label="ideal")
    ax.legend(loc="upper left")
    return ax


def _unit_square(ax: Axes | None, xlabel: str, ylabel: str) -> Axes:
    ax = axes(ax, _SQUARE)
    limits = (-0.03, 1.03)
    ax.set(xlabel=xlabel, ylabel=ylabel, xlim=limits, ylim=limits, aspect="equal")
    ax.grid(True)
    return ax


def _lines(
    ax: Axes, tables: Mapping[str, pd.DataFrame], x: str, y: str, drawstyle: str
) -> None:
    for (name, table), style in zip(tables.items(), series_styles(), strict=False):
        if len(table) > 25:
            style = {**style, "marker": ""}
        ax.plot(table[x], table[y], label=plain(name), drawstyle=drawstyle, **style)
