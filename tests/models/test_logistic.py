import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize
from sklearn import linear_model
from sklearn.exceptions import ConvergenceWarning

from course_lib import datasets
from course_lib.models import LogisticRegression, SeparationWarning
from course_lib.models.logistic_math import (
    binary_loss,
    gradient_step,
    log_softmax,
    newton_step,
    sigmoid,
    softmax_loss,
)


def test_jurafsky_and_martin_probability_and_loss():
    z = np.dot([3, 2, 1, 3, 0, 4.19], [2.5, -5, -1.2, 0.5, 2, 0.7]) + 0.1
    assert sigmoid(z) == pytest.approx(0.6969888901, abs=1e-10)
    assert_allclose(
        binary_loss(z, np.array([1, 0]))[0], [0.3609858079, 1.1939858079], atol=1e-10
    )


def test_jurafsky_and_martin_gradient_step():
    w, b = gradient_step(np.array([[3, 2]]), np.array([1]), np.zeros(2), 0, rate=0.1)
    assert_allclose([*w, b], [0.15, 0.1, 0.05])


def test_extreme_scores_do_not_overflow():
    assert sigmoid(np.array([-1e4, 1e4])).tolist() == [0, 1]
    assert log_softmax(np.array([[1e4, 0.0]])).tolist() == [[0, -1e4]]


def test_softmax_slopes_match_finite_differences():
    z, Y = np.random.default_rng(0).normal(size=4), np.eye(4)[[2]]
    numeric = optimize.approx_fprime(z, lambda z: softmax_loss(z[None], Y)[0][0])
    assert_allclose(softmax_loss(z[None], Y)[1][0], numeric, atol=1e-6)


def test_newton_and_the_unpenalised_model_both_reach_rs_estimates():
    clauses = datasets.clause_order_counts(expand=True)
    x, y = (
        (clauses.SUBORDTYPE == "temp").to_numpy(),
        (clauses.ORDER == "sc-mc").to_numpy(),
    )
    beta = np.zeros(2)
    for _ in range(7):
        beta = newton_step(np.column_stack([np.ones(403), x]), y, beta)
    assert_allclose(beta, [-2.5068855565, 2.7234138687], atol=1e-9)
    model = LogisticRegression(C=np.inf).fit(x[:, None], clauses.ORDER)
    assert_allclose([*model.intercept_, *model.coef_[0]], beta, atol=1e-5)


@pytest.mark.parametrize(
    "settings", [{}, {"C": 0.05, "fit_intercept": False}, {"class_weight": "balanced"}]
)
def test_agrees_with_scikit_learn_on_real_text(settings, real):
    ours = LogisticRegression(**settings).fit(real.X, real.y)
    theirs = linear_model.LogisticRegression(solver="newton-cg", tol=1e-10, **settings)
    theirs.fit(real.X, real.y)
    assert_allclose(ours.coef_, theirs.coef_, atol=5e-3)
    assert_allclose(
        ours.predict_proba(real.X_test), theirs.predict_proba(real.X_test), atol=1e-3
    )


@pytest.fixture
def overlapping():
    rng = np.random.default_rng(1)
    X = rng.normal(size=(300, 3))
    return X, np.array(list("abc"))[(X + rng.gumbel(size=(300, 3))).argmax(axis=1)]


@pytest.mark.parametrize("pivot", "abc")
def test_unpenalised_pivot_weights_are_differences_of_softmax_weights(
    pivot, overlapping
):
    softmax = linear_model.LogisticRegression(C=np.inf, tol=1e-10).fit(*overlapping)
    ours = LogisticRegression(C=np.inf, pivot=pivot).fit(*overlapping)
    assert_allclose(
        ours.coef_, softmax.coef_ - softmax.coef_["abc".index(pivot)], atol=1e-4
    )


def test_a_penalised_pivot_fit_is_at_its_own_optimum(overlapping):
    X, y = overlapping
    model = LogisticRegression(C=0.05, pivot="b").fit(X, y)
    errors = model.predict_proba(X) - (y[:, None] == model.classes_)
    assert not model.coef_[1].any()
    assert_allclose((errors.T @ X + model.coef_ / 0.05)[[0, 2]], 0, atol=1e-3)


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        ([[0], [1], [2], [3]], "separated perfectly"),
        ([[0], [0], [0], [1]], "never has column 0"),
    ],
)
def test_separation_without_a_penalty_is_reported(X, cause):
    with pytest.warns(SeparationWarning, match=cause):
        LogisticRegression(C=np.inf).fit(X, [0, 0, 1, 1])


def test_stopping_early_is_reported(polarity):
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        LogisticRegression(max_iter=2).fit(polarity.X, polarity.y)


@pytest.mark.parametrize(
    ("settings", "message"), [({"C": 0}, "C must"), ({"pivot": "z"}, "not a class")]
)
def test_impossible_settings_are_refused(settings, message, overlapping):
    with pytest.raises(ValueError, match=message):
        LogisticRegression(**settings).fit(*overlapping)
