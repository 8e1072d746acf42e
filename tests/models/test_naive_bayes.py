import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn import naive_bayes as reference
from sklearn.base import clone
from sklearn.pipeline import make_pipeline

from course_lib.models import (
    BernoulliNB,
    ComplementNB,
    GaussianNB,
    MultinomialNB,
    ZeroProbabilityError,
)
from course_lib.text import BagOfWords

VARIANTS = [MultinomialNB(), BernoulliNB(), ComplementNB(), GaussianNB()]
LAYOUTS = [np.array, sparse.csr_array, sparse.csc_matrix]


@pytest.mark.parametrize(
    ("model", "joint", "posterior", "winner"),
    [
        (MultinomialNB(), [81 / 268912, 8 / 59049], 0.6897586118, "China"),
        (BernoulliNB(), [81 / 15625, 16 / 729], 0.1910667888, "other"),
    ],
)
def test_manning_examples_13_1_and_13_2(model, joint, posterior, winner):
    texts = [
        "Chinese Beijing Chinese",
        "Chinese Chinese Shanghai",
        "Chinese Macao",
        "Tokyo Japan Chinese",
    ]
    words = BagOfWords()
    model.fit(words.fit_transform(texts), ["China", "China", "China", "other"])
    x = words.transform(["Chinese Chinese Chinese Tokyo Japan"])
    assert_allclose(np.exp(model.predict_joint_log_proba(x)), [joint], rtol=1e-12)
    assert model.predict_proba(x)[0, 0] == pytest.approx(posterior, abs=1e-10)
    assert model.predict(x) == [winner]


def test_jurafsky_and_martin_example():
    texts = [
        "just plain boring",
        "entirely predictable and lacks energy",
        "no surprises and very few laughs",
        "very powerful",
        "the most fun film of the summer",
    ]
    model = make_pipeline(BagOfWords(), MultinomialNB()).fit(texts, list("---++"))
    test = ["predictable with no fun"]
    joint = np.exp(model[-1].predict_joint_log_proba(model[0].transform(test)))
    assert_allclose(joint, [[4 / 121945, 3 / 49130]], rtol=1e-12)
    assert model.predict_proba(test)[0, 1] == pytest.approx(0.6505410284, abs=1e-10)


@pytest.mark.parametrize(
    ("model", "p"), [(BernoulliNB(), 27 / 31), (MultinomialNB(), 18 / 23)]
)
def test_hand_calculation(model, p):
    model.fit([[1, 0], [1, 1], [0, 1]], list("aab"))
    assert model.predict_proba([[1, 0]])[0, 0] == pytest.approx(p)


@pytest.mark.parametrize(
    "model",
    [
        *VARIANTS,
        MultinomialNB(alpha=0.1, fit_prior=False),
        BernoulliNB(alpha=0.3, binarize=1),
        ComplementNB(norm=True),
        GaussianNB(var_smoothing=0.01),
    ],
    ids=repr,
)
def test_agrees_with_scikit_learn_on_real_text(model, real):
    twin = getattr(reference, type(model).__name__)(**model.get_params())
    layout = (lambda X: X.toarray()) if isinstance(model, GaussianNB) else (lambda X: X)
    twin.fit(layout(real.X), real.y)
    model.fit(real.X, real.y)
    expected = twin.predict_log_proba(layout(real.X_test))
    assert_allclose(
        model.predict_log_proba(real.X_test), expected, rtol=1e-7, atol=1e-8
    )
    assert (model.predict(real.X_test) == twin.predict(layout(real.X_test))).all()


@pytest.mark.parametrize("model", VARIANTS, ids=repr)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_batches_in_any_layout_give_the_model_of_one_fit(model, layout):
    rng = np.random.default_rng(0)
    X, y = rng.poisson(0.8, (90, 12)), np.sort(rng.integers(3, size=90))
    weight = rng.uniform(0.5, 2, 90)
    streamed = clone(model)
    for rows in np.split(np.arange(90), [1, 20, 70]):
        streamed.partial_fit(layout(X[rows]), y[rows], [0, 1, 2], weight[rows])
        assert_allclose(
            streamed.predict_proba(layout(X[rows])).sum(axis=1), 1, rtol=1e-6
        )
    whole = clone(model).fit(X, y, weight)
    assert_allclose(
        streamed.predict_proba(layout(X)), whole.predict_proba(X), rtol=1e-9
    )


def test_a_batch_with_an_undeclared_label_changes_nothing():
    model = MultinomialNB().partial_fit([[1, 0]], ["a"], classes=["a", "b"])
    with pytest.raises(ValueError, match=r"labels \(c\)"):
        model.partial_fit([[1, 1], [0, 1]], ["a", "c"])
    assert model.feature_count_.tolist() == [[1, 0], [0, 0]]
    with pytest.raises(ValueError, match="needs classes="):
        MultinomialNB().partial_fit([[1]], ["a"])


@pytest.mark.parametrize("prior", [[0.99, 0.01], [0.01, 0.99]])
def test_complement_applies_a_given_prior(prior):
    model = ComplementNB(class_prior=prior).fit([[2, 0], [0, 2]], list("ab"))
    assert_allclose(model.predict_proba([[1, 1]]), [prior])


@pytest.mark.parametrize("variant", [MultinomialNB, BernoulliNB])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_without_smoothing_zero_means_zero(variant, layout):
    model = variant(alpha=0).fit(layout([[2, 0], [0, 2]]), list("ab"))
    assert model.predict_proba(layout([[0, 1]])).tolist() == [[0, 1]]
    assert model.predict(layout([[0, 1]])) == ["b"]
    with pytest.raises(
        ZeroProbabilityError, match=r"row 1.*a by column 1; class b by column 0"
    ):
        model.predict(layout([[0, 1], [1, 1]]))


def test_an_impossible_document_s_words_are_named():
    X = pd.DataFrame([[2, 0], [0, 2]], columns=["good", "bad"])
    model = BernoulliNB(alpha=0).fit(X, ["pos", "neg"])
    with pytest.raises(ZeroProbabilityError, match="neg by 'bad'; class pos by 'good'"):
        model.predict(X[:1] * 0)


def test_a_stored_zero_is_an_absent_term():
    model = MultinomialNB(alpha=0).fit([[2, 0], [0, 2]], list("ab"))
    assert model.predict(sparse.csr_array(([0.0, 1.0], [0, 1], [0, 2]))) == ["b"]


@pytest.mark.parametrize(
    "model",
    [
        MultinomialNB(alpha=-1),
        MultinomialNB(class_prior=[0.5, 0.6]),
        ComplementNB(alpha=0),
        GaussianNB(priors=[1]),
    ],
    ids=repr,
)
def test_impossible_settings_are_refused(model):
    with pytest.raises(ValueError, match=r"(alpha|prior)s? must"):
        model.fit(np.eye(2), list("ab"))
