import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC, LinearSVC

from course_lib import explain
from course_lib.models import NBSVM, KernelSVM, LinearSVM, MultinomialNB, kernel_svm


def test_manning_example_15_1():
    model = KernelSVM(1e6, kernel="linear", tol=1e-9).fit(
        [[1, 1], [2, 0], [2, 3]], [-1, -1, 1]
    )
    assert model.support_vectors_.tolist() == [[1, 1], [2, 3]]
    assert_allclose([*model.coef_[0], *model.intercept_], [2 / 5, 4 / 5, -11 / 5])
    assert_allclose(model.dual_coef_, [[-0.4, 0.4]])
    assert_allclose(model.margin_, 5**0.5)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"loss": "hinge"},
        {"C": 0.1, "fit_intercept": False},
        {"class_weight": "balanced"},
    ],
)
def test_linear_svm_reaches_scikit_learns_solution(settings, weighted):
    ours = LinearSVM(tol=1e-6, max_iter=100_000, **settings).fit(weighted.X, weighted.y)
    theirs = LinearSVC(tol=1e-8, max_iter=100_000, **settings).fit(
        weighted.X, weighted.y
    )
    assert_allclose(ours.coef_, theirs.coef_, atol=1e-4)
    assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-4)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"kernel": "linear", "class_weight": "balanced"},
        {"kernel": "poly", "degree": 2, "coef0": 1, "gamma": 0.5, "C": 3},
    ],
)
def test_kernel_svm_reaches_scikit_learns_solution(settings, weighted, monkeypatch):
    monkeypatch.setattr(kernel_svm, "CACHE_CELLS", 200_000)
    ours = KernelSVM(tol=1e-6, **settings).fit(weighted.X, weighted.y)
    theirs = SVC(tol=1e-6, break_ties=True, **settings).fit(weighted.X, weighted.y)
    assert_allclose(
        ours.decision_function(weighted.X_test),
        theirs.decision_function(weighted.X_test),
        atol=1e-4,
    )
    assert (ours.predict(weighted.X_test) == theirs.predict(weighted.X_test)).all()


def test_nbsvm_is_the_papers_recipe_built_from_scikit_learn(polarity):
    X, positive = (polarity.X > 0).astype(float), polarity.y == "pos"
    p, q = 1 + X[positive].sum(axis=0), 1 + X[~positive].sum(axis=0)
    ratio = np.log(p / p.sum() / (q / q.sum()))
    w = (
        LinearSVC(fit_intercept=False, tol=1e-8)
        .fit((X * ratio).tocsr(), positive)
        .coef_
    )
    model = NBSVM(fit_intercept=False, tol=1e-7).fit(polarity.X, polarity.y)
    assert_allclose(model.coef_, (0.75 * abs(w).mean() + 0.25 * w) * ratio, atol=1e-5)
    repeated = 3 * polarity.X_test[[0]]
    assert explain.trace(model, repeated)["pos"].sum() == pytest.approx(
        model.decision_function(repeated)[0]
    )


def test_nbsvm_without_the_svm_is_naive_bayes(polarity):
    X, y = polarity.X[400:] > 0, polarity.y[400:]
    ours, bayes = NBSVM(beta=0).fit(X, y), MultinomialNB().fit(X, y)
    assert (ours.predict(polarity.X_test) == bayes.predict(polarity.X_test > 0)).all()


def test_nbsvm_handles_six_classes(questions):
    assert (
        NBSVM().fit(questions.X, questions.y).score(questions.X_test, questions.y_test)
        > 0.75
    )


@pytest.mark.parametrize("model", [LinearSVM, NBSVM, KernelSVM])
def test_a_solver_that_is_stopped_early_says_so(model, polarity):
    with pytest.warns(ConvergenceWarning, match="had not converged after 2"):
        model(max_iter=2).fit(polarity.X, polarity.y)
