"""How much each term says about the class (chapter 13).

Every score looks only at whether a document contains a term. ``X`` is documents × terms.
``y`` holds a label, or a tuple of labels, for each document; classes are in sorted order.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse, special, stats
from sklearn.utils.validation import check_array, check_non_negative

from course_lib import _labels
from course_lib._types import Array, Matrix, Vector
from course_lib._wording import check_choice


class Counts(NamedTuple):
    """Numbers of documents, in shapes that broadcast to classes × terms."""

    both: Array
    in_class: Array
    with_term: Array
    n: int

    @classmethod
    def of(cls, X: Matrix, y: Vector) -> "Counts":
        X = check_array(X, accept_sparse="csr")
        check_non_negative(X, "a term score")
        classes, Y = _labels.membership(y)
        if len(Y) != X.shape[0]:
            raise ValueError(f"X has {X.shape[0]} rows but y has {len(Y)} labels.")
        if not classes or Y.all():
            raise ValueError(
                "Terms are scored by how they tell classes apart; y has one class."
            )
        present, Y = (sparse.csr_array(X) > 0).astype(float), Y.astype(float)
        return cls(Y.T @ present, Y.sum(axis=0)[:, None], present.sum(axis=0), len(Y))

    def class_given_term(self, alpha: float) -> Array:
        """P(c | t), after adding `alpha` documents that are shared out like the prior."""
        if not alpha >= 0:
            raise ValueError(f"alpha must be a number, 0 or more, not {alpha!r}.")
        # A term that occurs nowhere leaves the prior as it was.
        added = np.where(self.with_term + alpha > 0, alpha, 1)
        return (self.both + added * self.prior) / (self.with_term + added)

    @property
    def prior(self) -> Array:
        return self.in_class / self.n


def gini_index(
    X: Matrix, y: Vector, normalized: bool = False, *, alpha: float = 0.0
) -> Array:
    """Σ P(c | t)² for each term: 1 if it occurs in one class, 1/K if evenly in all K.

    `normalized` first divides out the class sizes. Any term seen once scores 1, unless
    `alpha` pseudo-documents pull it towards the prior. With several labels for a
    document, the shares are of label assignments.
    """
    counts = Counts.of(X, y)
    p = counts.class_given_term(alpha)
    if normalized:
        p = _ratio(p, counts.prior)
    return (_ratio(p, p.sum(axis=0)) ** 2).sum(axis=0)


def pointwise_mutual_information(
    X: Matrix, y: Vector, *, alpha: float = 0.0, base: float = 2
) -> Array:
    """log(P(c | t) / P(c)), classes × terms, in bits by default.

    It is −∞ where a term never occurs in a class, unless `alpha` is above 0.
    """
    counts = Counts.of(X, y)
    with np.errstate(divide="ignore"):
        return np.log(_ratio(counts.class_given_term(alpha), counts.prior)) / np.log(
            base
        )


def maximum_pmi(X: Matrix, y: Vector, *, alpha: float = 0.0, base: float = 2) -> Array:
    """Each term's largest `pointwise_mutual_information` with any class."""
    return pointwise_mutual_information(X, y, alpha=alpha, base=base).max(axis=0)


def average_pmi(
    X: Matrix,
    y: Vector,
    *,
    weights: str = "posterior",
    alpha: float = 0.0,
    base: float = 2,
) -> Array:
    """Each term's mean `pointwise_mutual_information` over the classes.

    Weighted by the ``"posterior"`` P(c | t), it is 0 for a useless term and higher for
    better ones. Weighted by the ``"prior"`` P(c), as some texts have it, it is never
    above 0, and the best terms score lowest.
    """
    check_choice("weights", weights, ["posterior", "prior"])
    counts = Counts.of(X, y)
    p = counts.class_given_term(alpha)
    weight = p if weights == "posterior" else counts.prior
    return special.xlogy(weight, _ratio(p, counts.prior)).sum(axis=0) / np.log(base)


def mutual_information(
    X: Matrix, y: Vector, *, per_class: bool = False, base: float = 2
) -> Array:
    """The expected information, in bits, that each term's presence gives about the class.

    With `per_class` it is classes × terms, for each class against the rest. Where
    documents have several labels, a term's score is the sum of those.
    """
    both, in_class, with_term, n = Counts.of(X, y)
    information = _information(both, in_class, with_term, n)
    if per_class or (_labels.membership(y)[1].sum(axis=1) != 1).any():
        information += _information(with_term - both, n - in_class, with_term, n)
    total = information if per_class else information.sum(axis=0)
    return np.maximum(total, 0) / np.log(base)


def _information(both: Array, in_class: Array, with_term: Array, n: int) -> Array:
    """P(c, e) ln(P(c, e) / P(c) P(e)), added over e = present and e = absent."""
    cells = [(both, with_term), (in_class - both, n - with_term)]
    return np.sum([special.rel_entr(k, in_class * m / n) for k, m in cells], axis=0) / n


def chi_square(X: Matrix, y: Vector) -> Array:
    """Pearson's χ² of each class's 2×2 table with each term, classes × terms.

    Unlike scikit-learn's ``chi2`` it counts the documents without the term too. There
    is no continuity correction. A term in no document, or in all, scores 0.
    """
    both, in_class, with_term, n = Counts.of(X, y)
    margins = in_class * (n - in_class) * with_term * (n - with_term)
    return _ratio(n * (n * both - in_class * with_term) ** 2, margins)


def chi_square_p_values(X: Matrix, y: Vector) -> Array:
    """The p-value of each `chi_square`, with one degree of freedom.

    It holds for one term and class chosen beforehand, with expected counts of about 5
    or more. Over a whole vocabulary it needs a correction for multiple tests.
    """
    return stats.chi2.sf(chi_square(X, y), df=1)


def _ratio(top: Array, bottom: Array) -> Array:
    return top / np.where(bottom > 0, bottom, np.inf)
