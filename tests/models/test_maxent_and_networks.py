import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, sparse
from sklearn import linear_model
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from course_lib.models import Maxent, NeuralNetwork, Perceptron
from course_lib.models.neural_network import loss_and_gradient
from course_lib.text import BagOfWords, tokenize

FIRST = {"dans or en": lambda _, c: c in ("dans", "en")}
SECOND = {"dans or à": lambda _, c: c in ("dans", "à")}


@pytest.mark.parametrize(
    ("features", "expected"),
    [
        ({}, [1 / 5] * 5),
        (FIRST, [3 / 20, 3 / 20, 7 / 30, 7 / 30, 7 / 30]),
        (
            FIRST | SECOND,
            [0.1858571571, 0.1141428429, 0.3141428429, 0.1929285786, 0.1929285786],
        ),
    ],
)
def test_berger_translations_of_in(features, expected):
    outcomes = ["dans", "en", "à", "au cours de", "pendant"]
    seen = np.repeat(outcomes, [2, 1, 3, 3, 1])  # 3 in 10 and 5 in 10 meet the features
    model = Maxent(features, C=np.inf, fit_intercept=False, tol=1e-10).fit(
        ["in"] * 10, seen
    )
    p = dict(zip(model.classes_, model.predict_proba(["in"])[0], strict=True))
    assert_allclose([p[outcome] for outcome in outcomes], expected, atol=1e-8)


def test_word_and_class_features_are_scikit_learns_softmax(questions):
    train, test = questions.train[:600], questions.test
    words = BagOfWords(binary=True).fit(train.text)
    X, X_test = words.transform(train.text), words.transform(test.text)
    twin = linear_model.LogisticRegression(solver="newton-cg", tol=1e-10).fit(
        X, train.label
    )
    family = [lambda text, c: {f"{word} & {c}": 1 for word in tokenize(text)}]
    from_text = Maxent(family).fit(train.text, train.label)
    assert_allclose(
        from_text.predict_proba(test.text), twin.predict_proba(X_test), atol=1e-3
    )
    assert from_text.weights_["who & HUM"] == pytest.approx(
        twin.coef_[3, words.vocabulary_["who"]], abs=1e-2
    )
    assert_allclose(
        Maxent().fit(X, train.label).predict_proba(X_test),
        twin.predict_proba(X_test),
        atol=1e-3,
    )


def test_a_bad_joint_feature_is_named():
    with pytest.raises(ValueError, match="'echo' gave 'a' for the text at position 0"):
        Maxent({"echo": lambda text, c: text}).fit(["a", "b"], [0, 1])


@pytest.mark.parametrize("average", [False, True])
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_perceptron_makes_scikit_learns_updates(average, real):
    X, y = real.X[::4], real.y[::4]
    ours = Perceptron(average=average, shuffle=False, max_iter=5).fit(X, y)
    # On sparse input scikit-learn damps the intercept's updates, so it gets a dense copy.
    theirs = linear_model.SGDClassifier(
        "perceptron",
        penalty=None,
        learning_rate="constant",
        eta0=1,
        shuffle=False,
        max_iter=5,
        tol=None,
        average=average,
    ).fit(X.toarray(), y)
    assert_allclose(ours.coef_, theirs.coef_, atol=1e-8)
    assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-8)


def test_perceptron_stops_on_separable_data_and_warns_on_xor():
    square = [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert Perceptron().fit(square, [0, 0, 0, 1]).mistakes_[-1] == 0
    with pytest.warns(ConvergenceWarning, match="average=True"):
        Perceptron().fit(square, [0, 1, 1, 0])
    assert (
        NeuralNetwork(8, learning_rate_init=0.1)
        .fit(square, [0, 1, 1, 0])
        .score(square, [0, 1, 1, 0])
        == 1
    )


@pytest.mark.parametrize("layout", [np.array, sparse.csr_array])
def test_back_propagation_matches_finite_differences(layout):
    rng = np.random.default_rng(0)
    X, Y = layout(rng.poisson(1.0, (7, 5))), np.eye(3)[rng.integers(3, size=7)]

    def evaluate(flat):
        U, a, W, b = np.split(flat, [20, 24, 36])
        return loss_and_gradient(X, Y, [U.reshape(5, 4), a, W.reshape(4, 3), b], 0.3)

    point = rng.normal(size=39)
    analytic = np.concatenate([slope.ravel() for slope in evaluate(point)[1]])
    assert_allclose(
        analytic, optimize.approx_fprime(point, lambda p: evaluate(p)[0]), atol=1e-6
    )


def test_network_is_as_accurate_as_scikit_learns(weighted):
    ours = (
        NeuralNetwork()
        .fit(weighted.X, weighted.y)
        .score(weighted.X_test, weighted.y_test)
    )
    twin = MLPClassifier(
        (32,),
        "tanh",
        learning_rate_init=0.01,
        tol=1e-3,
        n_iter_no_change=3,
        random_state=0,
    )
    theirs = twin.fit(weighted.X, weighted.y).score(weighted.X_test, weighted.y_test)
    assert ours == pytest.approx(
        theirs, abs=2 * np.sqrt(theirs * (1 - theirs) / len(weighted.y_test))
    )


def test_a_network_that_is_stopped_early_says_so(polarity):
    with pytest.warns(ConvergenceWarning):
        NeuralNetwork(max_iter=1).fit(polarity.X, polarity.y)
