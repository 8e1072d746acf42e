"""The linear models' speed-ups give the answers of the plain methods."""

import numpy as np
import pytest
from numba import njit
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone

from course_lib.models import (
    NBSVM,
    LinearSVM,
    LogisticRegression,
    Maxent,
    OneVsRest,
    _newton,
)
from course_lib.models._rows import as_rows
from course_lib.models._svm_examples import Examples, shuffle_into
from course_lib.models.linear_svm import coordinate_pass
from course_lib.text import BagOfWords, TfIdf


@njit
def shuffled(rows, seed):
    np.random.seed(seed)
    order = np.empty_like(rows)
    shuffle_into(order, rows)
    return order


@pytest.mark.parametrize("n", [0, 1, 2, 3, 64, 65, 1000])
def test_the_compiled_shuffle_is_numpys(n):
    rows = np.arange(n, dtype=np.uint32)
    assert_array_equal(shuffled(rows, n), np.random.RandomState(n).permutation(rows))


@pytest.mark.parametrize("tol", [0.05, 1e-5])
def test_skipping_rows_far_from_the_margin_changes_nothing(tol, weighted):
    X, y = weighted.X, np.where(weighted.y == weighted.y[0], 1.0, -1.0)
    everyone, weight = Examples(X, True).merge_copies(y > 0, np.ones(len(y)))
    a, w = np.zeros(len(y)), np.zeros(X.shape[1] + 1)
    constants = (X * X).sum(axis=1) + 1, 10 * weight, np.zeros(len(y))
    rows, random, active = as_rows(X, 1.0), np.random.RandomState(0), everyone
    for passes in range(1, 5000):
        slope = coordinate_pass(rows, y, random.permutation(active), *constants, a, w)
        if slope < tol and len(active) == len(everyone):
            break
        free = everyone[((a > 0) & (a < 10 * weight))[everyone]]
        active = everyone if slope < tol or passes % 10 == 0 else free
    model = LinearSVM(10, loss="hinge", tol=tol).fit(X, y)
    assert model.n_iter_ == passes
    assert_allclose([*model.coef_[0], *model.intercept_], w, atol=1e-9)


@pytest.mark.parametrize("member", [LinearSVM(class_weight="balanced"), NBSVM(0.1)])
def test_members_that_share_their_rows_score_as_if_fitted_apart(member, questions):
    X, y = questions.X[::5], questions.y[::5]
    Y = np.column_stack([y[:, None] == np.unique(y), np.ones(len(y)), np.zeros(len(y))])
    scores = OneVsRest(member, n_jobs=2).fit(X, Y).decision_function(questions.X_test)
    for c in range(6):
        alone = clone(member).fit(X, Y[:, c])
        assert_allclose(scores[:, c], alone.decision_function(questions.X_test))
    assert (scores[:, 6:] == [np.inf, -np.inf]).all()


@pytest.fixture(scope="module")
def rare_terms(questions):
    """Weights of which most belong to one document, with an empty row and column."""
    sample = questions.train[::25]
    counts = BagOfWords(ngram_range=(1, 2)).fit_transform(["", *sample.text[1:]])
    X = sparse.hstack([TfIdf().fit_transform(counts), np.zeros((len(sample), 1))])
    return sparse.csr_array(X), sample.label.to_numpy()


@pytest.mark.parametrize(
    ("model", "binary", "dense"),
    [
        (LogisticRegression(10), False, False),
        (LogisticRegression(10), False, True),
        (LogisticRegression(1e4, class_weight="balanced"), True, False),
        (LogisticRegression(pivot="HUM", fit_intercept=False), False, False),
        (Maxent(C=3), False, False),
        (Maxent(fit_intercept=False), True, False),
    ],
)
def test_newton_and_lbfgs_find_one_minimum(
    model, binary, dense, rare_terms, monkeypatch
):
    X, y = rare_terms
    X, y = X.toarray() if dense else X, y == "HUM" if binary else y
    fits = []
    for limit in 0, np.inf:
        monkeypatch.setattr(_newton, "MANY_WEIGHTS", limit)
        fits.append(clone(model).set_params(tol=1e-11).fit(X, y))
    assert fits[0].n_iter_ != fits[1].n_iter_
    assert_allclose(fits[0].coef_, fits[1].coef_, atol=1e-4)
    assert_allclose(fits[0].intercept_, fits[1].intercept_, atol=1e-4)


@pytest.mark.parametrize("scale", [0, 1e-9, 1e3])
def test_newton_meets_its_tolerance_at_any_scale(scale, rare_terms):
    X, y = rare_terms[0] * scale, rare_terms[1]
    model = LogisticRegression().fit(X, y)
    errors = model.predict_proba(X) - (y[:, None] == model.classes_)
    assert abs(errors.T @ X + model.coef_).max() / len(y) <= model.tol
    assert abs(errors.mean(axis=0)).max() <= model.tol


def two_classes():
    rng = np.random.default_rng(0)
    X = sparse.random_array((120, 1500), density=0.02, rng=rng, format="csr")
    return X, rng.random(120) < 0.3


def test_maxent_with_two_classes_finds_the_optimum_of_both_sets_of_weights(monkeypatch):
    X, y = two_classes()
    quick = Maxent(C=3).fit(X, y)
    monkeypatch.setattr("course_lib.models.maxent.suits_newton", lambda *_: False)
    plain = Maxent(C=3).fit(X, y)
    assert quick.coef_ == pytest.approx(plain.coef_, abs=1e-3)
    assert quick.intercept_ == pytest.approx(plain.intercept_, abs=1e-3)


@pytest.mark.parametrize("class_weight", [None, "balanced", {1: 5}])
def test_one_vs_rest_on_two_classes_has_the_members_of_two_fits(class_weight):
    X, y = two_classes()
    svm = LinearSVM(class_weight=class_weight)
    members = OneVsRest(svm).fit(X, y).estimators_
    for member, positive in zip(members, [~y, y], strict=True):
        alone = svm.fit(X, positive.astype(int)).decision_function(X)
        assert member.decision_function(X) == pytest.approx(alone, abs=1e-9)
