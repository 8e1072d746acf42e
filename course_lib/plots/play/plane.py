"""What the scenes of two classes in the plane share: points, regions and accuracy."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from contourpy import contour_generator

from course_lib._types import Array, Matrix, Vector
from course_lib.plots.play import marks
from course_lib.plots.play.marks import Axis, Mark, Panel

_GRID = 130


class Plane:
    """Training points, and fresh ones from the same source to judge a model by."""

    def __init__(self, X: Matrix, y: Vector, fresh: tuple[Matrix, Vector]) -> None:
        self.X, self.y, self.fresh = np.asarray(X, dtype=float), np.asarray(y), fresh
        self.classes = np.unique(self.y)
        if self.X.shape != (len(self.y), 2) or len(self.classes) != 2:
            raise ValueError(
                "X must have two columns, and y a label of two classes for each row; "
                f"found the shape {self.X.shape} and {len(self.classes)} classes."
            )
        pad = 0.08 * np.ptp(self.X, axis=0).max()
        self.low, self.high = self.X.min(axis=0) - pad, self.X.max(axis=0) + pad
        width, height = self.high - self.low
        self.shape = round(height / width, 3)
        self.share = 1 if self.shape < 0.6 else 0.6
        # The grid overhangs the panel, so that no region shows an outer edge.
        self.grid = np.linspace(self.low - pad, self.high + pad, _GRID).T

    def panel(self, fixed: list[Mark]) -> Panel:
        (left, bottom), (right, top) = self.low.round(3), self.high.round(3)
        return Panel(
            Axis(left, right), Axis(bottom, top), fixed, self.shape, self.share
        )

    def accuracy_panel(self, x: Axis, scores: Array, fixed: list[Mark]) -> Panel:
        """To go beside the plane, or under a wide one."""
        low = min(0.5, np.floor(10 * np.min(scores)) / 10)
        y = Axis(low - 0.02, 1.03, "accuracy", marks.ticks(0.5, 0.75, 1))
        if self.share == 1:
            return Panel(x, y, fixed, shape=0.18, share=1)
        return Panel(x, y, fixed, shape=0.6, share=1 - self.share, narrowest=200)

    def points(self, size: Array | None = None) -> list[Mark]:
        looks = zip(self.classes, ["blue", "orange"], ["circle", "square"], strict=True)
        return [
            marks.dots(
                self.X[self.y == name],
                colour,
                shape,
                3.6 if size is None else size[self.y == name],
            )
            for name, colour, shape in looks
        ]

    def rings(self, rows: Array, label: str, size: Any = 7.5) -> Mark:
        return marks.dots(self.X[rows], "ink", "ring", size, label=label)

    def smooth_regions(self, score: Callable[[Array], Array]) -> list[Mark]:
        """The second class has the places where `score` is positive."""
        return self._regions(self._contours(score, self.grid), self._slack(0.3))

    def square_regions(self, model: Any, trees: Sequence[Any]) -> list[Mark]:
        """Exact regions for a model made of `trees`: look on both sides of every cut."""
        grid = []
        for feature, line in enumerate(self.grid):
            cuts = [t.tree_.threshold[t.tree_.feature == feature] for t in trees]
            beside = np.concatenate(cuts)[:, None] + [-1e-5, 1e-5]
            grid.append(np.unique([line[0], *beside.ravel(), line[-1]]))
        contours = self._contours(
            lambda points: (model.predict(points) == self.classes[1]) - 0.5, grid
        )
        return self._regions(contours, self._slack(0.01))

    def street(self, score: Callable[[Array], Array]) -> list[Mark]:
        """The regions of an SVM, and its kerbs."""
        contours, slack = self._contours(score, self.grid), self._slack(0.1)
        kerbs = [_thin(p, slack) for level in (-1, 1) for p in contours.lines(level)]
        dashes = marks.lines(kerbs, "grey", 1.3, dashed=True, label="kerbs")
        return [*self._regions(contours, slack), dashes]

    def accuracies(self, model: Any) -> tuple[float, float]:
        return model.score(self.X, self.y), model.score(*self.fresh)

    def _slack(self, cells: float) -> float:
        return cells * float(np.diff(self.grid).max())

    def _contours(self, score: Callable[[Array], Array], grid: Any) -> Any:
        x, y = np.meshgrid(*grid)
        heights = score(np.column_stack([x.ravel(), y.ravel()])).reshape(x.shape)
        return contour_generator(x, y, heights, fill_type="OuterOffset")

    def _regions(self, contours: Any, slack: float) -> list[Mark]:
        def rings(low: float, high: float) -> list[Array]:
            return [
                _thin(ring, slack)
                for points, offsets in zip(*contours.filled(low, high), strict=True)
                for ring in np.split(points, offsets[1:-1])
            ]

        second = rings(0, np.inf)
        return [
            marks.area(rings(-np.inf, 0), "blue", 0.15),
            marks.area(second, "orange", 0.15),
            marks.lines(second, "ink", 1.3),
        ]


def accuracy_curves(places: Array, scores: Array) -> list[Mark]:
    """`scores` has a row for each place: on the training points, and on fresh ones."""
    training, fresh = (np.column_stack([places, column]) for column in scores.T)
    return [
        marks.lines([training], "green", 1.3, dashed=True, label="training accuracy"),
        marks.lines([fresh], "green", 3, label="accuracy on fresh points"),
    ]


def accuracy_now(place: float, scores: Array) -> tuple[list[Mark], str]:
    dots = [marks.dots([[place, score] for score in scores], "ink", "diamond", 4)]
    return (
        dots,
        f"Right on {scores[0]:.0%} of these points and {scores[1]:.0%} of fresh ones.",
    )


def _thin(path: Array, slack: float) -> Array:
    """Douglas and Peucker's method: drop the points that lie within `slack` of a chord."""
    if len(path) < 3:
        return path
    offsets, chord = path - path[0], path[-1] - path[0]
    along = (offsets @ chord / (chord @ chord or 1)).clip(0, 1)
    distances = np.linalg.norm(offsets - along[:, None] * chord, axis=1)
    far = int(distances.argmax())
    if distances[far] <= slack:
        return path[[0, -1]]
    return np.vstack([_thin(path[: far + 1], slack)[:-1], _thin(path[far:], slack)])
