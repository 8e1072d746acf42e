"""Naive Bayes's scores for each training document, had it been left out.

Leaving a document out only takes its own counts away, so nothing is refitted. ``X`` is
documents × terms, ``counts`` is classes × terms, and results are documents × classes.
"""

from typing import Any

import numpy as np
from scipy import sparse

from course_lib._types import Array
from course_lib.models._base import class_codes, one_hot
from course_lib.models.naive_bayes import BernoulliNB, ComplementNB, MultinomialNB


class LeftOut:
    """The counts behind a fitted model, and what each of its documents adds to them.

    A term that is `fragile` leaves the vocabulary along with any document that has it.
    """

    def __init__(
        self, model: Any, X: sparse.csr_array, y: Array, fragile: Array
    ) -> None:
        self.model, self.counts = model, model.feature_count_
        whole = model._features(model._new_data(X))
        self.X = _with_values(whole, whole.data * ~fragile[whole.indices])
        self.X.eliminate_zeros()
        self.lost = (sparse.csr_array(X) != 0).multiply(fragile).astype(float).tocsr()
        self.n_terms = (X.shape[1] - self.lost.sum(axis=1))[:, None]
        self.codes, self.own = (
            class_codes(y, model.classes_),
            one_hot(y, model.classes_),
        )
        self.sizes = model.class_count_ - self.own
        # For each stored cell of X, its term's count in the document's own class.
        self.own_counts = self._own_cells(self.counts, self.X)

    def log_joint(self, alpha: float) -> Array:
        """ln P(c, d), up to a constant for each document."""
        variants = {
            MultinomialNB: self._multinomial,
            BernoulliNB: self._bernoulli,
            ComplementNB: self._complement,
        }
        prior = self.sizes if self.model.fit_prior else np.ones(1)
        if self.model.class_prior is not None:
            prior = np.asarray(self.model.class_prior, dtype=float)
        with np.errstate(divide="ignore"):
            # A class is unknown without its only document.
            log_prior = np.log(prior * (self.sizes > 0))
        return log_prior + variants[type(self.model)](alpha)

    def _multinomial(self, alpha: float) -> Array:
        length = self.X.sum(axis=1)[:, None]
        totals = self._remaining(self.counts) - self.own * length
        normaliser = length * _log(totals + alpha * self.n_terms.clip(1))
        return self._log_counts(alpha) - normaliser

    def _bernoulli(self, alpha: float) -> Array:
        # Sum the absences over the whole vocabulary, then take out the terms touched.
        touched = ((self.X + self.lost) != 0).astype(float)
        lacking = self.model.class_count_[:, None] - self.counts
        absent, absent_own = (_log((lacking - n).clip(0) + alpha) for n in (0, 1))
        others = absent.sum(axis=1) - touched @ absent.T
        own = absent_own.sum(axis=1)[self.codes]
        own -= _row_sums(touched, self._own_cells(absent_own, touched))
        normaliser = self.n_terms * _log(self.sizes + 2 * alpha)
        return self._log_counts(alpha) + self._choose(own, others) - normaliser

    def _complement(self, alpha: float) -> Array:
        X, rest = self.X, self.counts.sum(axis=0) - self.counts
        length, log_rest = X.sum(axis=1)[:, None], _log(rest + alpha)
        totals = self._remaining(rest) - (1 - self.own) * length
        log_total = _log(totals + alpha * self.n_terms.clip(1))
        # A document is in the complement of every class but its own.
        weighted, plain = np.empty((2, *self.own.shape))
        for c in range(len(rest)):
            logs = _log((rest[c, X.indices] - X.data).clip(0) + alpha)
            weighted[:, c] = _row_sums(X, X.data * logs)
            if self.model.norm:
                plain[:, c] = _row_sums(X, logs - log_rest[c, X.indices])
        own = _row_sums(X, X.data * self._own_cells(log_rest, X))
        scores = length * log_total - self._choose(own, weighted)
        if not self.model.norm:
            return scores
        all_logs = self._remaining(log_rest) + (1 - self.own) * plain
        norm = self.n_terms * log_total - all_logs
        return scores / np.where(norm > 1e-12, norm, np.inf)

    def _log_counts(self, alpha: float) -> Array:
        """Σ x ln(count + alpha) over each document's terms."""
        logs = _log((self.own_counts - self.X.data).clip(0) + alpha)
        own = _row_sums(self.X, self.X.data * logs)
        return self._choose(own, self.X @ _log(self.counts + alpha).T)

    def _remaining(self, table: Array) -> Array:
        """Each class's total of `table`, over the terms that stay in the vocabulary."""
        return table.sum(axis=1) - self.lost @ table.T

    def _own_cells(self, table: Array, X: sparse.csr_array) -> Array:
        return table[np.repeat(self.codes, np.diff(X.indptr)), X.indices]

    def _choose(self, own: Array, others: Array) -> Array:
        return np.where(self.own > 0, own[:, None], others)


def _log(values: Array) -> Array:
    return np.log(np.maximum(values, 1e-300))  # rounding may leave 0 a little negative


def _with_values(X: sparse.csr_array, values: Array) -> sparse.csr_array:
    return sparse.csr_array((values, X.indices.copy(), X.indptr.copy()), X.shape)


def _row_sums(X: sparse.csr_array, values: Array) -> Array:
    return sparse.csr_array((values, X.indices, X.indptr), X.shape).sum(axis=1)
