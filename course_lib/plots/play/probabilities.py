"""Scenes of how a probability comes about: by smoothing, and through the sigmoid."""

from collections.abc import Sequence

import numpy as np

from course_lib._types import Array, Vector
from course_lib.models import MultinomialNB
from course_lib.models.logistic_math import sigmoid
from course_lib.plots.play import marks
from course_lib.plots.play.marks import Axis, Control, Frame, Mark, Panel, number
from course_lib.plots.play.scene import Scene
from course_lib.text import BagOfWords

_ALPHAS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10, 20, 50, 100]
_WEIGHTS = [-2, -1, 0.5, 1, 2]
_SCORES = [step / 4 for step in range(-16, 17)]
_MOST_TERMS = 8


def smoothing(texts: Sequence[str], labels: Vector, new: Sequence[str]) -> Scene:
    """The pseudo-count moves the estimates from a tiny corpus, and its `new` verdicts."""
    words = BagOfWords()
    X, terms = words.fit_transform(texts), words.get_feature_names_out()
    models = [MultinomialNB(alpha).fit(X, labels) for alpha in _ALPHAS]
    classes = models[0].classes_
    if len(classes) != 2 or len(terms) > _MOST_TERMS:
        raise ValueError(
            f"There is room for two classes and {_MOST_TERMS} terms, not "
            f"{len(classes)} and {len(terms)}. Use fewer."
        )
    thetas = [np.exp(model.feature_log_prob_) for model in models]
    posteriors = np.array([m.predict_proba(words.transform(new))[:, 1] for m in models])
    prior, places = np.exp(models[0].class_log_prior_[1]), np.log10(_ALPHAS)

    frames = []
    for text, posterior in zip(new, posteriors.T, strict=True):
        curve = marks.lines([np.column_stack([places, posterior])], "ink")
        for place, theta, p in zip(places, thetas, posterior, strict=True):
            here = marks.dots([[place, p]], "ink", "diamond", 5)
            says = (
                f"The estimates run from {theta.min():.3f} to {theta.max():.3f}. "
                f"P({classes[1]} | {text}) = {p:.3f}, "
                f"so the verdict is {classes[int(p > 0.5)]}."
            )
            frames.append(Frame([_bars(theta, classes), [curve, here]], says))

    top, even = round(1.15 * np.max(thetas), 2), 1 / len(terms)
    estimates = Panel(
        Axis(-0.6, len(terms) - 0.4, "term", list(enumerate(terms))),
        Axis(0, top, "estimate θ", marks.ticks(*np.arange(0, top, 0.1).round(1))),
        [
            _level(even),
            marks.text(len(terms) - 0.45, top * 0.93, "dashes: 1/V", anchor="end"),
        ],
        shape=0.72,
    )
    verdict = Panel(
        marks.log_axis("pseudo-count α", _ALPHAS, [0.01, 0.1, 1, 10, 100]),
        Axis(0, 1.04, f"probability of {classes[1]}", marks.ticks(0, 0.5, 1)),
        [
            marks.area([marks.box(-3, 0, 3, 0.5)], "orange", 0.12),
            marks.area([marks.box(-3, 0.5, 3, 2)], "blue", 0.12),
            _level(prior),
            marks.text(2.1, prior + 0.08, "prior", anchor="end"),
        ],
        shape=0.72,
    )
    controls = [Control("review", list(new)), Control("pseudo-count α", _ALPHAS)]
    return Scene(controls, [estimates, verdict], frames, (0, _ALPHAS.index(1)))


def logistic() -> Scene:
    """One more word adds its weight to the score, and so multiplies the odds."""
    z = np.linspace(-6.5, 6.5, 79)
    curve = Panel(
        Axis(-6.5, 6.5, "score z (log odds)", marks.ticks(-6, -4, -2, 0, 2, 4, 6)),
        Axis(-0.05, 1.05, "probability p", marks.ticks(0, 0.5, 1)),
        [marks.lines([np.column_stack([z, sigmoid(z)])], "grey")],
        shape=0.42,
        share=1,
    )
    odds = Panel(
        Axis(0, 1, "chances for and against"),
        Axis(0, 2, "", [(1.3, "before"), (0.3, "after")]),
        shape=0.2,
        share=1,
    )
    controls = [
        Control("weight of the word", [number(w, "+g") for w in _WEIGHTS]),
        Control("score before it", _SCORES),
    ]
    frames = [_step(score, weight) for weight in _WEIGHTS for score in _SCORES]
    return Scene(controls, [curve, odds], frames, (0, 0)).at("+1", 0)


def _level(height: float) -> Mark:
    return marks.lines([[[-10, height], [10, height]]], "grey", 1.2, dashed=True)


def _bars(theta: Array, classes: Array) -> list[Mark]:
    """The first class is on the left of each pair, and the paler."""
    looks = [(-0.38, "orange", 0.55, "left"), (0.02, "blue", 1, "right")]
    return [
        marks.area(
            [
                marks.box(t + shift, 0, t + shift + 0.36, h)
                for t, h in enumerate(heights)
            ],
            colour,
            opacity,
            label=f"{name} ({side})",
        )
        for heights, name, (shift, colour, opacity, side) in zip(
            theta, classes, looks, strict=True
        )
    ]


def _step(score: float, weight: float) -> Frame:
    scores = np.array([score, score + weight])
    (before, after), odds = sigmoid(scores), np.exp(scores)
    corner = [[score, before], [score + weight, before], [score + weight, after]]
    step = [
        marks.lines([corner], "ink", 1.5, dashed=True),
        marks.dots([corner[0]], "ink", "ring", 5, label="before the word"),
        marks.dots([corner[2]], "ink", "diamond", 5, label="after it"),
    ]
    rows = [(1.08, before), (0.08, after)]
    bars = [
        marks.area([marks.box(0, y, p, y + 0.42) for y, p in rows], "blue", 1),
        marks.area([marks.box(p, y, 1, y + 0.42) for y, p in rows], "orange", 0.4),
    ]
    for (y, _), ratio in zip(rows, odds, strict=True):
        spoken = f"{ratio:.3g} to 1" if ratio >= 1 else f"1 to {1 / ratio:.3g}"
        bars.append(marks.text(0.5, y + 0.66, f"odds of {spoken}"))
    says = (
        f"The odds go from {odds[0]:.3g} to {odds[1]:.3g}: times {np.exp(weight):.3g}. "
        f"The probability goes from {before:.3f} to {after:.3f}: "
        f"a change of {number(after - before, '+.3f')}."
    )
    return Frame([step, bars], says)
