"""Keeping the best-scoring terms (chapter 13)."""

from collections.abc import Callable
from functools import partial
from numbers import Integral
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from course_lib._types import Array, Matrix, Vector
from course_lib._wording import check_choice
from course_lib.selection import scores

Score = Callable[[Matrix, Vector], Array]

# Each score, and the fewest documents in which it can judge a term.
SCORES: dict[str, tuple[Score, int]] = {
    "chi_square": (scores.chi_square, 1),
    "mutual_information": (scores.mutual_information, 1),
    "gini": (scores.gini_index, 5),
    "normalized_gini": (partial(scores.gini_index, normalized=True), 5),
    "average_pmi": (scores.average_pmi, 5),
    "maximum_pmi": (scores.maximum_pmi, 5),
}


class SelectTerms(SelectorMixin, BaseEstimator):
    """Keep the `k` columns that say most about the class (chapter 13).

    It looks at the labels, so put it inside the pipeline that is cross-validated.

    Args:
        score_func: ``"chi_square"``, ``"mutual_information"``, ``"gini"``,
            ``"normalized_gini"``, ``"average_pmi"``, ``"maximum_pmi"``, or a function of
            X and y. Of a score for each class, the largest is used.
        k: How many terms to keep, or ``"all"``. Ties go to the commoner term.
        min_df: Terms in fewer documents rank last. By default that is 5 for the named
            Gini and PMI scores, which give top marks to any term seen once.

    After fitting: ``scores_``, and ``ranking_``, the columns from best to worst.
    """

    def __init__(
        self,
        score_func: str | Score = "chi_square",
        k: int | str = 1000,
        *,
        min_df: int | None = None,
    ) -> None:
        self.score_func = score_func
        self.k = k
        self.min_df = min_df

    def fit(self, X: Matrix, y: Vector) -> Self:
        """Score the columns of `X` against the labels `y`."""
        if self.k != "all" and not (isinstance(self.k, Integral) and int(self.k) > 0):
            raise ValueError(
                f"k must be a whole number above 0 or 'all', not {self.k!r}."
            )
        if y is None:
            raise ValueError(
                "SelectTerms requires y to be passed, but the target y is None."
            )
        if isinstance(self.score_func, str):
            check_choice("score_func", self.score_func, SCORES)
            score, floor = SCORES[self.score_func]
        else:
            score, floor = self.score_func, 1
        X = validate_data(self, X, accept_sparse="csr")
        result = score(X, y)
        # scikit-learn's scores come with their p-values.
        self.scores_ = np.atleast_2d(
            result[0] if isinstance(result, tuple) else result
        ).max(axis=0)
        frequency = np.asarray((X > 0).sum(axis=0)).ravel()
        too_rare = frequency < (floor if self.min_df is None else self.min_df)
        self.ranking_ = np.lexsort([-frequency, -self.scores_.round(12), too_rare])
        return self

    def _get_support_mask(self) -> Array:
        check_is_fitted(self)
        kept = np.zeros(len(self.ranking_), bool)
        kept[self.ranking_[: None if self.k == "all" else int(self.k)]] = True
        return kept

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        tags.target_tags.required = True
        return tags
