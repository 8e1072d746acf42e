"""Profile-likelihood intervals (chapter 7)."""

import numpy as np
from scipy import optimize, stats

from course_lib.odds.scoring import Likelihood, Solution


def profile_limit(
    likelihood: Likelihood, best: Solution, j: int, stride: float, level: float
) -> float:
    """Where the best fit with coefficient `j` held fixed becomes significantly worse.

    The search leaves the estimate in the direction of `stride`, its first step.
    """
    others = np.arange(len(best.beta)) != j
    cutoff = best.objective + stats.chi2.ppf(level, df=1)
    # Moving the other coefficients to make up for this one keeps the start near the ridge.
    covariance = likelihood.covariance(best.beta)
    along_ridge = np.nan_to_num(covariance[j] / (covariance[j, j] or np.nan))

    def excess(value: float) -> float:
        starts = [best.beta + (value - best.beta[j]) * along_ridge, 0 * best.beta]
        for start in starts:
            start[j] = value
        start = min(starts, key=likelihood.objective)
        return likelihood.maximise(start, free=others).objective - cutoff

    inside = best.beta[j]
    for _ in range(30):
        if excess(inside + stride) > 0:
            return optimize.brentq(excess, inside, inside + stride, xtol=1e-8)
        inside, stride = inside + stride, 1.5 * stride
    return np.copysign(np.inf, stride)
