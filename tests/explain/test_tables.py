import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import softmax
from sklearn import naive_bayes, svm, tree
from sklearn.pipeline import make_pipeline

from course_lib import explain, models
from course_lib.text import BagOfWords, TfIdf


@pytest.mark.parametrize(
    "model",
    [
        models.MultinomialNB(),
        models.BernoulliNB(),
        models.ComplementNB(fit_prior=True),
        models.GaussianNB(var_smoothing=0.1),
        models.LogisticRegression(),
        naive_bayes.BernoulliNB(),
        naive_bayes.ComplementNB(),
        svm.LinearSVC(fit_intercept=False),
    ],
    ids=repr,
)
def test_the_parts_add_up_to_the_model_s_own_score(model, real):
    pipeline = make_pipeline(BagOfWords(), TfIdf(), model).fit(
        real.train.text[::6], real.y[::6]
    )
    for text in [*real.test.text[:3], ""]:
        x = pipeline[:-1].transform([text])
        score = (
            getattr(model, "predict_joint_log_proba", None) or model.decision_function
        )
        expected = np.ravel(score(x))
        expected = np.append(0, expected) if len(expected) == 1 else expected
        assert_allclose(
            explain.trace(pipeline, text)[model.classes_].sum(), expected, atol=1e-8
        )
        table = explain.evidence(pipeline, text)
        assert table.attrs["label"] == model.predict(x)[0]
        assert table.evidence.sum() == pytest.approx(
            np.diff(np.sort(expected))[-1], abs=1e-8
        )


def test_trace_shows_why_bernoulli_gives_27_in_31():
    model = models.BernoulliNB().fit([[1, 0], [1, 1], [0, 1]], list("aab"))
    table = explain.trace(model, [1, 0], feature_names=["good", "bad"])
    assert list(table.index) == ["(prior)", "good", "(absent terms)"]
    assert_allclose(
        np.exp(table[["a", "b"]]), [[2 / 3, 1 / 3], [3 / 4, 1 / 3], [1 / 2, 1 / 3]]
    )
    assert softmax(table[["a", "b"]].sum())[0] == pytest.approx(27 / 31)


def test_trace_names_the_words_that_rule_each_class_out():
    model = make_pipeline(BagOfWords(), models.MultinomialNB(alpha=0)).fit(
        ["good", "bad"], ["pos", "neg"]
    )
    assert explain.trace(model, "good bad")[["neg", "pos"]].idxmin().tolist() == [
        "good",
        "bad",
    ]


def test_telling_words_are_not_just_frequent_words():
    texts, labels = ["the the the good", "the the the bad"], ["pos", "neg"]
    model = make_pipeline(BagOfWords(), models.MultinomialNB()).fit(texts, labels)
    table = explain.telling_words(model).loc["pos"]
    assert list(table.index) == ["good", "the", "bad"]
    assert_allclose(
        table, [[np.log(2), 1, 0], [0, 3, 3], [-np.log(2), 0, 1]], atol=1e-12
    )
    by_document = explain.telling_words(model, texts, labels, min_count=2)
    assert by_document.loc["pos"].to_dict("index") == {
        "the": {"weight": 0, "in_class": 1, "elsewhere": 1}
    }


def test_telling_words_of_a_linear_model_on_real_questions(questions):
    model = models.LogisticRegression().fit(questions.X, questions.y)
    names = questions.words.get_feature_names_out()
    table = explain.telling_words(
        model, questions.X, questions.y, n=3, feature_names=names
    )
    assert {("HUM", "who"), ("LOC", "where"), ("DESC", "why")} <= set(table.index)
    with pytest.raises(ValueError, match="pass the training documents"):
        explain.telling_words(model)


def test_what_cannot_be_explained_is_refused():
    with pytest.raises(ValueError, match="no weight for each column"):
        explain.trace(tree.DecisionTreeClassifier().fit(np.eye(2), [0, 1]), [1, 0])
    model = models.MultinomialNB().fit(np.eye(2), [0, 1])
    with pytest.raises(ValueError, match="whole pipeline"):
        explain.trace(model, "a text")
    with pytest.raises(ValueError, match="one document"):
        explain.trace(model, np.eye(2))


def test_a_model_of_several_labels_is_traced_and_its_documents_counted_once():
    texts, topics = ["oil", "oil ship", "ship", "net"], [("a",), ("a", "b"), ("b",), ()]
    model = make_pipeline(BagOfWords(), models.OneVsRest(thresholds=-0.2)).fit(
        texts, topics
    )
    assert_allclose(
        explain.trace(model, "oil net")[["a", "b"]].sum(),
        model.decision_function(["oil net"])[0],
    )
    best = explain.telling_words(model, texts, topics, n=1)
    assert best.loc[("a", "oil")].tolist()[1:] == [2, 0]


def test_maxent_is_traced_to_its_log_odds(polarity):
    model, x = models.Maxent().fit(polarity.X, polarity.y), polarity.X_test[[0]]
    assert explain.evidence(model, x, label="pos").evidence.sum() == pytest.approx(
        np.diff(model.predict_log_proba(x)).item()
    )
