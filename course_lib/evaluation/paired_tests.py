"""Does model A really beat model B? (chapter 15)

In every test the difference is A's score minus B's, and `names` are for the verdict.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import stats

from course_lib import _labels
from course_lib._normal import z_for
from course_lib._types import Vector
from course_lib._wording import check_level
from course_lib.evaluation.intervals import resampled
from course_lib.evaluation.scores import accuracy, is_correct

Names = tuple[str, str]


@dataclass(frozen=True, repr=False)
class Comparison:
    """A ``difference``, its interval from ``low`` to ``high``, and its p-value ``p``."""

    difference: float
    low: float
    high: float
    p: float
    level: float
    method: str
    names: Names

    @property
    def winner(self) -> str | None:
        """The better model's name, if the test and the interval both rule out a tie."""
        if self.p >= 1 - self.level or self.low <= 0 <= self.high:
            return None
        return self.names[self.difference < 0]

    @property
    def verdict(self) -> str:
        """Such as "A is better", or else "cannot tell"."""
        return "cannot tell" if self.winner is None else f"{self.winner} is better"

    def __repr__(self) -> str:
        p = "p < 0.001" if self.p < 0.001 else f"p = {self.p:.3f}"
        return (
            f"{self.verdict} ({self.method}, {p})\n"
            f"{' − '.join(self.names)} = {self.difference:.3f}, "
            f"{100 * self.level:g}% interval {self.low:.3f} to {self.high:.3f}"
        )


def mcnemar_p(only_a: int, only_b: int) -> float:
    """The chance that fair coin tosses would divide at least this unevenly."""
    tail = stats.binom.cdf(min(only_a, only_b), only_a + only_b, 0.5)
    return min(1.0, 2 * float(tail))


def mcnemar_test(
    y_true: Vector,
    predicted_a: Vector,
    predicted_b: Vector,
    *,
    level: float = 0.95,
    names: Names = ("A", "B"),
) -> Comparison:
    """McNemar's exact test of two models' accuracy on one test set.

    The interval adds one document to each kind of disagreement, so it keeps a width
    when there are none. The test is about these two trained models: it does not allow
    for how they would vary with another training set.
    """
    a, b = is_correct(y_true, predicted_a), is_correct(y_true, predicted_b)
    only_a, only_b, n = int((a & ~b).sum()), int((b & ~a).sum()), len(a)
    centre, share = (only_a - only_b) / (n + 2), (only_a + only_b + 2) / (n + 2)
    reach = z_for(level) * float(np.sqrt((share - centre**2) / (n + 2)))
    limits = max(centre - reach, -1), min(centre + reach, 1)
    p = mcnemar_p(only_a, only_b)
    return Comparison((only_a - only_b) / n, *limits, p, level, "McNemar", names)


def corrected_error(differences: Vector, test_share: float) -> float:
    """The standard error of a mean over splits whose training sets overlap."""
    factor = 1 / len(differences) + test_share / (1 - test_share)
    return float(np.sqrt(factor * np.var(differences, ddof=1)))


def corrected_t_test(
    scores_a: Vector,
    scores_b: Vector,
    *,
    test_share: float,
    level: float = 0.95,
    names: Names = ("A", "B"),
) -> Comparison:
    """Nadeau and Bengio's corrected resampled t-test, on two columns of `fold_scores`.

    `test_share` is the share of the data tested in each split: 1/k for k folds.
    """
    check_level(level)
    if not 0 < test_share < 1:
        raise ValueError(f"test_share must lie between 0 and 1, not {test_share!r}.")
    a, b = (
        _labels.as_column(s, "scores").to_numpy(float) for s in (scores_a, scores_b)
    )
    if len(a) != len(b) or len(a) < 2:
        raise ValueError(
            f"Both models need scores on the same two or more splits, not {len(a)} "
            f"and {len(b)}."
        )
    mean, error, t = (
        float(np.mean(a - b)),
        corrected_error(a - b, test_share),
        stats.t(len(a) - 1),
    )
    if error < 1e-12:  # with no variation there is nothing to judge the mean against
        return Comparison(mean, -np.inf, np.inf, 1.0, level, "corrected t", names)
    reach, p = float(t.ppf(0.5 + level / 2)) * error, float(2 * t.sf(abs(mean) / error))
    return Comparison(mean, mean - reach, mean + reach, p, level, "corrected t", names)


def paired_bootstrap(
    y_true: Vector,
    predicted_a: Vector,
    predicted_b: Vector,
    *,
    metric: Callable[..., float] = accuracy,
    level: float = 0.95,
    n_resamples: int = 1000,
    random_state: int | None = 0,
    names: Names = ("A", "B"),
    **options: Any,
) -> Comparison:
    """Compare two models on any `metric`, scoring both on the same resampled documents.

    `options` go to the metric. Like `mcnemar_test`, it is about these two trained models.
    """
    check_level(level)

    def difference(true: Vector, a: Vector, b: Vector) -> float:
        return metric(true, a, **options) - metric(true, b, **options)

    columns = [y_true, predicted_a, predicted_b]
    observed = difference(*columns)
    if metric is accuracy:  # the same draws, without checking the labels each time
        gaps = is_correct(y_true, predicted_a) * 1.0 - is_correct(y_true, predicted_b)
        draws = resampled(np.mean, [gaps], n_resamples, random_state)
    else:
        draws = resampled(difference, columns, n_resamples, random_state)
    low, high = np.quantile(draws, [0.5 - level / 2, 0.5 + level / 2]).tolist()
    against = min((draws <= 0).sum(), (draws >= 0).sum())
    p = min(1.0, float(2 * (against + 1) / (len(draws) + 1)))
    if low == high:  # the resamples never differ, so they say nothing about chance
        low, high, p = -np.inf, np.inf, 1.0
    return Comparison(observed, low, high, p, level, "paired bootstrap", names)
