"""Refitting the winner on every row, and merging its members into one classifier."""

from collections import Counter
from typing import Any

import numpy as np

from course_lib._types import Array
from course_lib.workbench.answers import Calibration
from course_lib.workbench.candidates import FEATURES
from course_lib.workbench.features import Block, Counted, columns_seen
from course_lib.workbench.fitting import blended_weights, by_features
from course_lib.workbench.model import Layer, TextClassifier, Vocabulary
from course_lib.workbench.search import Entry, Search


def commonest_answer(Y: Array) -> Array:
    """The commonest row of `Y`; a tie goes to the class that sorts first."""
    counts = Counter(map(bytes, Y))
    return np.frombuffer(max(counts, key=lambda row: (counts[row], row)), bool)


def refit(
    search: Search,
    winner: Entry,
    counted: dict[str, Counted],
    settings: dict[str, dict[str, Any]],
    calibration: Calibration,
    about: dict[str, Any],
) -> TextClassifier:
    task, groups = search.task, by_features(search.members_of([winner]))
    Y = task.Y[task.own]
    present = Y.any(axis=0)  # the rest are in the test file alone
    jobs = (
        (group, task.own, [winner.blend.weights[search.tried.index(c)] for c in group])
        for group in groups
    )
    intercepts = winner.blend.offsets + search.data.settled(task.own)
    columns = {
        "words": columns_seen(counted["words"].counts[task.own], "words", present.sum())
    }
    layers: dict[Block, Layer] = {}
    fitted = list(search.run(blended_weights, jobs))
    for group, (parts, more) in zip(groups, fitted, strict=True):
        intercepts = intercepts + more
        for block, (weighting, W) in zip(
            FEATURES[group[0].features], parts, strict=True
        ):
            columns[block[0]] = weighting.columns
            earlier = layers[block].weights if block in layers else np.float32(0)
            weights = np.ascontiguousarray(W[:, present] + earlier)
            layers[block] = Layer(block[0], weighting.idf, weights)
    names, usual = np.array(task.classes, dtype=object), commonest_answer(Y)
    return TextClassifier(
        classes=list(names[present]),
        multilabel=task.multilabel,
        at_least_one=search.at_least_one,
        vocabularies={
            kind: Vocabulary(settings[kind], counted[kind].terms[kept].tolist())
            for kind, kept in columns.items()
        },
        layers=list(layers.values()),
        intercepts=intercepts[present],
        calibration=calibration,
        usual_labels=list(names[usual]),
        usual_share=float((usual == Y).all(axis=1).mean()),
        about=about,
    )
