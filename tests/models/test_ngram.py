import pickle

import numpy as np
import pytest
from nltk import lm
from nltk.util import everygrams
from numpy.testing import assert_allclose
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import MultinomialNB

from course_lib.models import NgramClassifier
from course_lib.text import BagOfWords, tokenize


def test_unigrams_are_scikit_learns_multinomial_naive_bayes(questions):
    train, test = questions.train, questions.test
    ours = NgramClassifier(1, analyzer="word", alpha=0.5).fit(train.text, train.label)
    words = BagOfWords().fit(train.text)
    theirs = MultinomialNB(alpha=0.5).fit(words.transform(train.text), train.label)
    assert_allclose(
        ours.predict_proba(test.text), theirs.predict_proba(words.transform(test.text))
    )


def test_bigram_probabilities_worked_by_hand():
    model = NgramClassifier(2).fit(["abab", "bb"], ["x", "y"])
    # In class x both unigrams are 3/6; "a" opens the text once, and is followed by "b" twice.
    expected = [(1 + 1 / 2) / (1 + 1), (0 + 1 / 2) / (2 + 1)]
    assert_allclose(np.exp(model.token_log_probabilities("aa")["x"]), expected)


def test_interpolation_is_nltks_witten_bell(questions):
    texts = questions.train.text[:400]
    ours = NgramClassifier(3, analyzer="word", alpha=1e-12).fit(texts, ["q"] * 400)
    sentences = [tokenize(text) for text in texts]
    theirs = lm.WittenBellInterpolated(3)
    theirs.fit(
        [everygrams(s, max_len=3) for s in sentences], [t for s in sentences for t in s]
    )
    for text in questions.test.text[:50]:
        tokens = [token for token in tokenize(text) if token in ours.vocabulary_]
        for first, second, token in zip(tokens, tokens[1:], tokens[2:], strict=False):
            p = ours.language_models_[0].probability((first, second), token)
            assert p == pytest.approx(theirs.score(token, [first, second]))


def test_probabilities_after_any_history_sum_to_one():
    model = NgramClassifier(3).fit(["the cat sat", "a dog"], ["x", "y"])
    for language_model in model.language_models_:
        for history in [(None, None), ("a", "t"), ("z", "t"), ("z", "z")]:
            total = sum(
                language_model.probability(history, t) for t in model.vocabulary_
            )
            assert total == pytest.approx(1)


def test_batches_give_the_model_of_one_fit_and_survive_pickling():
    texts, labels = ["the cat", "le chat", "the dog", "un chien"], ["en", "fr"] * 2
    streamed = NgramClassifier().partial_fit(
        texts[:1], labels[:1], classes=["fr", "en"]
    )
    streamed = pickle.loads(pickle.dumps(streamed)).partial_fit(texts[1:], labels[1:])
    whole = NgramClassifier().fit(texts, labels)
    assert_allclose(
        streamed.predict_proba(["the chien", ""]),
        whole.predict_proba(["the chien", ""]),
    )


def test_a_search_finds_that_only_order_separates_these_classes():
    search = GridSearchCV(NgramClassifier(), {"n": [1, 2]}, cv=2)
    search.fit(["abababab", "aaaabbbb"] * 4, ["mixed", "sorted"] * 4)
    assert search.cv_results_["mean_test_score"].tolist() == [0.5, 1]


def test_generation_is_seeded_and_follows_the_class():
    model = NgramClassifier(2).fit(["ab" * 500, "c"], ["x", "y"])
    text = model.generate("x", 40, random_state=0)
    assert text == model.generate("x", 40, random_state=0)
    assert text.count("ab") >= 18


def test_texts_and_labels_must_pair_up():
    with pytest.raises(ValueError, match="2 texts but 1 labels"):
        NgramClassifier().fit(["a", "b"], ["x"])
