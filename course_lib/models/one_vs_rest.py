"""One binary model for each class, for one label or several (chapter 14)."""

import copy
from collections.abc import Callable, Mapping
from typing import Any, Self

import numpy as np
from joblib import Parallel, delayed
from sklearn.base import clone
from sklearn.model_selection import KFold
from sklearn.utils.metaestimators import available_if

from course_lib import _labels
from course_lib._types import Array, Label, Matrix, Vector
from course_lib._wording import check_choice, listing
from course_lib.models._base import binary_if_two, several_classes
from course_lib.models._ensemble import Ensemble
from course_lib.models._svm_examples import Examples
from course_lib.models.linear_svm import LinearSVM
from course_lib.models.nbsvm import NBSVM
from course_lib.models.neighbors import KNearestNeighbors


def best_threshold(is_positive: Array, scores: Array) -> float:
    """The threshold with the highest F1, midway between two neighbouring scores."""
    order = np.argsort(-scores)
    scores, hits = scores[order], np.cumsum(is_positive[order])
    f1 = 2 * hits / (np.arange(1, len(scores) + 1) + hits[-1])
    cuts = np.flatnonzero(scores[:-1] > scores[1:])
    if not (cuts.size and hits[-1]):
        return 0.0
    best = cuts[f1[cuts].argmax()]
    return (scores[best] + scores[best + 1]) / 2


class OneVsRest(Ensemble):
    """Train a copy of a binary model for each class against all the rest (chapter 14).

    ``y`` may hold one label for each document, or a tuple of labels, or be a 0/1
    matrix; predictions come in the same form. With one label each, the highest score
    wins. With several, every class whose score exceeds its threshold is given.

    Args:
        estimator: Any classifier with scores or probabilities; `LinearSVM` by default.
            Scores are its ``decision_function``, else naive Bayes's log odds, else its
            probability less one half. So 0 is always its own boundary.
        thresholds: For several labels: a number, a mapping from labels to numbers, or
            ``"f1"`` to choose each class's by cross-validation on the training data.
        min_positives: With ``"f1"``, classes with fewer documents than this share one
            threshold, the best for their pooled decisions.
        at_least_one: Give a document that passes no threshold its nearest miss.
        cv: With ``"f1"``, a number of shuffled folds, or a splitter.
        n_jobs: Classes trained at once.

    After fitting: ``classes_``, ``estimators_`` and ``thresholds_``.
    """

    def __init__(
        self,
        estimator: Any = None,
        *,
        thresholds: float | str | Mapping[Label, float] = 0.0,
        min_positives: int = 20,
        at_least_one: bool = False,
        cv: Any = 5,
        n_jobs: int | None = None,
    ) -> None:
        self.estimator = estimator
        self.thresholds = thresholds
        self.min_positives = min_positives
        self.at_least_one = at_least_one
        self.cv = cv
        self.n_jobs = n_jobs

    def fit(self, X: Matrix, y: Vector) -> Self:
        """Train one model for each class of `y`, and set the thresholds."""
        self._tuples = _labels.has_label_sets(y)
        self.multilabel_ = self._tuples or _is_matrix(y)
        if self.multilabel_:
            classes, Y = _labels.membership(y)
            if not classes:
                raise ValueError("No document has any label.")
            X, _ = self._training_data(X, np.zeros(len(Y), int))
            self.classes_ = np.array(classes)
        else:
            if self.thresholds != 0:
                raise ValueError("thresholds apply only where y has tuples of labels.")
            X, y = self._training_data(X, y)
            self.classes_ = several_classes(self, y)
            Y = y[:, None] == self.classes_
        self.thresholds_ = self._choose_thresholds(X, Y)
        self.estimators_, self._Y = self._fit_members(X, Y), Y
        return self

    def decision_function(self, X: Matrix) -> Array:
        """Documents × classes: each class's score, less its threshold."""
        X = self._new_data(X)
        scores = _scores(self.estimators_, self._Y, X) - self.thresholds_
        return scores if self.multilabel_ else binary_if_two(scores)

    def predict(self, X: Matrix) -> Array:
        """Labels in the form that `fit` was given."""
        scores = self.decision_function(X)
        if not self.multilabel_:
            return self.classes_[
                scores.argmax(axis=1) if scores.ndim > 1 else (scores > 0) * 1
            ]
        picked = scores > 0
        if self.at_least_one:
            picked[np.arange(len(scores)), scores.argmax(axis=1)] = True
        if not self._tuples:
            return picked.astype(int)
        return np.fromiter(
            (tuple(self.classes_[row].tolist()) for row in picked), object
        )

    @available_if(lambda self: hasattr(self.estimator, "predict_proba"))
    def predict_proba(self, X: Matrix) -> Array:
        """Each class's own probability; with one label each, scaled to sum to 1."""
        X, first = self._new_data(X), self.estimators_[0]
        if isinstance(first, KNearestNeighbors):
            return first.vote_shares(X, self._Y.astype(float))
        p = np.tile(self._Y[0].astype(float), (X.shape[0], 1))
        for c, member in enumerate(self.estimators_):
            if member is not None:
                p[:, c] = member.predict_proba(X)[:, 1]
        if self.multilabel_:
            return p
        p[~p.any(axis=1)] = 1
        return p / p.sum(axis=1, keepdims=True)

    @property
    def coef_(self) -> Array:
        """Classes × features, if every member is linear in the features as given."""
        if any(getattr(member, "binary", False) for member in self.estimators_):
            raise AttributeError("The members read only the presence of each feature.")
        return np.vstack([member.coef_ for member in self.estimators_])

    @property
    def intercept_(self) -> Array:
        """Each linear member's intercept, less its threshold."""
        return np.hstack([m.intercept_ for m in self.estimators_]) - self.thresholds_

    def score(self, X: Matrix, y: Vector, sample_weight: Vector | None = None) -> float:
        """The share of documents whose label, or whole set of labels, is right."""
        if not _labels.has_label_sets(y):
            return super().score(X, y, sample_weight)
        found = _labels.indicators(y, self.predict(X))
        right = (found.actual == found.picked).all(axis=1)
        return float(np.average(right, weights=sample_weight))

    def _fit_members(self, X: Matrix, Y: Array) -> list[Any]:
        template = LinearSVM() if self.estimator is None else self.estimator
        if isinstance(template, KNearestNeighbors):
            # The neighbours are the same for every class, so they are found once.
            return [clone(template).fit(X, Y[:, 0])]
        if type(template) in (LinearSVM, NBSVM):
            X, _ = clone(template)._examples(X, Y[:, 0])
        if _are_mirrored(template, Y):
            second = _fit_binary(template, X, Y[:, 1])
            first = copy.copy(second)
            first.coef_, first.intercept_ = -second.coef_, -second.intercept_
            return [first, second]
        jobs = (delayed(_fit_binary)(template, X, column) for column in Y.T)
        return Parallel(self.n_jobs, prefer="threads")(jobs)

    def _choose_thresholds(self, X: Matrix, Y: Array) -> Array:
        labels = self.classes_.tolist()
        if isinstance(self.thresholds, Mapping):
            if unknown := [label for label in self.thresholds if label not in labels]:
                raise ValueError(
                    f"thresholds names unknown classes: {listing(unknown)}."
                )
            return np.array([self.thresholds.get(label, 0.0) for label in labels])
        if not isinstance(self.thresholds, str):
            return np.full(len(labels), self.thresholds, dtype=float)
        check_choice("thresholds", self.thresholds, ["f1"])
        splitter = self.cv
        if not hasattr(splitter, "split"):
            splitter = KFold(self.cv, shuffle=True, random_state=0)
        scores = np.full(Y.shape, np.nan)
        for train, test in splitter.split(X):
            scores[test] = _scores(
                self._fit_members(X[train], Y[train]), Y[train], X[test]
            )
        # A fold that has no example of a class says nothing about its threshold.
        usable, rare = np.isfinite(scores), Y.sum(axis=0) < self.min_positives
        thresholds = np.zeros(len(labels))
        for columns in [rare, *np.eye(len(labels), dtype=bool)[~rare]]:
            if (cells := usable & columns).any():
                thresholds[columns] = best_threshold(Y[cells], scores[cells])
        return thresholds


