"""General charts of labelled tables."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, NullFormatter

from course_lib._types import Vector
from course_lib.plots.style import (
    BLUE,
    COLOURS,
    GREY,
    HATCHES,
    ORANGE,
    axes,
    plain,
    series_styles,
)

_PLAIN_NUMBERS = FuncFormatter(lambda value, _: f"{value:,.10g}")


def curves(
    table: pd.DataFrame,
    *,
    xlabel: str,
    ylabel: str,
    logx: bool = False,
    logy: bool = False,
    spread: pd.DataFrame | None = None,
    baseline: float | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """A line for each column against the index, with a band of ± `spread` if given."""
    ax = axes(ax)
    for name, style in zip(table, series_styles(), strict=False):
        if len(table) > 25:
            style = {**style, "marker": ""}
        ax.plot(table.index, table[name], label=plain(name), **style)
        if spread is not None:
            low, high = table[name] - spread[name], table[name] + spread[name]
            ax.fill_between(
                table.index, low, high, color=style["color"], alpha=0.15, lw=0
            )
    if baseline is not None:
        ax.axhline(baseline, color=GREY, linestyle=":", linewidth=1.2, label="baseline")
    ax.set(xlabel=xlabel, ylabel=ylabel, title=title)
    if logx:
        ax.set_xscale("log")
        ax.xaxis.set(major_formatter=_PLAIN_NUMBERS, minor_formatter=NullFormatter())
    if logy:
        ax.set_yscale("log")
    ax.grid(True)
    if len(ax.lines) > 1:
        ax.legend()
    return ax


def bars(values: pd.Series, *, xlabel: str, ax: Axes | None = None) -> Axes:
    """A horizontal bar for each value, the first on top, negative ones to the left."""
    ax = axes(ax, (5.6, 0.9 + 0.26 * len(values)))
    rows = np.arange(len(values))
    ax.barh(rows, values, color=np.where(values < 0, ORANGE, BLUE).tolist())
    ax.axvline(0, color="black", linewidth=0.8)
    ax.set_yticks(rows, list(map(plain, values.index)))
    ax.set(xlabel=xlabel, ylim=(len(values) - 0.4, -0.6))
    ax.grid(True, axis="x")
    return ax


def histograms(
    samples: Mapping[str, Vector],
    *,
    xlabel: str,
    ylabel: str = "documents",
    bins: int | Vector = 30,
    logy: bool = False,
    marks: Mapping[str, float] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Overlaid histograms on shared bins, with a labelled line at each of `marks`."""
    ax = axes(ax)
    edges = np.histogram_bin_edges(
        np.concatenate(list(samples.values())), bins
    ).tolist()
    for (name, sample), colour, hatch in zip(
        samples.items(), COLOURS, HATCHES, strict=False
    ):
        look: dict[str, Any] = {
            "facecolor": (colour, 0.3),
            "edgecolor": colour,
            "hatch": hatch,
        }
        ax.hist(
            sample, edges, histtype="stepfilled", log=logy, label=plain(name), **look
        )
    for (name, at), line in zip((marks or {}).items(), ["--", ":", "-."], strict=False):
        ax.axvline(at, color="black", linestyle=line, linewidth=1.2, label=plain(name))
    ax.set(xlabel=xlabel, ylabel=ylabel)
    if logy:
        ax.yaxis.set(major_formatter=_PLAIN_NUMBERS, minor_formatter=NullFormatter())
    if len(samples) > 1 or marks:
        ax.legend()
    return ax


def intervals(
    table: pd.DataFrame,
    *,
    xlabel: str,
    reference: float | None = None,
    logx: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """A dot and a whisker for each row, whose columns are estimate, low and high."""
    ax = axes(ax, (5.6, 1.0 + 0.36 * len(table)))
    estimate, low, high = table.iloc[:, :3].to_numpy(float).T
    rows = np.arange(len(table))
    ax.hlines(rows, low, high, color=BLUE)
    ax.plot(estimate, rows, "o", color=BLUE, markersize=6)
    if reference is not None:
        ax.axvline(reference, color=GREY, linestyle=":", linewidth=1.2)
    if logx:
        ax.set_xscale("log")
        ax.xaxis.set(major_formatter=_PLAIN_NUMBERS, minor_formatter=NullFormatter())
    ax.set_yticks(rows, list(map(plain, table.index)))
    ax.set(xlabel=xlabel, ylim=(len(table) - 0.5, -0.5))
    ax.grid(True, axis="x")
    return ax


def effect(
    x: Vector,
    predicted: pd.DataFrame,
    *,
    xlabel: str,
    ylabel: str,
    observed: tuple[Vector, Vector] | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """A logit fit's ``predict`` table against `x`, with `observed` (x, 0 or 1) as ticks."""
    ax = axes(ax)
    ax.plot(x, predicted["probability"], color=BLUE, linestyle="-")
    ax.fill_between(
        x, predicted["low"], predicted["high"], color=BLUE, alpha=0.18, lw=0
    )
    if observed is not None:
        ax.plot(*observed, "|", color="black", alpha=0.3, markersize=8)
    ax.set(xlabel=xlabel, ylabel=ylabel, title=title, ylim=(-0.06, 1.06))
    ax.grid(True)
    return ax
