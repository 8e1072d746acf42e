"""Weighting counts by how rare each term is (chapter 2)."""

from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from course_lib._types import Array, Matrix
from course_lib._wording import check_choice
from course_lib.text._validation import canonical, is_texts


def inverse_document_frequency(counts: Matrix, smooth: bool = True) -> Array:
    """ln(N / df) for each term, after adding a document with every term if `smooth`."""
    n_documents = counts.shape[0] + smooth
    document_frequency = (counts > 0).sum(axis=0) + smooth
    return np.log(n_documents / document_frequency)


def unit_length(X: sparse.csr_array, order: int = 2) -> sparse.csr_array:
    """Divide each row by its length; an empty row stays empty."""
    X = sparse.csr_array(X)
    length = _with_values(X, abs(X.data) ** order).sum(axis=1) ** (1 / order)
    scaled = np.repeat(1 / np.where(length > 0, length, 1), np.diff(X.indptr))
    scaled *= X.data
    return sparse.csr_array((scaled, X.indices.copy(), X.indptr.copy()), X.shape)


def _with_values(X: sparse.csr_array, values: Array) -> sparse.csr_array:
    return sparse.csr_array((values, X.indices, X.indptr), X.shape)


class TfIdf(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """Turn the counts of `BagOfWords` into sparse tf-idf weights (chapter 2).

    The defaults give the same numbers as scikit-learn's ``TfidfTransformer``.

    Args:
        norm: Scale each row to length 1: ``"l2"``, ``"l1"`` or None.
        use_idf: Multiply by the inverse document frequency.
        smooth_idf: Count one more document, which contains every term.
        sublinear_tf: Replace a count x by 1 + log x.
        idf_offset: Added to log(N / df). With 0, a term in every document gets no
            weight, as in most textbooks.
        log_base: The base of both logarithms; natural by default.

    After fitting, ``idf_`` holds each term's weight.
    """

    def __init__(
        self,
        *,
        norm: str | None = "l2",
        use_idf: bool = True,
        smooth_idf: bool = True,
        sublinear_tf: bool = False,
        idf_offset: float = 1.0,
        log_base: float | None = None,
    ) -> None:
        self.norm = norm
        self.use_idf = use_idf
        self.smooth_idf = smooth_idf
        self.sublinear_tf = sublinear_tf
        self.idf_offset = idf_offset
        self.log_base = log_base

    def fit(self, X: Matrix, y: Any = None) -> Self:
        """Learn the document frequencies of the counts `X`, documents × terms."""
        return self._learn(self._counts(X, reset=True))

    def transform(self, X: Matrix) -> sparse.csr_array:
        """Weight the counts `X` with the document frequencies learnt by `fit`."""
        check_is_fitted(self)
        return self._weigh(self._counts(X, reset=False))

    def fit_transform(self, X: Matrix, y: Any = None) -> sparse.csr_array:
        """`fit` and `transform`, checking `X` only once."""
        counts = self._counts(X, reset=True)
        return self._learn(counts)._weigh(counts)

    def _learn(self, counts: sparse.csr_array) -> Self:
        check_choice("norm", self.norm, ["l2", "l1", None])
        if self.log_base is not None and not self.log_base > 1:
            raise ValueError(f"log_base must be above 1, not {self.log_base!r}.")
        self.idf_ = np.ones(counts.shape[1])
        if self.use_idf:
            with np.errstate(divide="ignore"):
                idf = inverse_document_frequency(counts, self.smooth_idf)
            # Unsmoothed, a term in no training document would have infinite weight.
            self.idf_ = np.where(np.isinf(idf), 0, idf / self._unit + self.idf_offset)
        return self

    def _weigh(self, counts: sparse.csr_array) -> sparse.csr_array:
        values = self.idf_[counts.indices]
        if self.sublinear_tf:
            values *= 1 + np.log(counts.data, dtype=np.float64) / self._unit
        else:
            values *= counts.data
        weights = _with_values(counts, values)
        if not self.norm:
            return weights.copy()
        weights = unit_length(weights, order={"l1": 1, "l2": 2}[self.norm])
        weights.eliminate_zeros()
        return weights

    @property
    def _unit(self) -> float:
        return np.log(self.log_base) if self.log_base else 1.0

    def _counts(self, X: Matrix, reset: bool) -> sparse.csr_array:
        if is_texts(X):
            raise ValueError(
                "TfIdf takes counts, not texts. "
                "Use make_pipeline(BagOfWords(), TfIdf())."
            )
        kinds = [np.float64, np.int64]  # counts need no converting
        X = validate_data(self, X, accept_sparse="csr", dtype=kinds, reset=reset)
        check_non_negative(X, "TfIdf")
        return canonical(sparse.csr_array(X))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.positive_only = True
        return tags
