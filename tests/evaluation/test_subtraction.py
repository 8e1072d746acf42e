import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import naive_bayes
from sklearn.base import clone
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline

from course_lib.evaluation import leave_one_out, search_smoothing
from course_lib.models import BernoulliNB, ComplementNB, LinearSVM, MultinomialNB
from course_lib.text import BagOfWords, TfIdf


@pytest.fixture(scope="module")
def sample(questions):
    """Thirty questions, a copy, an empty text, and a class with one member."""
    rows = questions.train[:30]
    texts = [*rows.text, rows.text.iloc[0], "", "what is what what is"]
    return np.array(texts, object), np.array([*rows.label, "HUM", "HUM", "ODD"])


def by_refitting(model, X, y):
    rows = []
    for train, test in LeaveOneOut().split(y):
        fitted = clone(model).fit(X[train], y[train])
        rows.append(pd.Series(fitted.predict_proba(X[test])[0], fitted.classes_))
    return pd.DataFrame(rows).fillna(0)[np.unique(y)]


@pytest.mark.parametrize(
    "words", [BagOfWords(), BagOfWords(None, (1, 2), True, min_df=2)]
)
@pytest.mark.parametrize(
    "bayes",
    [
        MultinomialNB(0.3),
        MultinomialNB(fit_prior=False),
        BernoulliNB(0.5),
        BernoulliNB(binarize=1),
        ComplementNB(0.2, fit_prior=True),
        ComplementNB(norm=True),
    ],
    ids=repr,
)
def test_subtracting_equals_refitting_the_whole_pipeline(words, bayes, sample):
    texts, y = sample
    model = make_pipeline(words, bayes)
    assert_allclose(
        leave_one_out(model, texts, y), by_refitting(model, texts, y), atol=1e-10
    )


def test_on_a_matrix_it_equals_refitting_scikit_learn():
    random = np.random.default_rng(0)
    X, y = random.poisson(1, (30, 8)) * random.random((30, 8)), np.arange(30) % 3
    twin = naive_bayes.MultinomialNB(alpha=0.5, class_prior=[0.2, 0.3, 0.5])
    expected = cross_val_predict(twin, X, y, cv=LeaveOneOut(), method="predict_proba")
    assert_allclose(
        leave_one_out(MultinomialNB(0.5, class_prior=twin.class_prior), X, y), expected
    )


def test_the_search_scores_each_alpha_as_refitting_does(sample):
    texts, y = sample
    table = search_smoothing(MultinomialNB(), texts, y, [0.01, 3])
    for alpha in 0.01, 3:
        model = make_pipeline(BagOfWords(), MultinomialNB(alpha))
        right = by_refitting(model, texts, y).idxmax(axis=1) == y
        assert table.accuracy[alpha] == pytest.approx(right.mean())


def test_the_rows_keep_their_index():
    texts = pd.Series(["a", "a", "b", "b"], index=[9, 7, 5, 3])
    predicted = leave_one_out(MultinomialNB(), texts, list("xxyy")).idxmax(axis=1)
    assert predicted.index.tolist() == [9, 7, 5, 3]


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (LinearSVM(), "cross_predict"),
        (make_pipeline(BagOfWords(), TfIdf(), MultinomialNB()), "straight after"),
        (make_pipeline(BagOfWords(max_features=2), MultinomialNB()), "new terms"),
        (make_pipeline(BagOfWords(max_df=1), MultinomialNB()), "new terms"),
        (MultinomialNB(0), "alpha must be a number above 0"),
    ],
)
def test_what_cannot_be_exact_is_refused(model, message):
    with pytest.raises(ValueError, match=message):
        leave_one_out(model, ["a", "b"], [0, 1])
