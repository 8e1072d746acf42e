"""How far a score could be from the truth, given the size of the test set (chapter 3)."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import stats

from course_lib._types import Vector
from course_lib._wording import check_level
from course_lib.evaluation import _labels
from course_lib.evaluation.scores import UndefinedScoreWarning, is_correct


@dataclass(frozen=True, repr=False)
class Interval:
    """An ``estimate`` with its ``low`` and ``high`` limits, ``level`` and ``method``."""

    estimate: float
    low: float
    high: float
    level: float
    method: str

    def __repr__(self) -> str:
        return (
            f"{self.estimate:.3f} ({100 * self.level:g}% {self.method} interval "
            f"{self.low:.3f} to {self.high:.3f})"
        )


def wilson_limits(p: float, n: int, z: float) -> tuple[float, float]:
    """The true rates from which an observed rate p is at most z standard errors away."""
    centre = p + z**2 / (2 * n)
    reach = z * np.sqrt(p * (1 - p) / n + z**2 / (4 * n**2))
    return (centre - reach) / (1 + z**2 / n), (centre + reach) / (1 + z**2 / n)


def wilson_interval(successes: int, trials: int, *, level: float = 0.95) -> Interval:
    """The Wilson interval of a proportion, such as a precision or a recall."""
    check_level(level)
    if not 0 <= successes <= trials or trials < 1 or successes % 1 or trials % 1:
        raise ValueError(
            "successes and trials must be counts, with 0 ≤ successes ≤ trials and "
            f"trials ≥ 1, not {successes!r} and {trials!r}."
        )
    p = float(successes / trials)
    low, high = wilson_limits(p, trials, z=stats.norm.ppf(0.5 + level / 2))
    # At the ends, rounding would leave the limit a hair off 0 or 1.
    return Interval(
        p, float(low) if p > 0 else p, float(high) if p < 1 else p, level, "Wilson"
    )


def accuracy_interval(
    y_true: Vector, y_pred: Vector, *, level: float = 0.95
) -> Interval:
    """Accuracy with its Wilson interval, which is approximate for cross-validation."""
    correct = is_correct(y_true, y_pred)
    return wilson_interval(int(correct.sum()), len(correct), level=level)


def bootstrap_interval(
    metric: Callable[..., float],
    y_true: Vector,
    y_pred: Vector,
    *,
    level: float = 0.95,
    n_resamples: int = 1000,
    random_state: int | None = 0,
    **options: Any,
) -> Interval:
    """The percentile interval of any score, from resampling the test documents.

    ``metric(y_true, y_pred, **options)`` is computed on each resample; `y_pred` may
    hold scores, for `roc_auc` and its like. Resamples on which the metric is undefined
    are left out, with a warning.
    """
    check_level(level)
    if n_resamples < 2:
        raise ValueError(f"n_resamples must be at least 2, not {n_resamples!r}.")
    estimate = metric(y_true, y_pred, **options)
    true = _labels.as_column(y_true, "y_true").to_numpy()
    predicted = _labels.as_column(y_pred, "y_pred").to_numpy()
    random = np.random.default_rng(random_state)
    draws = np.full(n_resamples, np.nan)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UndefinedScoreWarning)
        for at in range(n_resamples):
            rows = random.integers(len(true), size=len(true))
            try:
                draws[at] = metric(true[rows], predicted[rows], **options)
            except ValueError:  # the resample lacks a class that the metric needs
                continue
    if undefined := np.isnan(draws).sum():
        warnings.warn(
            f"The score is undefined on {undefined} of {n_resamples} resamples, which "
            "were left out. A class has too few documents for a bootstrap.",
            stacklevel=2,
        )
    low, high = np.nanquantile(draws, [0.5 - level / 2, 0.5 + level / 2])
    if low == high:
        warnings.warn(
            "The resamples all give the same score, so this interval has no width and "
            "overstates the certainty. Use accuracy_interval or wilson_interval.",
            stacklevel=2,
        )
    return Interval(float(estimate), float(low), float(high), level, "bootstrap")
