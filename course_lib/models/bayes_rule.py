"""From joint probabilities to a decision: the step that generative models share."""

import numpy as np
from scipy.special import logsumexp

from course_lib._types import Array, Matrix


class ZeroProbabilityError(ValueError):
    """Every class gives a document probability zero, so there is no posterior."""


def log_posterior(log_joint: Array) -> Array:
    """Bayes' rule in logs, for each row: ln P(c | d) = ln P(c, d) − ln P(d)."""
    return log_joint - logsumexp(log_joint, axis=1, keepdims=True)


class BayesRuleMixin:
    """Gives a model of P(c, d) its predictions."""

    classes_: Array

    def predict_joint_log_proba(self, X: Matrix) -> Array:
        """ln P(c, d), documents × classes, up to a constant for each document."""
        raise NotImplementedError

    def predict_log_proba(self, X: Matrix) -> Array:
        """ln P(c | d), documents × classes."""
        return log_posterior(self._possible_log_joint(X))

    def predict_proba(self, X: Matrix) -> Array:
        """P(c | d), documents × classes."""
        return np.exp(self.predict_log_proba(X))

    def predict(self, X: Matrix) -> Array:
        """The most probable class of each document; a tie goes to the first class."""
        best = self._possible_log_joint(X).argmax(axis=1)
        return self.classes_[best]

    def _possible_log_joint(self, X: Matrix) -> Array:
        log_joint = self.predict_joint_log_proba(X)
        impossible = np.flatnonzero(np.isneginf(log_joint).all(axis=1))
        if impossible.size:
            raise ZeroProbabilityError(
                f"Every class gives probability zero to the document in row "
                f"{impossible[0]}. {self._why_impossible(X, impossible[0])}"
            )
        return log_joint

    def _why_impossible(self, X: Matrix, row: int) -> str:
        return "Its values lie too far from the training data."
