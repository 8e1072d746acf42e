"""Compile the package's inner loops now, and build matplotlib's list of fonts.

A model chooses its loops by the size and type of its input, so each meets short texts
and long ones, as counts and as weights, and points in the plane.
"""

import importlib

import numpy as np
from sklearn.datasets import make_moons

from course_lib import datasets, models
from course_lib.models.impurity import entropy, gini_impurity, information_gain
from course_lib.text import BagOfWords, TfIdf


def main() -> None:
    importlib.import_module("matplotlib.font_manager")
    points, sides = make_moons(40, random_state=0)
    samples = [(abs(points), sides)]
    for name in ("questions", "movie_reviews"):
        corpus = datasets.load(name).sample(300, random_state=0)
        counts = BagOfWords().fit_transform(corpus.text)
        samples += [(X, corpus.label) for X in (counts, TfIdf().fit_transform(counts))]
    for X, y in samples:
        for model in (
            models.AdaBoost(n_estimators=2),
            models.DecisionTree(),
            models.GradientBoosting(2),
            models.KernelSVM(),
            models.KNearestNeighbors(),
            models.LinearSVM(),
            models.NBSVM(),
            models.Perceptron(),
            models.RandomForest(2, oob_score=False),
        ):
            model.fit(X, y).predict(X)
    table = np.array([[3.0, 1.0], [1.0, 3.0]])
    gini_impurity(table[0])
    entropy(table[0])
    information_gain(table)


if __name__ == "__main__":
    main()
