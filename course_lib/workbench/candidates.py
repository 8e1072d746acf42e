"""The models that the search tries. Each is linear, so any blend of them is one table."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import clone

from course_lib._types import Array
from course_lib.models import (
    NBSVM,
    ComplementNB,
    LinearSVM,
    LogisticRegression,
    MultinomialNB,
    OneVsRest,
)
from course_lib.workbench.features import Block

# With more classes than this, NBSVM and logistic regression cost more than they give.
FEW_CLASSES = 20

FEATURES: dict[str, tuple[Block, ...]] = {
    "words (tf-idf)": (("words", "tf-idf"),),
    "words, pairs and characters (tf-idf)": (
        ("pairs", "tf-idf"),
        ("characters", "tf-idf"),
    ),
    "words and pairs (presence)": (("pairs", "presence"),),
    "words and pairs (tf-idf)": (("pairs", "tf-idf"),),
    "characters (tf-idf)": (("characters", "tf-idf"),),
}


@dataclass(frozen=True)
class Candidate:
    family: str
    features: str
    model: Any

    @property
    def name(self) -> str:
        weighted = getattr(self.model, "class_weight", None)
        return f"{self.family}{' with class weights' if weighted else ''} on {self.features}"


def is_skewed(Y: Array) -> bool:
    """Whether the classes differ enough in size for class weights to matter."""
    sizes = Y.sum(axis=0)[Y.any(axis=0)]
    return bool(sizes.max() > 1.5 * sizes.min())


def candidates(Y: Array, multilabel: bool, seed: int) -> list[Candidate]:
    """In the order of `FEATURES`: the quickest first, and then the likeliest to win."""
    words, both, presence, pairs, characters = FEATURES
    n_classes = int(Y.any(axis=0).sum())
    # Labels settle long before the weights' last digits do.
    solver: dict[str, Any] = {"tol": 0.03, "max_iter": 300, "random_state": seed}

    def svm(features: str, C: float, **more: Any) -> Candidate:
        return Candidate("SVM", features, LinearSVM(C, **solver, **more))

    bayes = MultinomialNB(1.0 if n_classes == 2 else 0.1)
    found = [svm(words, 0.5), svm(both, 0.5), svm(presence, 0.1), svm(pairs, 1.0)]
    found += [svm(characters, 0.5), Candidate("naive Bayes", presence, bayes)]
    if not multilabel:
        found += [
            Candidate("complement naive Bayes", pairs, ComplementNB(0.3)),
            Candidate("complement naive Bayes", characters, ComplementNB(0.1)),
        ]
    if multilabel or is_skewed(Y):
        found += [svm(f, 0.5, class_weight="balanced") for f in (words, both)]
    if n_classes <= FEW_CLASSES:
        logistic = LogisticRegression(10.0, tol=1e-4, max_iter=300)
        scaled = NBSVM(alpha=0.1, beta=1.0, binary=False, **solver)
        found += [
            Candidate("logistic regression", words, logistic),
            Candidate("NBSVM", presence, NBSVM(**solver)),
            Candidate("NBSVM", pairs, scaled),
        ]
    return sorted(found, key=lambda candidate: list(FEATURES).index(candidate.features))


def fit_linear(
    model: Any, X: sparse.csr_array, Y: Array, multilabel: bool
) -> tuple[Array, Array]:
    """Weights, terms × classes, and intercepts. A class with nothing to learn gets zeros."""
    W, b = np.zeros((X.shape[1], Y.shape[1]), np.float32), np.zeros(Y.shape[1])
    varies = np.flatnonzero(Y.any(axis=0) & ~Y.all(axis=0))
    if not len(varies):
        return W, b
    if not multilabel:
        weights, intercepts = _class_scores(clone(model).fit(X, Y.argmax(axis=1)))
        # Only differences between classes matter; centred, all models' scores are alike.
        W[:, varies] = (weights - weights.mean(axis=0)).T
        b[varies] = intercepts - intercepts.mean()
        return W, b
    members = OneVsRest(model).fit(X, Y.astype(np.int8)).estimators_
    for c in varies:
        weights, intercepts = _class_scores(members[c])
        W[:, c], b[c] = weights[1] - weights[0], intercepts[1] - intercepts[0]
    return W, b


def _class_scores(model: Any) -> tuple[Array, Array]:
    """A row of weights and an intercept for each class, even where there are only two."""
    if isinstance(model, MultinomialNB | ComplementNB):
        nothing = sparse.csr_array((1, model.n_features_in_))
        return model.feature_log_prob_, model.predict_joint_log_proba(nothing)[0]
    if len(model.coef_) > 1:
        return model.coef_, model.intercept_
    halves = np.array([-0.5, 0.5])
    return halves[:, None] * model.coef_, halves * model.intercept_
