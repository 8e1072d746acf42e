"""Scenes in which a setting moves a model's boundary between two classes in the plane.

Each takes training points `X` with labels `y`, and `fresh`, a second such pair that no
model is trained on.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np
from sklearn.base import clone

from course_lib._types import Array, Matrix, Vector
from course_lib.models import AdaBoost, DecisionTree, KNearestNeighbors
from course_lib.plots.play import marks
from course_lib.plots.play.marks import Axis, Control, Frame, Mark
from course_lib.plots.play.plane import (
    Plane,
    accuracy_curves,
    accuracy_now,
)
from course_lib.plots.play.scene import Scene

Sample = tuple[Matrix, Vector]
_PRICES = [0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000]
_NEIGHBOURS = [1, 3, 5, 7, 9, 11, 15, 21, 31, 41, 51, 61, 71, 81, 89]


def svm(X: Matrix, y: Vector, *, fresh: Sample, kernels: Mapping[str, Any]) -> Scene:
    """The street and the support vectors of each named `KernelSVM`, as C moves."""
    plane, places = Plane(X, y, fresh), np.log10(_PRICES)
    frames, all_scores = [], []
    for machine in kernels.values():
        fits = [clone(machine).set_params(C=C).fit(plane.X, y) for C in _PRICES]
        scores = np.array([plane.accuracies(fit) for fit in fits])
        all_scores.append(scores)
        for fit, place, score in zip(fits, places, scores, strict=True):
            now, verdict = accuracy_now(place, score)
            street = plane.street(fit.decision_function)
            street.append(plane.rings(fit.support_, "support vector"))
            says = f"{len(fit.support_)} support vectors. "
            if fit.kernel == "linear":
                says += f"The street is {fit.margin_[0]:.2f} wide. "
            curves = accuracy_curves(places, scores)
            frames.append(Frame([street, curves + now], says + verdict))
    axis = marks.log_axis("C", _PRICES, [0.1, 1, 10, 100, 1000])
    panels = [
        plane.panel(plane.points()),
        plane.accuracy_panel(axis, np.array(all_scores), []),
    ]
    controls = [Control("kernel", list(kernels)), Control("C", _PRICES)]
    return Scene(controls, panels, frames, (0, _PRICES.index(1)))


def neighbours(X: Matrix, y: Vector, *, fresh: Sample, query: Vector) -> Scene:
    """The regions of kNN as k moves, and the neighbours that vote on the point `query`."""
    plane, spot = Plane(X, y, fresh), np.asarray(query, dtype=float)
    ks = [k for k in _NEIGHBOURS if k <= len(plane.y)]
    fits = [KNearestNeighbors(k, metric="euclidean").fit(plane.X, y) for k in ks]
    scores, places = np.array([plane.accuracies(fit) for fit in fits]), np.log10(ks)
    frames = []
    for fit, place, score in zip(fits, places, scores, strict=True):
        (rows,) = fit.kneighbors([spot])[1]
        spokes = [[spot, point] for point in plane.X[rows]]
        regions = plane.smooth_regions(partial(_lead, fit))
        regions.append(marks.lines(spokes, "grey", 0.9, label="its neighbours"))
        now, verdict = accuracy_now(place, score)
        squares = np.sum(plane.y[rows] == plane.classes[1])
        says = f"Votes on the new point: circles {len(rows) - squares}, squares {squares}. "
        frames.append(Frame([regions, now], says + verdict))
    new = marks.dots([spot], "ink", "diamond", 5, label="a new point")
    axis = marks.log_axis("k", ks, [k for k in (1, 3, 9, 31, 89) if k in ks])
    panels = [plane.panel([*plane.points(), new]), _curves(plane, axis, places, scores)]
    return Scene([Control("neighbours k", ks)], panels, frames, (0,))


def tree(X: Matrix, y: Vector, *, fresh: Sample) -> Scene:
    """A decision tree cuts the plane into boxes, one level at a time."""
    plane = Plane(X, y, fresh)
    depths = list(range(1, DecisionTree().fit(plane.X, y).depth_ + 1))
    fits = [DecisionTree(max_depth=depth).fit(plane.X, y) for depth in depths]
    scores = np.array([plane.accuracies(fit) for fit in fits])
    frames = []
    for fit, depth, score in zip(fits, depths, scores, strict=True):
        cuts = list(_cuts(fit.tree_, 0, plane.low, plane.high))
        older = [cut for level, cut in cuts if level < depth]
        newest = [cut for level, cut in cuts if level == depth]
        boxes = [
            *plane.square_regions(fit, [fit])[:2],
            marks.lines(older, "grey", 1),
            marks.lines(newest, "ink", 3, label="newest cuts"),
        ]
        now, verdict = accuracy_now(depth, score)
        lonely = np.sum(np.bincount(fit.apply(plane.X)) == 1)
        says = f"{fit.n_leaves_} leaves, {lonely} of them for a single point. "
        frames.append(Frame([boxes, now], says + verdict))
    axis = Axis(0.6, depths[-1] + 0.4, "greatest depth", marks.ticks(*depths[::2]))
    panels = [
        plane.panel(plane.points()),
        _curves(plane, axis, np.array(depths), scores),
    ]
    return Scene([Control("greatest depth", depths)], panels, frames, (0,))


def boosting(X: Matrix, y: Vector, *, fresh: Sample, rounds: int = 20) -> Scene:
    """Each round of AdaBoost: the weights that it meets, its stump, and the vote so far."""
    plane = Plane(X, y, fresh)
    done = len(AdaBoost(n_estimators=rounds).fit(plane.X, y).estimators_)
    steps = list(range(1, done + 1))
    fits = [AdaBoost(n_estimators=step).fit(plane.X, y) for step in steps]
    scores = np.array([plane.accuracies(fit) for fit in fits])
    frames, weights = [], np.full(len(plane.y), 1 / len(plane.y))
    for fit, step, score in zip(fits, steps, scores, strict=True):
        stump = fit.estimators_[-1]
        wrong = stump.predict(plane.X) != plane.y
        size = np.maximum(1.3, 4 * np.sqrt(weights * len(weights)))
        cuts = [cut for _, cut in _cuts(stump.tree_, 0, plane.low, plane.high)]
        picture: list[Mark] = [
            *plane.square_regions(fit, fit.estimators_)[:2],
            marks.lines(cuts, "ink", 2.5, label="this round's stump"),
            *plane.points(size),
            plane.rings(wrong, "its mistakes", 1.25 * size[wrong] + 2.5),
        ]
        now, verdict = accuracy_now(step, score)
        says = (
            f"The stump's mistakes, {wrong.sum()} of them, weigh "
            f"{fit.estimator_errors_[-1]:.2f}, so its say is "
            f"{fit.estimator_weights_[-1]:.2f}. The vote: "
        )
        frames.append(Frame([picture, now], says + verdict.lower()))
        weights = fit.document_weights_
    axis = Axis(0, done + 1, "round", marks.ticks(1, *steps[4::5]))
    panels = [plane.panel([]), _curves(plane, axis, np.array(steps), scores)]
    return Scene([Control("round", steps)], panels, frames, (0,))


def _lead(model: KNearestNeighbors, points: Array) -> Array:
    return model.predict_proba(points)[:, 1] - 0.5


def _curves(plane: Plane, axis: Axis, places: Array, scores: Array) -> marks.Panel:
    return plane.accuracy_panel(axis, scores, accuracy_curves(places, scores))


def _cuts(
    nodes: Any, node: int, low: Array, high: Array
) -> Iterator[tuple[int, Array]]:
    """The level of each question, and its line across the box that it divides."""
    feature = nodes.feature[node]
    if feature >= 0:
        start, end = low.copy(), high.copy()
        start[feature] = end[feature] = nodes.threshold[node]
        yield nodes.depth[node] + 1, np.array([start, end])
        yield from _cuts(nodes, nodes.left[node], low, end)
        yield from _cuts(nodes, nodes.left[node] + 1, start, high)
