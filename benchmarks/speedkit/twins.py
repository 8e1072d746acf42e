"""Each model against its scikit-learn twin: fit, then predict the test set."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse
from sklearn import ensemble, linear_model, naive_bayes, neighbors, svm, tree
from sklearn.base import BaseEstimator, clone
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import MultiLabelBinarizer

from benchmarks.speedkit import data
from benchmarks.speedkit.timing import PEER_COLUMNS, Cost, against, header, measure, row
from course_lib import models
from course_lib._types import Array, Matrix


class RecipeNBSVM(BaseEstimator):
    """scikit-learn has no NBSVM, so this is the usual recipe around its LinearSVC."""

    def fit(self, X: Matrix, y: Array) -> Self:
        X, self.classes_, weights = (X > 0).astype(float), np.unique(y), []
        for label in self.classes_[1:] if len(self.classes_) == 2 else self.classes_:
            is_in = y == label
            p, q = 1 + is_in @ X, 1 + ~is_in @ X
            ratio = np.append(np.log(p / p.sum() / (q / q.sum())), 1)
            scaled = sparse.csr_array((ratio[X.indices], X.indices, X.indptr), X.shape)
            machine = svm.LinearSVC(dual=True, max_iter=5000, random_state=0)
            w = np.append(machine.fit(scaled, is_in).coef_, machine.intercept_)
            bayes = np.append(ratio[:-1], np.log(is_in.sum() / (~is_in).sum()))
            weights.append(0.75 * abs(w[:-1]).mean() * bayes + 0.25 * w * ratio)
        self.weights_ = np.column_stack(weights)
        return self

    def predict(self, X: Matrix) -> Array:
        scores = (X > 0) @ self.weights_[:-1] + self.weights_[-1]
        best = scores.argmax(axis=1) if scores.shape[1] > 1 else (scores[:, 0] > 0) * 1
        return self.classes_[best]


class Pair(NamedTuple):
    ours: Any
    peer: Any
    features: str = "tfidf"
    rows: int | None = None  # training rows, where the twin is too slow for them all
    target: float = 1.0


SEED = {"random_state": 0}
SVC = svm.LinearSVC(**SEED)
NEWTON = linear_model.LogisticRegression(solver="newton-cg", tol=1e-7)
OURS = [("bayes", models.ComplementNB()), ("svm", models.LinearSVM())]
THEIRS = [("bayes", naive_bayes.ComplementNB()), ("svm", SVC)]
PAIRS = {
    "MultinomialNB": Pair(
        models.MultinomialNB(), naive_bayes.MultinomialNB(), "counts"
    ),
    "BernoulliNB": Pair(models.BernoulliNB(), naive_bayes.BernoulliNB(), "counts"),
    "ComplementNB": Pair(models.ComplementNB(), naive_bayes.ComplementNB(), "counts"),
    "GaussianNB": Pair(models.GaussianNB(), naive_bayes.GaussianNB(), "dense"),
    "Rocchio": Pair(models.Rocchio(), neighbors.NearestCentroid(), "dense"),
    "KNearestNeighbors": Pair(
        models.KNearestNeighbors(), neighbors.KNeighborsClassifier(metric="cosine")
    ),
    "LogisticRegression": Pair(models.LogisticRegression(), NEWTON),
    "Maxent": Pair(models.Maxent(), NEWTON),
    "Perceptron": Pair(
        models.Perceptron(max_iter=10), linear_model.Perceptron(max_iter=10, tol=None)
    ),
    "NeuralNetwork": Pair(
        models.NeuralNetwork(max_iter=3),
        MLPClassifier([32], "tanh", learning_rate_init=0.01, max_iter=3, **SEED),
    ),
    "LinearSVM": Pair(models.LinearSVM(), SVC, target=1.3),
    "NBSVM": Pair(models.NBSVM(), RecipeNBSVM(), "counts"),
    "KernelSVM": Pair(models.KernelSVM(), svm.SVC(), rows=2000),
    "OneVsRest": Pair(models.OneVsRest(), OneVsRestClassifier(SVC)),
    "DecisionTree": Pair(models.DecisionTree(), tree.DecisionTreeClassifier(**SEED)),
    "RandomForest": Pair(
        models.RandomForest(20, oob_score=False),
        ensemble.RandomForestClassifier(20, **SEED),
    ),
    "Bagging": Pair(
        models.Bagging(n_estimators=3), ensemble.BaggingClassifier(None, 3, **SEED)
    ),
    "AdaBoost": Pair(
        models.AdaBoost(n_estimators=10),
        ensemble.AdaBoostClassifier(n_estimators=10, **SEED),
    ),
    "GradientBoosting": Pair(
        models.GradientBoosting(3),
        ensemble.GradientBoostingClassifier(n_estimators=3, **SEED),
        rows=2000,
    ),
    "Voting": Pair(models.Voting(OURS), ensemble.VotingClassifier(THEIRS)),
    "Stacking": Pair(
        models.Stacking(OURS, cv=2),
        ensemble.StackingClassifier(THEIRS, NEWTON, cv=2),
        rows=2000,
    ),
}


def accuracy(model: Any, task: data.Task) -> float:
    right = clone(model).fit(task.X, task.y).predict(task.X_test) == task.y_test
    return float(right.reshape(len(right), -1).all(axis=1).mean())


def cost_of(model: Any, task: data.Task, tiny: data.Task) -> Cost:
    return measure(lambda: accuracy(model, task), lambda: accuracy(model, tiny))


def _task(name: str, corpus: str) -> tuple[data.Task, data.Task]:
    pair, table = PAIRS[name], data.frame(corpus)
    task = data.task(corpus, pair.features)
    tiny = task.tiny()
    if pair.rows:
        task = task.sample(pair.rows)
    if (name, corpus) == ("OneVsRest", "reuters"):
        Y = MultiLabelBinarizer().fit_transform(table.labels)
        task = task._replace(y=Y[~table.is_test], y_test=Y[table.is_test])
    if name == "Stacking":  # scikit-learn's needs every class in every fold
        _, codes, sizes = np.unique(task.y, return_inverse=True, return_counts=True)
        task = task._replace(X=task.X[sizes[codes] > 1], y=task.y[sizes[codes] > 1])
    return task, tiny


def twins(corpora: list[str], names: Iterable[str]) -> None:
    header("Model", "Corpus", *PEER_COLUMNS, "Accuracy %")
    known: dict[tuple[int, str], Cost] = {}
    for name in names:
        pair = PAIRS[name]
        for corpus in corpora:
            tasks, key = _task(name, corpus), (id(pair.peer), corpus)
            ours = cost_of(pair.ours, *tasks)
            peer = known[key] = known.get(key) or cost_of(pair.peer, *tasks)
            scores = f"{100 * ours.result:.1f} / {100 * peer.result:.1f}"
            row(f"`{name}`", corpus, *against(ours, peer, pair.target), scores)
