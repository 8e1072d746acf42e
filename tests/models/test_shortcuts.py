"""Speed-ups around the neighbours, kernels, trees and ensembles change no answer."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone

from course_lib import models
from course_lib.models import _tree_growth, kernel_svm
from course_lib.models.impurity import gini_impurity
from course_lib.models.naive_bayes import count_by_class


def small_counts(seed, n=120, n_classes=10):
    """Small whole numbers, so that ties, copies and empty rows abound."""
    random = np.random.default_rng(seed)
    X = random.poisson(np.geomspace(1, 0.02, 12), (n, 12)).astype(float)
    return X, random.integers(n_classes, size=n)


@pytest.mark.filterwarnings("ignore::course_lib.models.TieWarning")
@pytest.mark.parametrize("k", [1, 4, 120])
@pytest.mark.parametrize(
    ("metric", "weights"),
    [("cosine", "uniform"), ("cosine", "similarity"), ("euclidean", "distance")],
)
def test_the_shortlist_gives_the_neighbours_of_the_full_table(k, metric, weights):
    (X, y), (new, _) = small_counts(0), small_counts(1)
    plain = models.KNearestNeighbors(k, metric=metric, weights=weights).fit(X, y)
    quick, rows = clone(plain).fit(sparse.csr_array(X), y), sparse.csr_array(new)
    assert_array_equal(quick.predict(rows), plain.predict(new))
    assert_allclose(quick.predict_proba(rows), plain.predict_proba(new), atol=1e-12)
    assert_array_equal(quick.kneighbors(rows), plain.kneighbors(new))


@pytest.mark.parametrize("cells", [1, 10**6])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_the_compiled_solver_agrees_with_smo(kernel, cells, monkeypatch):
    X, y = small_counts(2, n_classes=4)
    X += np.random.default_rng(0).random(X.shape)
    monkeypatch.setattr(kernel_svm, "CACHE_CELLS", cells)
    model = models.KernelSVM(kernel=kernel, coef0=1, class_weight="balanced", tol=1e-8)
    quick = clone(model).fit(X, y)
    monkeypatch.setattr(kernel_svm, "MANY_CLASSES", 99)
    plain = clone(model).fit(X, y)
    for name in "dual_coef_", "intercept_", "margin_":
        assert_allclose(getattr(quick, name), getattr(plain, name), atol=1e-5)


@pytest.mark.parametrize("seed", range(20))
def test_a_stump_finds_the_best_of_all_cuts(seed):
    X, y = small_counts(seed, n_classes=30)
    random = np.random.default_rng(seed)
    X *= random.choice([-1, 1], X.shape)
    weight = 10 ** random.uniform(-seed, 0, len(y))

    def cost(left):
        sides = (np.bincount(y[side], weight[side]) for side in (left, ~left))
        return sum(totals.sum() * gini_impurity(totals) for totals in sides)

    best = min(cost(x <= cut) for x in X.T for cut in np.unique(x)[:-1])
    tree = models.DecisionTree(max_depth=1).fit(X, y, weight).tree_
    assert cost(X[:, tree.feature[0]] <= tree.threshold[0]) == pytest.approx(
        best, 1e-10
    )


def test_both_ways_of_walking_a_tree_reach_the_same_leaves(monkeypatch):
    tree, new = models.DecisionTree().fit(*small_counts(3)), small_counts(4)[0] - 1
    leaves = []
    for depth in 0, 1000:
        monkeypatch.setattr(_tree_growth, "SHALLOW", depth)
        leaves.append(tree.apply(new))
    assert_array_equal(*leaves)


class UnrecognisedTree(models.DecisionTree):
    """An ensemble takes no shortcut with a class that it does not know."""


@pytest.mark.parametrize("ensemble", [models.AdaBoost, models.Bagging])
@pytest.mark.parametrize("settings", [{"max_depth": 4}, {"min_samples_leaf": 3}])
def test_trees_that_share_their_cells_vote_as_if_fitted_apart(
    ensemble, settings, questions
):
    X, y = questions.X[::8], questions.y[::8]
    quick, plain = (
        ensemble(tree(**settings), 5).fit(X, y)
        for tree in (models.DecisionTree, UnrecognisedTree)
    )
    method = "predict_proba" if ensemble is models.Bagging else "decision_function"
    assert_array_equal(*(getattr(m, method)(questions.X_test) for m in (quick, plain)))


def test_many_classes_are_counted_and_corrected_as_few_are():
    X, y = small_counts(5)
    counts = models.MultinomialNB().fit(X, y).feature_count_
    assert_array_equal(counts, count_by_class(X, np.eye(10)[y]))
    perceptron = models.Perceptron(average=True, max_iter=3)
    together = clone(perceptron).fit(X, y).coef_
    assert_array_equal(together[7], perceptron.fit(X, y == 7).coef_[0])


PAIR = [
    ("bayes", models.MultinomialNB()),
    ("tree", models.DecisionTree(max_features=9)),
]


@pytest.mark.parametrize(
    "model",
    [
        models.RandomForest(8),
        models.Bagging(models.LinearSVM(0.1), 4),
        models.OneVsRest(models.NBSVM(0.1)),
        models.Voting(PAIR, voting="soft"),
        models.Stacking(PAIR, cv=2),
    ],
    ids=lambda model: type(model).__name__,
)
def test_the_number_of_workers_changes_nothing(model, questions):
    X, y = questions.X[::8], questions.y[::8]
    one, two = (clone(model).set_params(n_jobs=n).fit(X, y) for n in (1, 2))
    method = "predict_proba" if hasattr(one, "predict_proba") else "decision_function"
    assert_array_equal(*(getattr(m, method)(questions.X_test) for m in (one, two)))
