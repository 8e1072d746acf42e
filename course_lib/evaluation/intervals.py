"""How far a score could be from the truth, given the size of the test set (chapter 3)."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from course_lib import _labels
from course_lib._normal import z_for
from course_lib._types import Array, Vector
from course_lib._wording import check_level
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
    if not 0 <= successes <= trials or trials < 1 or successes % 1 or trials % 1:
        raise ValueError(
            "successes and trials must be counts, with 0 ≤ successes ≤ trials and "
            f"trials ≥ 1, not {successes!r} and {trials!r}."
        )
    p = float(successes / trials)
    low, high = wilson_limits(p, trials, z_for(level))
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
    estimate = metric(y_true, y_pred, **options)
    draws = resampled(
        partial(metric, **options), [y_true, y_pred], n_resamples, random_state
    )
    low, high = np.quantile(draws, [0.5 - level / 2, 0.5 + level / 2])
    if low == high:
        warnings.warn(
            "The resamples all give the same score, so this interval has no width and "
            "overstates the certainty. Use accuracy_interval or wilson_interval.",
            stacklevel=2,
        )
    return Interval(float(estimate), float(low), float(high), level, "bootstrap")


def resampled(
    statistic: Callable[..., Any],
    columns: list[Vector],
    n_resamples: int,
    random_state: int | None,
) -> Array:
    """The statistic of the columns, on each resample of their rows where it is defined."""
    if n_resamples < 2:
        raise ValueError(f"n_resamples must be at least 2, not {n_resamples!r}.")
    arrays = [_labels.as_column(column, "y").to_numpy() for column in columns]
    random, n = np.random.default_rng(random_state), len(arrays[0])
    draws = np.full(n_resamples, np.nan)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UndefinedScoreWarning)
        for at in range(n_resamples):
            rows = random.integers(n, size=n)
            with suppress(
                ValueError
            ):  # the resample lacks a class that the score needs
                draws[at] = statistic(*(array[rows] for array in arrays))
    undefined = np.isnan(draws)
    if undefined.all():
        raise ValueError("The score is undefined on every resample.")
    if undefined.any():
        warnings.warn(
            f"The score is undefined on {undefined.sum()} of {n_resamples} resamples, "
            "which were left out. A class has too few documents for a bootstrap.",
            stacklevel=3,
        )
    return draws[~undefined]
