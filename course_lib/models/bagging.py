"""Averaging models that were trained on bootstrap samples (chapters 11 and 12)."""

from collections.abc import Callable, Mapping
from typing import Any, Self

import numpy as np
from joblib import Parallel, delayed
from sklearn.utils import check_random_state

from course_lib._types import Array, Label, Matrix, Vector
from course_lib._wording import check_choice
from course_lib.models._base import (
    MatrixClassifier,
    check_count,
    check_number,
    distinct,
)
from course_lib.models._ensemble import (
    Ensemble,
    fit_member,
    is_tree_on_matrix,
    seeded_clone,
    votes_of,
)
from course_lib.models._tree_growth import Cells
from course_lib.models.tree import DecisionTree


def bootstrap_counts(n: int, draws: int, random: np.random.RandomState) -> Array:
    """How often each of n documents comes up, in `draws` draws with replacement."""
    return np.bincount(random.randint(n, size=draws), minlength=n)


class _Bagged(Ensemble):
    n_estimators: int
    max_samples: float
    voting: str
    oob_score: bool
    n_jobs: int | None
    random_state: int | None

    def fit(self, X: Matrix, y: Vector) -> Self:
        """Train each member on its own bootstrap sample of `X` and `y`."""
        check_count("n_estimators", self.n_estimators)
        check_number("max_samples", self.max_samples)
        check_choice("voting", self.voting, ["soft", "hard"])
        X, y = self._training_data(X, y)
        self.classes_ = distinct(y)
        draws = self.max_samples
        if isinstance(draws, float):
            draws = max(1, round(draws * len(y)))
        # All chance is settled here, so the number of workers changes nothing.
        random, template = check_random_state(self.random_state), self._template()
        members = [seeded_clone(template, random) for _ in range(self.n_estimators)]
        samples = [bootstrap_counts(len(y), int(draws), random) for _ in members]
        train = delayed(self._trainer(X, y))
        jobs = (train(*job) for job in zip(members, samples, strict=True))
        self.estimators_ = Parallel(self.n_jobs, prefer="threads")(jobs)
        if self.oob_score:
            self._score_out_of_bag(X, y, samples)
        return self

    def predict_proba(self, X: Matrix) -> Array:
        """The members' mean probabilities, or their shares of the vote."""
        X = self._new_data(X)
        total = sum(self._votes(member, X) for member in self.estimators_)
        return np.divide(total, len(self.estimators_))

    def predict(self, X: Matrix) -> Array:
        """The class with the largest share; a tie goes to the first class."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def _template(self) -> Any:
        raise NotImplementedError

    def _trainer(self, X: Matrix, y: Array) -> Callable[[Any, Array], Any]:
        def train(member: Any, counts: Array) -> Any:
            rows = np.repeat(np.arange(len(y)), counts)
            return fit_member(member, X[rows], y[rows])

        return train

    def _votes(self, member: Any, X: Matrix) -> Array:
        soft = self.voting == "soft" and hasattr(member, "predict_proba")
        return votes_of(member, X, self.classes_, soft)

    def _score_out_of_bag(self, X: Matrix, y: Array, samples: list[Array]) -> None:
        votes = np.zeros((len(y), len(self.classes_)))
        for member, counts in zip(self.estimators_, samples, strict=True):
            if (unseen := np.flatnonzero(counts == 0)).size:
                votes[unseen] += self._votes(member, X[unseen])
        judged = votes.any(axis=1)
        right = self.classes_[votes.argmax(axis=1)] == y
        self.oob_score_ = float(right[judged].mean()) if judged.any() else np.nan
        self.oob_error_ = 1 - self.oob_score_
        with np.errstate(invalid="ignore"):
            self.oob_decision_function_ = votes / votes.sum(axis=1, keepdims=True)


class Bagging(_Bagged):
    """Copies of one model, each trained on a bootstrap sample (chapter 12).

    Args:
        estimator: Any classifier or pipeline; a `DecisionTree` by default.
        n_estimators: The number of copies.
        max_samples: The size of each sample: a float is a share of the training set.
        voting: ``"soft"`` averages probabilities where the model has them, as
            scikit-learn does; ``"hard"`` counts answers.
        oob_score: Score each training document by the members that did not see it,
            giving ``oob_score_``, ``oob_error_`` and ``oob_decision_function_``.
            Documents that every member saw are left out.
        n_jobs: Members trained at once. The result does not depend on it.
        random_state: The seed of the samples and of the members.
    """

    def __init__(
        self,
        estimator: Any = None,
        n_estimators: int = 10,
        *,
        max_samples: float = 1.0,
        voting: str = "soft",
        oob_score: bool = False,
        n_jobs: int | None = None,
        random_state: int | None = 0,
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.max_samples = max_samples
        self.voting = voting
        self.oob_score = oob_score
        self.n_jobs = n_jobs
        self.random_state = random_state

    def _template(self) -> Any:
        return DecisionTree() if self.estimator is None else self.estimator

    def _trainer(self, X: Matrix, y: Array) -> Callable[[Any, Array], Any]:
        tree, by_copying = self._template(), super()._trainer(X, y)
        # A weight of n is the same as n copies, unless a setting counts documents.
        if not is_tree_on_matrix(tree, X) or (
            (tree.min_samples_split, tree.min_samples_leaf, tree.class_weight)
            != (2, 1, None)
        ):
            return by_copying
        cells = Cells.of(X)
        return lambda member, counts: member._grow(cells, y, counts)


class RandomForest(_Bagged):
    """Bagged trees that each see a few random features at every split (chapter 11).

    The arguments are those of `Bagging` and of `DecisionTree`. The out-of-bag scores
    are computed by default.
    """

    def __init__(
        self,
        n_estimators: int = 100,
        *,
        max_features: float | str | None = "sqrt",
        criterion: str = "gini",
        max_depth: int | None = None,
        min_samples_leaf: int = 1,
        min_weight_fraction_leaf: float = 0.0,
        class_weight: str | Mapping[Label, float] | None = None,
        max_samples: float = 1.0,
        voting: str = "soft",
        oob_score: bool = True,
        n_jobs: int | None = None,
        random_state: int | None = 0,
    ) -> None:
        self.n_estimators = n_estimators
        self.max_features = max_features
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.min_weight_fraction_leaf = min_weight_fraction_leaf
        self.class_weight = class_weight
        self.max_samples = max_samples
        self.voting = voting
        self.oob_score = oob_score
        self.n_jobs = n_jobs
        self.random_state = random_state

    @property
    def feature_importances_(self) -> Array:
        return np.mean([tree.feature_importances_ for tree in self.estimators_], axis=0)

    def _training_data(
        self, X: Matrix, y: Vector, reset: bool = True
    ) -> tuple[Matrix, Array]:
        return MatrixClassifier._training_data(self, X, y, reset)

    def _template(self) -> DecisionTree:
        return DecisionTree(
            criterion=self.criterion,
            max_depth=self.max_depth,
            min_samples_leaf=self.min_samples_leaf,
            min_weight_fraction_leaf=self.min_weight_fraction_leaf,
            max_features=self.max_features,
            class_weight=self.class_weight,
        )

    def _trainer(self, X: Matrix, y: Array) -> Callable[[Any, Array], Any]:
        cells = Cells.of(X)
        return lambda tree, counts: tree._grow(cells, y, counts)
