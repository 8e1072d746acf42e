"""The book's figures. Each function takes an optional ``ax`` and returns its axes."""

from course_lib.plots.charts import bars, curves, effect, histograms, intervals
from course_lib.plots.diagrams import flow
from course_lib.plots.geometry import plane, tree
from course_lib.plots.scores import confusion, precision_recall, reliability, roc
from course_lib.plots.style import STYLE

__all__ = [
    "STYLE",
    "bars",
    "confusion",
    "curves",
    "effect",
    "flow",
    "histograms",
    "intervals",
    "plane",
    "precision_recall",
    "reliability",
    "roc",
    "tree",
]
