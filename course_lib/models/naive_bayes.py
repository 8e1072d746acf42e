"""Naive Bayes for counted features (chapter 5).

Every variant takes the same three steps: count, smooth, score. Below, ``X`` is
documents × terms, ``Y`` is documents × classes, and all other tables are
classes × terms.
"""

import numpy as np
from scipy import sparse
from sklearn.utils import Tags
from sklearn.utils.validation import check_non_negative

from course_lib._types import Array, Matrix, Vector
from course_lib.models._base import check_number, presence
from course_lib.models.bayes_core import NaiveBayes


def count_by_class(X: Matrix, Y: Array) -> Array:
    """Add up the rows of each class's documents."""
    return Y.T @ X


def multinomial_log_probability(counts: Array, alpha: float) -> Array:
    """ln of the chance that one token of a class is each term."""
    smoothed = counts + alpha
    return np.log(smoothed) - np.log(smoothed.sum(axis=1, keepdims=True))


def multinomial_log_likelihood(X: Matrix, log_probability: Array) -> Array:
    """ln P(d | c), less the coefficient that all classes share."""
    return X @ log_probability.T


def bernoulli_probability(counts: Array, class_size: Array, alpha: float) -> Array:
    """The chance that a document of a class contains each term."""
    return (counts + alpha) / (class_size[:, None] + 2 * alpha)


def bernoulli_log_likelihood(X: Matrix, log_present: Array, log_absent: Array) -> Array:
    """ln P(d | c): start from the empty document, then switch on the terms present."""
    return log_absent.sum(axis=1) + X @ (log_present - log_absent).T


def complement_weights(counts: Array, alpha: float) -> Array:
    """Minus ln of each term's probability in all the other classes together."""
    other_classes = counts.sum(axis=0) - counts
    return -multinomial_log_probability(other_classes, alpha)


class _CountingNaiveBayes(NaiveBayes):
    alpha: float
    fit_prior: bool
    class_prior: Vector | None

    def _start(self, n_classes: int, n_features: int) -> None:
        self.feature_count_ = np.zeros((n_classes, n_features))

    def _features(self, X: Matrix) -> Matrix:
        check_non_negative(X, type(self).__name__)
        # A sparse product skips absent terms, so 0 × ln 0 never becomes NaN.
        return sparse.csr_array(X)

    def _count(self, X: Matrix, Y: Array) -> None:
        if Y.shape[1] < 8:
            self.feature_count_ += count_by_class(X, Y)
        else:  # a sparse product skips all the classes that a document is not in
            cells = sparse.coo_array(count_by_class(X, sparse.csc_array(Y)))
            self.feature_count_[cells.row, cells.col] += cells.data

    def _check_settings(self) -> None:
        check_number("alpha", self.alpha, zero=True)

    def _prior(self) -> Array:
        return self._choose_prior("class_prior", self.class_prior, self.fit_prior)

    def _vetoes(self, x: Array) -> Array:
        """Classes × terms: where a term alone makes the document `x` impossible."""
        return (x > 0) & np.isneginf(self.feature_log_prob_)

    def _why_impossible(self, X: Matrix, row: int) -> str:
        x = self._features(self._new_data(X))[[row]].toarray()[0]
        reasons = [
            f"{label} by {self._feature_names(np.flatnonzero(vetoes))}"
            for label, vetoes in zip(self.classes_, self._vetoes(x), strict=True)
            if vetoes.any()
        ]
        return (
            f"Unsmoothed counts rule out class {'; class '.join(reasons)}. Set alpha "
            "above 0. course_lib.explain.trace shows these terms by name."
        )

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = True
        # scikit-learn's generic checks score on Gaussian blobs, which are not counts.
        tags.classifier_tags.poor_score = True
        return tags


