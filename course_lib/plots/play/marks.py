"""The parts of a scene, which both `still.py` and the book's `scene.js` can draw.

Places are in the units of a panel's axes, and sizes in pixels. A colour is "blue",
"orange", "green", "ink" or "grey". A mark with a `label` is listed in the key.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

Mark = dict[str, Any]


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    label: str = ""
    ticks: Sequence[tuple[float, str]] = ()


@dataclass(frozen=True)
class Panel:
    """A pair of axes, and the marks that are the same in every frame.

    `shape` is height over width. It takes a `share` of its row, or a row of its own
    where it would get fewer than `narrowest` pixels.
    """

    x: Axis
    y: Axis
    marks: list[Mark] = field(default_factory=list)
    shape: float = 0.8
    share: float = 0.5
    narrowest: int = 240


@dataclass(frozen=True)
class Control:
    """A slider over numbers, or a set of buttons for names."""

    label: str
    values: Sequence[float] | Sequence[str]

    @property
    def names(self) -> list[str]:
        return [v if isinstance(v, str) else number(v) for v in self.values]


@dataclass(frozen=True)
class Frame:
    """What one setting adds to each panel, and the same news in words."""

    marks: list[list[Mark]]
    says: str


def number(value: float, style: str = "g") -> str:
    return format(value, style).replace("-", "−")


def ticks(*values: float) -> list[tuple[float, str]]:
    return [(value, number(value)) for value in values]


def log_axis(label: str, values: Sequence[float], marked: Iterable[float]) -> Axis:
    """An axis for marks that are placed at the logarithms, to base 10, of `values`."""
    low, high = np.log10([min(values), max(values)])
    pad = 0.04 * (high - low)
    places = [(round(np.log10(value), 3), number(value)) for value in marked]
    return Axis(round(low - pad, 3), round(high + pad, 3), label, places)


def lines(paths: Iterable[Any], colour: str, width: float = 2, **more: Any) -> Mark:
    """Takes `dashed` and `label` too."""
    paths = [_rounded(path) for path in paths]
    return {"kind": "lines", "paths": paths, "colour": colour, "width": width, **more}


def area(rings: Iterable[Any], colour: str, opacity: float, **more: Any) -> Mark:
    """A ring that winds the other way, inside another, is a hole."""
    mark = {"kind": "area", "paths": [_rounded(ring) for ring in rings]}
    return {**mark, "colour": colour, "opacity": round(opacity, 2), **more}


def dots(points: Any, colour: str, shape: str, size: Any = 4, **more: Any) -> Mark:
    """`shape` is "circle", "square", "diamond" or "ring". `size` is a radius, or many."""
    mark = {"kind": "dots", "points": _rounded(points), "size": _rounded(size, 1)}
    return {**mark, "colour": colour, "shape": shape, **more}


def text(x: float, y: float, words: str, **more: Any) -> Mark:
    """Takes `anchor` ("start" or "end", for other than centred) and `strong` too."""
    return {"kind": "text", "at": _rounded([x, y]), "text": words, **more}


def box(left: float, bottom: float, right: float, top: float) -> list[list[float]]:
    return [[left, bottom], [right, bottom], [right, top], [left, top]]


def _rounded(values: Any, digits: int = 3) -> Any:
    return (np.asarray(values, dtype=float).round(digits) + 0.0).tolist()
