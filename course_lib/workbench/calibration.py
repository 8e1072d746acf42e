"""Learning how far a model's scores can be believed."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from course_lib._types import Array
from course_lib.workbench.answers import Calibration, claimed_log_odds
from course_lib.workbench.blending import regress


def calibrate(
    scores: Array, settled: Array, picked: Array, Y: Array, multilabel: bool
) -> Calibration:
    """From out-of-fold `scores` and the answers `picked` with them."""
    members = scores[..., None].astype(np.float32)
    (scale,) = regress(members, settled, Y, multilabel, offsets=False).weights
    claimed = claimed_log_odds(scale * (scores + settled), picked, multilabel)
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
