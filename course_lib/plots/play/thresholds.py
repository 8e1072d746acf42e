"""A threshold that moves through the scores, the confusion matrix and the ROC curve."""

import numpy as np
from scipy.special import logit

from course_lib import evaluation
from course_lib._types import Array, Vector
from course_lib.plots.play import marks
from course_lib.plots.play.marks import Axis, Control, Frame, Mark, Panel
from course_lib.plots.play.scene import Scene

_THRESHOLDS = [
    *(n / 1000 for n in (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80)),
    *(n / 100 for n in (10, 12, 15, 20, 25, 30, 35, 40, 50, 60, 70, 80, 90)),
]
_LOW, _HIGH = -7.2, 2.6


def threshold(
    truth: Vector, probability: Vector, *, names: tuple[str, str] = ("yes", "no")
) -> Scene:
    """Documents are picked if their `probability` reaches the threshold.

    `truth` is true or 1 for the positive class, and `names` has that class first.
    """
    curve = evaluation.roc_curve(truth, probability)
    positive, p = np.asarray(truth, dtype=bool), np.asarray(probability, dtype=float)
    if p.min() < 0 or p.max() > 1:
        raise ValueError("probability must be from 0 to 1. Take it from predict_proba.")
    rates = curve[["false_positive_rate", "true_positive_rate"]].to_numpy()
    halves = marks.ticks(0, 0.5, 1)
    sides = [(1.5, names[0]), (0.5, names[1])]
    matrix = Panel(
        Axis(0, 2, "predicted class", [(0.5, names[0]), (1.5, names[1])]),
        Axis(0, 2, "true class", sides),
        [marks.lines([[[1, 0], [1, 2]], [[0, 1], [2, 1]]], "grey", 1)],
        narrowest=140,
    )
    roc = Panel(
        Axis(-0.05, 1.05, "false positive rate", halves),
        Axis(-0.05, 1.05, "recall", halves),
        [
            marks.lines([[[0, 0], [1, 1]]], "grey", 1, dashed=True, label="guessing"),
            marks.lines([rates], "blue", label="ROC curve"),
        ],
        narrowest=140,
    )
    panels = [_strips(positive, p, sides), matrix, roc]
    frames = [_frame(positive, p, cut) for cut in _THRESHOLDS]
    return Scene([Control("threshold", _THRESHOLDS)], panels, frames, (0,)).at(0.5)


def _strips(positive: Array, p: Array, sides: list[tuple[float, str]]) -> Panel:
    """A dot for each document, scattered up and down so that all can be seen."""
    height = positive + np.random.default_rng(0).uniform(0.12, 0.88, len(p))
    points = np.column_stack([logit(p).clip(_LOW + 0.1, _HIGH - 0.1), height])
    shown = [(round(logit(v), 3), f"{v:g}") for v in (0.001, 0.01, 0.1, 0.5, 0.9)]
    return Panel(
        Axis(_LOW, _HIGH, "probability, with the ends stretched", shown),
        Axis(0, 2, "true class", sides),
        [
            marks.dots(points[positive], "orange", "square", 2.6),
            marks.dots(points[~positive], "blue", "circle", 1.4),
            marks.lines([[[_LOW, 1], [_HIGH, 1]]], "grey", 1),
        ],
        shape=0.22,
        share=1,
    )


def _frame(positive: Array, p: Array, cut: float) -> Frame:
    picked = p >= cut
    table = evaluation.confusion_matrix(positive, picked, labels=[True, False])
    counts = table.to_numpy()
    shares = counts / counts.sum(axis=1, keepdims=True)
    cells: list[Mark] = []
    for (row, column), name in np.ndenumerate([["TP", "FN"], ["FP", "TN"]]):
        square = marks.box(column, 1 - row, column + 1, 2 - row)
        cells += [
            marks.area([square], ["orange", "blue"][row], 0.45 * shares[row, column]),
            marks.text(column + 0.5, 1.72 - row, str(name)),
            marks.text(
                column + 0.5, 1.36 - row, f"{counts[row, column]:,}", strong=True
            ),
        ]
    edge = logit(cut)
    strips = [
        marks.area([marks.box(edge, 0, _HIGH, 2)], "grey", 0.18, label="picked"),
        marks.lines([[[edge, 0], [edge, 2]]], "ink"),
    ]
    point = [marks.dots([shares[::-1, 0]], "ink", "diamond", 5)]
    (hits, misses), (alarms, _) = counts
    says = f"Found: {hits} of {hits + misses}. False alarms: {alarms:,}. "
    if picked.any():
        says += f"Precision {evaluation.precision(positive, picked):.2f}, "
        says += f"recall {shares[0, 0]:.2f}, "
        says += f"F1 {evaluation.f_score(positive, picked):.2f}, "
    else:
        says += "No precision, as nothing is picked; "
    says += f"accuracy {evaluation.accuracy(positive, picked):.3f}."
    return Frame([strips, cells, point], says)
