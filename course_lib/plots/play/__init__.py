"""Figures to play with. Each function computes every frame, and returns a `Scene`.

On the book's pages, sliders move through the frames. A notebook shows one of them as a
still picture, which ``scene.at(...)`` chooses.
"""

from course_lib.plots.play.boundaries import boosting, neighbours, svm, tree
from course_lib.plots.play.probabilities import logistic, smoothing
from course_lib.plots.play.scene import Scene
from course_lib.plots.play.thresholds import threshold
from course_lib.plots.play.typed import Sentence, sentence

__all__ = [
    "Scene",
    "Sentence",
    "boosting",
    "logistic",
    "neighbours",
    "sentence",
    "smoothing",
    "svm",
    "threshold",
    "tree",
]