def _is_matrix(y: Vector) -> bool:
    table = y if hasattr(y, "ndim") else np.asarray(y)
    return table.ndim == 2 and table.shape[1] > 1


def _are_mirrored(template: Any, Y: Array) -> bool:
    """Whether two opposite classes get SVMs that differ only in sign."""
    if type(template) is not LinearSVM or isinstance(template.class_weight, Mapping):
        return False
    return Y.shape[1] == 2 and bool((Y[:, 0] != Y[:, 1]).all() and Y.any(axis=0).all())


def _fit_binary(template: Any, X: Matrix, is_positive: Array) -> Any:
    """A fitted copy, or None where there is nothing to tell apart."""
    if is_positive.all() or not is_positive.any():
        return None
    member, y = clone(template), is_positive.astype(int)
    return member._fit_examples(X, y) if isinstance(X, Examples) else member.fit(X, y)


def _scores(members: list[Any], Y: Array, X: Matrix) -> Array:
    if isinstance(members[0], KNearestNeighbors):
        return members[0].vote_shares(X, Y.astype(float)) - 0.5
    fitted = [member for member in members if member is not None]
    if fitted and type(fitted[0]) in (LinearSVM, NBSVM):
        # One product serves every class; a constant class has an infinite intercept.
        is_fitted = np.array([member is not None for member in members])
        scores = np.tile(np.where(Y[0], np.inf, -np.inf), (X.shape[0], 1))
        weights = np.column_stack([member.coef_[0] for member in fitted])
        intercepts = np.hstack([member.intercept_ for member in fitted])
        scores[:, is_fitted] = fitted[0]._new_data(X) @ weights + intercepts
        return scores
    columns = [
        np.full(X.shape[0], np.inf if Y[0, c] else -np.inf)
        if m is None
        else _scorer(m)(X)
        for c, m in enumerate(members)
    ]
    return np.column_stack(columns)


def _scorer(member: Any) -> Callable[[Matrix], Array]:
    if hasattr(member, "decision_function"):
        return member.decision_function
    final = member[-1] if hasattr(member, "steps") else member
    # Naive Bayes's probabilities round to 0 and 1, but its log odds still rank.
    if hasattr(final, "predict_joint_log_proba"):
        return lambda X: binary_if_two(member.predict_log_proba(X))
    return lambda X: member.predict_proba(X)[:, 1] - 0.5
