import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC

from course_lib import evaluation
from course_lib.models import KNearestNeighbors, LinearSVM, MultinomialNB, OneVsRest
from course_lib.models.one_vs_rest import best_threshold

X, TOPICS = np.eye(3), [("a", "b"), ("b",), ()]


def test_multiclass_agrees_with_scikit_learn(questions):
    ours, theirs = (
        cls(LinearSVC(C=0.1)).fit(questions.X, questions.y)
        for cls in (OneVsRest, OneVsRestClassifier)
    )
    assert (ours.predict(questions.X_test) == theirs.predict(questions.X_test)).all()


def test_ninety_topics_agree_with_scikit_learn(reuters):
    X, y = reuters.X[::8], reuters.y[::8]
    ours = OneVsRest().fit(X, y)
    theirs = OneVsRestClassifier(LinearSVC(tol=1e-8)).fit(
        X, MultiLabelBinarizer().fit_transform(y)
    )
    assert_allclose(
        ours.decision_function(reuters.X_test),
        theirs.decision_function(reuters.X_test),
        atol=1e-3,
    )


def test_our_svm_reaches_yang_and_lius_figures(reuters):
    predicted = (
        OneVsRest(thresholds="f1").fit(reuters.X, reuters.y).predict(reuters.X_test)
    )
    assert evaluation.f_score(reuters.y_test, predicted, average="micro") >= 0.86
    assert evaluation.f_score(reuters.y_test, predicted, average="macro") >= 0.525


def test_answers_come_in_the_form_of_the_labels():
    model = OneVsRest(LinearSVM(100))
    assert model.fit(X, TOPICS).predict(X).tolist() == TOPICS
    assert model.score(X, TOPICS) == 1
    matrix = np.array([[1, 1, 0], [0, 1, 0], [0, 0, 0]])
    assert (model.fit(X, matrix).predict(X) == matrix).all()


def test_thresholds_by_class_and_at_least_one():
    assert OneVsRest(LinearSVM(100), thresholds={"b": 5}).fit(X, TOPICS).predict(
        X
    ).tolist() == [("a",), (), ()]
    assert all(OneVsRest(at_least_one=True).fit(X, TOPICS).predict(X))
    with pytest.raises(ValueError, match="unknown classes: z"):
        OneVsRest(thresholds={"z": 1}).fit(X, TOPICS)


def test_best_threshold_never_cuts_through_a_tie():
    assert best_threshold(np.array([1, 1, 0, 0, 0]), np.array([9.0, 5, 5, 1, 0])) == 3


def test_shared_neighbours_give_each_class_its_own_vote():
    rng = np.random.default_rng(0)
    points, Y = rng.random((60, 4)), rng.integers(2, size=(60, 3))
    ours, theirs = (
        OneVsRest(cls(5, metric="cosine")).fit(points, Y)
        for cls in (KNearestNeighbors, KNeighborsClassifier)
    )
    assert_allclose(ours.decision_function(points), theirs.decision_function(points))


def test_a_single_label_model_points_to_one_vs_rest():
    with pytest.raises(ValueError, match="OneVsRest"):
        MultinomialNB().fit(X, TOPICS)


def test_lists_of_names_are_sets_of_labels_even_when_equally_long():
    pairs = [["a", "b"], ["b", "c"], ["a", "c"]]
    assert OneVsRest(LinearSVM(100)).fit(X, pairs).predict(X).tolist() == list(
        map(tuple, pairs)
    )


def test_probabilities_agree_with_scikit_learn(questions):
    ours, theirs = (
        cls(MultinomialNB()).fit(questions.X, questions.y)
        for cls in (OneVsRest, OneVsRestClassifier)
    )
    assert_allclose(
        ours.predict_proba(questions.X_test), theirs.predict_proba(questions.X_test)
    )
    assert not hasattr(OneVsRest(), "predict_proba")
