import pytest
from numpy.testing import assert_array_equal
from sklearn.pipeline import make_pipeline

from course_lib.models import (
    BernoulliNB,
    ComplementNB,
    LinearSVM,
    MultinomialNB,
    fit_stream,
    streaming,
)
from course_lib.text import BagOfWords


@pytest.mark.parametrize(
    ("words", "bayes"),
    [
        (BagOfWords(), MultinomialNB(0.1)),
        (BagOfWords(ngram_range=(1, 2), min_df=2, max_df=0.3), BernoulliNB(binarize=1)),
        (BagOfWords(analyzer="char_wb", binary=True, max_features=30), ComplementNB()),
    ],
)
def test_a_stream_gives_the_model_of_one_fit(words, bayes, questions, monkeypatch):
    monkeypatch.setattr(streaming, "BATCH_CHARACTERS", 3000)
    # The first batch has no terms, and the classes turn up one by one.
    train = questions.train[::5].sort_values("label", ascending=False)
    texts, labels = [""] * 70 + list(train.text), ["NUM"] * 70 + list(train.label)
    model = make_pipeline(words, bayes)
    streamed = fit_stream(model, zip(texts, labels, strict=True))
    assert not hasattr(bayes, "classes_")
    model.fit(texts, labels)
    assert list(streamed[0].vocabulary_.items()) == list(words.vocabulary_.items())
    assert_array_equal(streamed.classes_, model.classes_)
    assert_array_equal(
        streamed.predict_proba(questions.test.text),
        model.predict_proba(questions.test.text),
    )


def test_a_bare_model_gets_a_bag_of_words():
    model = fit_stream(MultinomialNB(), [("good", 1), ("bad", 0)])
    assert model.predict(["so good", "so bad"]).tolist() == [1, 0]


@pytest.mark.parametrize(
    ("model", "documents", "message"),
    [
        (LinearSVM(), [("a", 1)], "takes MultinomialNB"),
        (MultinomialNB(-1), [("a", 1)], "alpha must"),
        (MultinomialNB(), [], "0 documents"),
        (MultinomialNB(), [("a", 1), "ab"], "position 1 is 'ab'"),
        (MultinomialNB(), [("a", 1), (None, 1)], "position 1"),
        (MultinomialNB(), [("a", "x"), ("b", None)], "missing"),
        (MultinomialNB(), [("a", "1"), ("b", 1)], "mix text and numbers"),
        (MultinomialNB(), [("a", ("x", "y"))], "several labels"),
    ],
)
def test_an_error_names_its_cause(model, documents, message):
    with pytest.raises(ValueError, match=message):
        fit_stream(model, iter(documents))
