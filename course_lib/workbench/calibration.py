"""Turning a model's scores into the probability that its answer is right."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, log_expit, log_softmax
from sklearn.linear_model import LogisticRegression

from course_lib._types import Array
from course_lib.workbench.blending import regress


def _claimed_log_odds(scores: Array, picked: Array, multilabel: bool) -> Array:
    """The log odds of the whole answer, if the scores are taken at face value."""
    if multilabel:
        log_p = log_expit(np.where(picked, scores, -scores)).sum(axis=1)
    else:
        log_p = log_softmax(scores, axis=1)[picked]
    log_p = log_p.clip(-20, -1e-9)
    return log_p - np.log(-np.expm1(log_p))


@dataclass(frozen=True)
class Calibration:
    """The scores' `scale`, and then a logistic curve from claimed to observed odds."""

    scale: float
    slope: float
    intercept: float

    def confidence(self, scores: Array, picked: Array, multilabel: bool) -> Array:
        claimed = _claimed_log_odds(self.scale * scores, picked, multilabel)
        return expit(self.slope * claimed + self.intercept)


def calibrate(
    scores: Array, settled: Array, picked: Array, Y: Array, multilabel: bool
) -> Calibration:
    """From out-of-fold `scores` and the answers `picked` with them."""
    members = scores[..., None].astype(np.float32)
    (scale,) = regress(members, settled, Y, multilabel, offsets=False).weights
    claimed = _claimed_log_odds(scale * (scores + settled), picked, multilabel)
    right = (picked == Y).all(axis=1)
    # Platt's softened targets: no number of right answers proves certainty.
    n_right, n_wrong = right.sum(), (~right).sum()
    target = np.where(right, (n_right + 1) / (n_right + 2), 1 / (n_wrong + 2))
    curve = LogisticRegression().fit(
        np.tile(claimed, 2)[:, None],
        np.repeat([1, 0], len(right)),
        sample_weight=np.append(target, 1 - target),
    )
    slope, intercept = curve.coef_.item(), curve.intercept_.item()
    if slope < 0:  # the scores carry no news, so every answer gets the overall rate
        slope, intercept = 0.0, float(np.log((n_right + 1) / (n_wrong + 1)))
    return Calibration(float(scale), slope, intercept)
