import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import ensemble, linear_model, naive_bayes, svm, tree
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.pipeline import make_pipeline

from course_lib import models
from course_lib.text import BagOfWords

THEIR_MEMBERS = [
    ("bayes", naive_bayes.MultinomialNB()),
    ("logistic", linear_model.LogisticRegression(solver="newton-cg", tol=1e-8)),
]


def test_adaboost_on_ten_points():
    X, y = np.arange(10)[:, None], np.array([1, 1, 1, -1, -1, -1, 1, 1, 1, -1])
    model = models.AdaBoost(n_estimators=3).fit(X, y)
    assert [stump.tree_.threshold[0] for stump in model.estimators_] == [2.5, 8.5, 5.5]
    assert_allclose(model.estimator_errors_, [3 / 10, 3 / 14, 2 / 11])
    assert_allclose(
        model.estimator_weights_, [0.4236489302, 0.6496414921, 0.7520386984]
    )
    assert [(stage != y).sum() for stage in model.staged_predict(X)] == [3, 3, 0]
    assert_allclose(
        model.document_weights_, [1 / 8] * 3 + [11 / 108] * 3 + [7 / 108] * 3 + [1 / 8]
    )


def test_adaboost_agrees_with_scikit_learn(real):
    ours = models.AdaBoost(n_estimators=25, learning_rate=0.8).fit(real.X, real.y)
    theirs = ensemble.AdaBoostClassifier(
        n_estimators=25, learning_rate=0.8, random_state=0
    ).fit(real.X, real.y)
    assert_allclose(2 * ours.estimator_weights_, theirs.estimator_weights_)
    assert (ours.predict(real.X_test) == theirs.predict(real.X_test)).all()


def test_adaboost_stops_at_a_perfect_model_and_refuses_a_useless_one():
    assert len(models.AdaBoost().fit([[0], [1]], [0, 1]).estimators_) == 1
    with pytest.raises(ValueError, match="no better than chance"):
        models.AdaBoost().fit([[0], [0]], [0, 1])


@pytest.mark.parametrize(
    "estimator", [None, tree.DecisionTreeRegressor(max_depth=2, min_samples_leaf=10)]
)
def test_gradient_boosting_agrees_with_scikit_learn(estimator, real):
    settings = {
        "n_estimators": 8,
        "max_depth": 2,
        "min_samples_leaf": 10,
        "learning_rate": 0.1,
    }
    ours = models.GradientBoosting(estimator=estimator, **settings).fit(real.X, real.y)
    theirs = ensemble.GradientBoostingClassifier(random_state=0, **settings).fit(
        real.X, real.y
    )
    assert_allclose(ours.predict_proba(real.X), theirs.predict_proba(real.X), atol=1e-8)
    assert (np.diff(ours.train_score_) < 0).all()


def test_gradient_boosting_reports_a_step_that_overshoots(questions):
    # On this tiny class Newton's step is far too long, in scikit-learn too.
    model = models.GradientBoosting(
        8, max_depth=2, min_samples_leaf=10, learning_rate=0.3
    )
    with pytest.warns(ConvergenceWarning, match="Lower learning_rate"):
        model.fit(questions.X, questions.y)


def test_bagging_is_as_accurate_as_scikit_learns(weighted):
    ours, theirs = (
        cls(tree.DecisionTreeClassifier(), 20, random_state=0)
        .fit(weighted.X, weighted.y)
        .score(weighted.X_test, weighted.y_test)
        for cls in (models.Bagging, ensemble.BaggingClassifier)
    )
    assert ours == pytest.approx(
        theirs, abs=2 * np.sqrt(theirs * (1 - theirs) / len(weighted.y_test))
    )


def test_bagging_survives_samples_that_lack_a_class():
    model = models.Bagging(models.LogisticRegression(100), 30).fit(
        np.eye(3), list("abc")
    )
    assert_allclose(model.predict_proba(np.eye(3)).sum(axis=1), 1)
    assert model.predict(np.eye(3)).tolist() == list("abc")


@pytest.mark.parametrize("voting", ["hard", "soft"])
@pytest.mark.parametrize("weights", [None, [1, 2.5]])
def test_voting_agrees_with_scikit_learn(voting, weights, weighted):
    ours, theirs = (
        cls(THEIR_MEMBERS, voting=voting, weights=weights).fit(weighted.X, weighted.y)
        for cls in (models.Voting, ensemble.VotingClassifier)
    )
    assert (ours.predict(weighted.X_test) == theirs.predict(weighted.X_test)).all()


def test_soft_voting_names_the_model_without_probabilities():
    with pytest.raises(ValueError, match="svm has none"):
        models.Voting([("svm", models.LinearSVM())], voting="soft").fit(
            np.eye(2), [0, 1]
        )


def test_stacking_agrees_with_scikit_learn(weighted):
    members = [*THEIR_MEMBERS, ("svm", svm.LinearSVC(random_state=0))]
    final = linear_model.LogisticRegression(solver="newton-cg", tol=1e-10)
    ours, theirs = (
        cls(members, final).fit(weighted.X, weighted.y)
        for cls in (models.Stacking, ensemble.StackingClassifier)
    )
    assert_allclose(
        ours.predict_proba(weighted.X_test),
        theirs.predict_proba(weighted.X_test),
        atol=1e-6,
    )


def test_ensembles_take_pipelines_from_raw_text_and_their_settings(polarity):
    member = make_pipeline(BagOfWords(), models.MultinomialNB())
    named = [("words", member), ("characters", models.NgramClassifier(2))]
    train, test = polarity.train[::2], polarity.test
    for model in [
        models.Voting(named),
        models.Stacking(named, cv=2),
        models.Bagging(member, 3),
        models.AdaBoost(member, 3),
        models.OneVsRest(member),
    ]:
        assert model.fit(train.text, train.label).score(test.text, test.label) > 0.58
    changed = clone(models.Voting(named)).set_params(words__multinomialnb__alpha=0.5)
    assert (changed.estimators[0][1][-1].alpha, member[-1].alpha) == (0.5, 1)