class MultinomialNB(_CountingNaiveBayes):
    """Naive Bayes in which a document is a series of independent tokens (chapter 5).

    Unlike scikit-learn's, it takes ``alpha=0`` literally, and raises
    `ZeroProbabilityError` for a document that no class could have produced.

    Args:
        alpha: The count added to every term in every class.
        fit_prior: Estimate the priors from the class sizes; otherwise they are equal.
        class_prior: Priors to use instead, in the order of ``classes_``.

    After fitting: ``class_count_``, ``feature_count_``, ``class_log_prior_`` and
    ``feature_log_prob_``.
    """

    def __init__(
        self,
        alpha: float = 1.0,
        *,
        fit_prior: bool = True,
        class_prior: Vector | None = None,
    ) -> None:
        self.alpha = alpha
        self.fit_prior = fit_prior
        self.class_prior = class_prior

    def _smooth(self) -> None:
        estimate = multinomial_log_probability(self.feature_count_, self.alpha)
        # Unsmoothed, a class with no tokens yet has 0/0: it can produce no term.
        estimate[np.isnan(estimate)] = -np.inf
        self.feature_log_prob_ = estimate

    def _log_likelihood(self, X: Matrix) -> Array:
        return multinomial_log_likelihood(X, self.feature_log_prob_)


class BernoulliNB(_CountingNaiveBayes):
    """Naive Bayes in which each term is independently present or absent (chapter 5).

    The arguments and attributes are those of `MultinomialNB`, with
    ``absent_log_prob_`` beside ``feature_log_prob_``. Values above `binarize` count as
    present; with None, the input must already be 0 or 1.
    """

    def __init__(
        self,
        alpha: float = 1.0,
        *,
        binarize: float | None = 0.0,
        fit_prior: bool = True,
        class_prior: Vector | None = None,
    ) -> None:
        self.alpha = alpha
        self.binarize = binarize
        self.fit_prior = fit_prior
        self.class_prior = class_prior

    def _features(self, X: Matrix) -> Matrix:
        X = sparse.csr_array(X)
        if self.binarize is not None:
            check_number("binarize", self.binarize, zero=True)
            return presence(X, self.binarize)
        if (X.data != 1).any():
            raise ValueError("With binarize=None, every value must be 0 or 1.")
        return X

    def _smooth(self) -> None:
        p = bernoulli_probability(self.feature_count_, self.class_count_, self.alpha)
        # Unsmoothed, a class with no documents yet has 0/0; rounding can pass 1.
        p[np.isnan(p)] = 0
        p.clip(0, 1, out=p)
        self.feature_log_prob_, self.absent_log_prob_ = np.log(p), np.log1p(-p)

    def _log_likelihood(self, X: Matrix) -> Array:
        # Unsmoothed, a class may require a term. Its ln 0 cannot be added and then
        # taken away again, so required terms are checked apart.
        log_absent = self.absent_log_prob_
        if (required := log_absent == -np.inf).any():
            log_absent = np.where(required, 0, log_absent)
        scores = bernoulli_log_likelihood(X, self.feature_log_prob_, log_absent)
        if required.any():
            scores[required.sum(axis=1) > X @ required.T] = -np.inf
        return scores

    def _vetoes(self, x: Array) -> Array:
        return super()._vetoes(x) | ((x == 0) & np.isneginf(self.absent_log_prob_))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = False
        return tags


class ComplementNB(_CountingNaiveBayes):
    """Naive Bayes that picks the class whose complement fits worst (chapter 5).

    By default it uses no prior, and agrees with scikit-learn's. Unlike that one, it
    does apply `class_prior`, or the class sizes with ``fit_prior=True``.

    Args:
        alpha: The count added to every term; must be above 0.
        fit_prior: Add the log of each class's share of the documents to its score.
        class_prior: Priors to use instead, in the order of ``classes_``.
        norm: Scale each class's weights to sum to 1 (Rennie et al. 2003).
    """

    def __init__(
        self,
        alpha: float = 1.0,
        *,
        fit_prior: bool = False,
        class_prior: Vector | None = None,
        norm: bool = False,
    ) -> None:
        self.alpha = alpha
        self.fit_prior = fit_prior
        self.class_prior = class_prior
        self.norm = norm

    def _check_settings(self) -> None:
        # With alpha=0, a term seen in one class only would have infinite weight.
        check_number("alpha", self.alpha)

    def _smooth(self) -> None:
        weights = complement_weights(self.feature_count_, self.alpha)
        if self.norm:
            weights = np.nan_to_num(weights / weights.sum(axis=1, keepdims=True))
        self.feature_log_prob_ = weights

    def _log_likelihood(self, X: Matrix) -> Array:
        return multinomial_log_likelihood(X, self.feature_log_prob_)
