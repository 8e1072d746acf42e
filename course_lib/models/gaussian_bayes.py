"""Naive Bayes for measured features, each a bell curve within a class (chapter 5)."""

import numpy as np
from scipy import sparse
from sklearn.utils import gen_batches
from sklearn.utils.sparsefuncs import mean_variance_axis

from course_lib._types import Array, Matrix, Vector
from course_lib.models._base import check_number
from course_lib.models.bayes_core import NaiveBayes


def gaussian_log_density(x: Array, mean: Array, variance: Array) -> Array:
    """ln of the normal density, element by element."""
    return -0.5 * (np.log(2 * np.pi * variance) + (x - mean) ** 2 / variance)


def pool(sizes: Array, means: Array, variances: Array) -> tuple[Array, Array]:
    """The mean and variance of several groups together; one group in each row."""
    mean = np.average(means, axis=0, weights=sizes)
    return mean, np.average(variances + (means - mean) ** 2, axis=0, weights=sizes)


def _moments(X: Matrix, weight: Array) -> tuple[Array, Array]:
    if sparse.issparse(X):
        return mean_variance_axis(X, axis=0, weights=weight)
    mean = weight @ X / weight.sum()
    deviations = X - mean
    return mean, weight @ np.square(deviations, out=deviations) / weight.sum()


class GaussianNB(NaiveBayes):
    """Naive Bayes with a normal distribution for each feature and class (chapter 5).

    Unlike scikit-learn's, it takes sparse input and keeps it sparse, and `partial_fit`
    ends with exactly the model that `fit` gives.

    Args:
        priors: Class priors, in the order of ``classes_``; by default the class shares.
        var_smoothing: The share of the largest feature variance that is added to all
            variances. This is not the additive smoothing of the other variants.

    After fitting: ``class_count_``, ``class_prior_``, the means ``theta_`` and the
    variances ``var_``.
    """

    def __init__(
        self, *, priors: Vector | None = None, var_smoothing: float = 1e-9
    ) -> None:
        self.priors = priors
        self.var_smoothing = var_smoothing

    def _check_settings(self) -> None:
        check_number("var_smoothing", self.var_smoothing, zero=True)

    def _start(self, n_classes: int, n_features: int) -> None:
        self.theta_ = np.zeros((n_classes, n_features))
        self._raw_variance = np.zeros((n_classes, n_features))

    def _count(self, X: Matrix, Y: Array) -> None:
        for c in np.flatnonzero(Y.any(axis=0)):
            rows = np.flatnonzero(Y[:, c])
            mean, variance = _moments(X[rows], Y[rows, c])
            self.theta_[c], self._raw_variance[c] = pool(
                np.array([self.class_count_[c], Y[rows, c].sum()]),
                np.array([self.theta_[c], mean]),
                np.array([self._raw_variance[c], variance]),
            )

    def _prior(self) -> Array:
        return self._choose_prior("priors", self.priors, fitted=True)

    def _smooth(self) -> None:
        self.class_prior_ = self._prior()
        _, overall = pool(self.class_count_, self.theta_, self._raw_variance)
        # If no feature varies at all, any common variance leaves the prior to decide.
        self.epsilon_ = self.var_smoothing * (overall.max() or 1.0)
        self.var_ = self._raw_variance + self.epsilon_

    def _log_likelihood(self, X: Matrix) -> Array:
        if not self.var_.all():
            constant = np.flatnonzero(~self.var_.all(axis=0))
            raise ValueError(
                f"Within a class, {self._feature_names(constant)} never varied, so "
                "there is no density. Set var_smoothing above 0."
            )
        if sparse.issparse(X):
            # Multiplying out (x − mean)² leaves only terms that vanish where x is 0.
            at_zero = gaussian_log_density(np.zeros(1), self.theta_, self.var_)
            linear, quadratic = self.theta_ / self.var_, -0.5 / self.var_
            return at_zero.sum(axis=1) + X @ linear.T + X.power(2) @ quadratic.T
        # The same sum as over `gaussian_log_density`, in blocks that fit the CPU's cache.
        at_mean = gaussian_log_density(self.theta_, self.theta_, self.var_).sum(axis=1)
        scores = np.empty((len(X), len(at_mean)))
        precision = 1 / self.var_
        for block in gen_batches(len(X), max(1, 2**15 // X.shape[1])):
            for c, mean in enumerate(self.theta_):
                scores[block, c] = (X[block] - mean) ** 2 @ precision[c]
        return at_mean - scores / 2
