"""From a model's scores to its answer, and to the probability that the answer is right."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, log_expit, log_softmax

from course_lib._types import Array


def decide(scores: Array, multilabel: bool, at_least_one: bool) -> Array:
    """Rows × classes, True where the class is given."""
    picked = scores > 0 if multilabel else np.zeros(scores.shape, bool)
    if at_least_one or not multilabel:
        picked[np.arange(len(scores)), scores.argmax(axis=1)] = True
    return picked


def claimed_log_odds(scores: Array, picked: Array, multilabel: bool) -> Array:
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
        claimed = claimed_log_odds(self.scale * scores, picked, multilabel)
        return expit(self.slope * claimed + self.intercept)
