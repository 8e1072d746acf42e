"""Combining different models: by a vote, or by a model of their answers (chapter 12)."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from joblib import Parallel, delayed
from sklearn.base import clone
from sklearn.model_selection import check_cv
from sklearn.utils.metaestimators import available_if

from course_lib._types import Array, Matrix, Vector
from course_lib._wording import check_choice, listing
from course_lib.models._base import score_for_each_class, several_classes
from course_lib.models._ensemble import NamedEnsemble, fit_member, votes_of
from course_lib.models.logistic import LogisticRegression


class Voting(NamedEnsemble):
    """A weighted vote of different models (chapter 12).

    Args:
        estimators: (name, model) pairs: any classifiers, or pipelines from raw text.
        voting: ``"hard"`` counts answers; ``"soft"`` averages probabilities. A tie goes
            to the first class.
        weights: How much each model counts; equally by default.
        n_jobs: Models trained at once.
    """

    def __init__(
        self,
        estimators: Sequence[tuple[str, Any]],
        *,
        voting: str = "hard",
        weights: Vector | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.estimators = estimators
        self.voting = voting
        self.weights = weights
        self.n_jobs = n_jobs

    def fit(self, X: Matrix, y: Vector) -> Self:
        """Train every model on all of `X` and `y`."""
        check_choice("voting", self.voting, ["hard", "soft"])
        members = self._members()
        if self.weights is not None:
            weights = np.asarray(self.weights, dtype=float)
            if (
                weights.shape != (len(members),)
                or weights.min() < 0
                or not weights.sum() > 0
            ):
                raise ValueError(
                    f"weights must hold {len(members)} numbers, none negative and not "
                    f"all 0, not {self.weights!r}."
                )
        lacking = [
            name for name, m in self.estimators if not hasattr(m, "predict_proba")
        ]
        if self.voting == "soft" and lacking:
            raise ValueError(
                f"Soft voting needs probabilities, and {listing(lacking)} has none. Wrap "
                "it in scikit-learn's CalibratedClassifierCV, or use voting='hard'."
            )
        X, y = self._training_data(X, y)
        self.classes_ = several_classes(self, y)
        self.estimators_ = Parallel(self.n_jobs)(delayed(m.fit)(X, y) for m in members)
        return self

    def predict_proba(self, X: Matrix) -> Array:
        """The weighted mean of the probabilities, or each class's share of the vote."""
        X, soft = self._new_data(X), self.voting == "soft"
        votes = [
            votes_of(member, X, self.classes_, soft) for member in self.estimators_
        ]
        return np.average(votes, axis=0, weights=self.weights)

    def predict(self, X: Matrix) -> Array:
        """The class with the largest share."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]


def opinion(member: Any, X: Matrix, classes: Array) -> Array:
    """What a model tells the one above it: probabilities, else scores, else its answer."""
    if hasattr(member, "predict_proba") or not hasattr(member, "decision_function"):
        table = votes_of(member, X, classes, hasattr(member, "predict_proba"))
    else:
        scores = score_for_each_class(member.decision_function(X))
        table = np.tile(scores.min(axis=1, keepdims=True), len(classes))
        table[:, np.searchsorted(classes, member.classes_)] = scores
    return table[:, 1:] if len(classes) == 2 else table


def out_of_fold_opinions(model: Any, X: Matrix, y: Array, folds: list[Any]) -> Array:
    """Each document's `opinion`, from a copy of the model that was not trained on it."""
    classes, parts = np.unique(y), []
    for train, test in folds:
        member = fit_member(clone(model), X[train], y[train])
        parts.append(opinion(member, X[test], classes))
    return np.vstack(parts)[np.argsort(np.concatenate([test for _, test in folds]))]


def _final_has(method: str) -> Any:
    return available_if(lambda self: hasattr(self._final(), method))


class Stacking(NamedEnsemble):
    """A model that learns how to combine other models (chapter 12).

    The final model is trained on out-of-fold opinions. The others are then refitted on
    all the data, for prediction.

    Args:
        estimators: (name, model) pairs: any classifiers, or pipelines from raw text.
        final_estimator: The combiner; `LogisticRegression` by default.
        cv: A number of stratified folds, or a splitter that tests each row once.
        n_jobs: Models trained at once.
    """

    def __init__(
        self,
        estimators: Sequence[tuple[str, Any]],
        final_estimator: Any = None,
        *,
        cv: Any = 5,
        n_jobs: int | None = None,
    ) -> None:
        self.estimators = estimators
        self.final_estimator = final_estimator
        self.cv = cv
        self.n_jobs = n_jobs

    def fit(self, X: Matrix, y: Vector) -> Self:
        """Train the combiner on out-of-fold opinions, and the others on everything."""
        members, parallel = self._members(), Parallel(self.n_jobs)
        X, y = self._training_data(X, y)
        self.classes_ = several_classes(self, y)
        folds = list(check_cv(self.cv, y, classifier=True).split(X, y))
        if sorted(np.concatenate([test for _, test in folds])) != list(range(len(y))):
            raise ValueError("cv must put every document into exactly one test fold.")
        opinions = parallel(
            delayed(out_of_fold_opinions)(m, X, y, folds) for m in members
        )
        self.final_estimator_ = clone(self._final()).fit(np.hstack(opinions), y)
        self.estimators_ = parallel(delayed(m.fit)(X, y) for m in members)
        return self

    def opinions(self, X: Matrix) -> Array:
        """The combiner's input: the models' opinions side by side."""
        X = self._new_data(X)
        return np.hstack([opinion(m, X, self.classes_) for m in self.estimators_])

    def predict(self, X: Matrix) -> Array:
        """The combiner's answer."""
        opinions = self.opinions(X)
        return self.final_estimator_.predict(opinions)

    @_final_has("predict_proba")
    def predict_proba(self, X: Matrix) -> Array:
        """The combiner's probabilities."""
        opinions = self.opinions(X)
        return self.final_estimator_.predict_proba(opinions)

    @_final_has("decision_function")
    def decision_function(self, X: Matrix) -> Array:
        """The combiner's scores."""
        opinions = self.opinions(X)
        return self.final_estimator_.decision_function(opinions)

    def _final(self) -> Any:
        return (
            LogisticRegression()
            if self.final_estimator is None
            else self.final_estimator
        )
