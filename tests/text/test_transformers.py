import pickle

import numpy as np
import pandas as pd
import pytest
from nltk.stem import PorterStemmer
from scipy import sparse
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.pipeline import make_union
from sklearn.utils.estimator_checks import check_estimator

from course_lib.text import BagOfWords, Contains, FeatureFunctions, FreqOf, TfIdf

WORDS = {"tokenizer": str.split}


@pytest.mark.parametrize(
    "settings",
    [
        WORDS,
        {**WORDS, "ngram_range": (1, 3), "binary": True, "min_df": 2, "max_df": 0.2},
        {**WORDS, "ngram_range": (2, 2), "stop_words": ["the"], "lowercase": False},
        {"analyzer": "char", "ngram_range": (2, 3), "min_df": 0.01},
        {"analyzer": "char_wb", "ngram_range": (1, 5)},
    ],
)
def test_counts_agree_with_scikit_learn(settings, questions):
    train, test = questions.train.text[:1500], questions.test.text
    ours, theirs = (
        BagOfWords(**settings),
        CountVectorizer(token_pattern=None, **settings),
    )
    X = ours.fit_transform(train)
    assert sparse.issparse(X)
    assert (theirs.fit_transform(train) != X).nnz == 0
    assert list(ours.get_feature_names_out()) == list(theirs.get_feature_names_out())
    assert (ours.transform(test) != theirs.transform(test)).nnz == 0


def test_one_character_words_are_features():
    assert list(BagOfWords().fit(["好 棒", "很 差"]).vocabulary_) == [
        "好",
        "差",
        "很",
        "棒",
    ]


def test_stemming_and_the_cap_on_features():
    words = BagOfWords(stemmer=PorterStemmer().stem, max_features=2)
    assert words.fit_transform(iter(["acting acts z", "b"])).toarray().tolist() == [
        [2, 0],
        [0, 1],
    ]
    assert list(words.vocabulary_) == ["act", "b"]


@pytest.mark.parametrize(
    ("texts", "settings", "message"),
    [
        ([], {}, "no texts"),
        (["", " "], {}, "every text is blank"),
        (["a"], {"tokenizer": lambda _: []}, "tokenizer found no token"),
        (["The"], {"stop_words": ["THE"]}, "stop_words removed"),
        (["a", "b"], {"ngram_range": (2, 2)}, "long enough for ngram_range"),
        (["a", "b"], {"min_df": 2}, "min_df=2 removed all 2"),
        (["a", "a"], {"max_df": 1}, "max_df=1 removed"),
        (["a"], {"stop_words": "english"}, "no built-in list"),
        (["a"], {"ngram_range": (2, 1)}, "ngram_range must"),
        (["a"], {"min_df": 2.0}, "min_df must"),
        (["a"], {"analyzer": "char", "tokenizer": str.split}, "applies only"),
        ("one text", {}, r"Write \[text\]"),
        (["a", np.nan], {}, "position 1"),
        (pd.DataFrame({"text": ["a"]}), {}, "got a table"),
    ],
)
def test_an_error_names_its_cause(texts, settings, message):
    with pytest.raises(ValueError, match=message):
        BagOfWords(**settings).fit(texts)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"sublinear_tf": True, "smooth_idf": False},
        {"norm": "l1"},
        {"norm": None, "use_idf": False},
    ],
)
def test_tfidf_agrees_with_scikit_learn(settings, questions):
    before = questions.X_test.copy()
    ours = TfIdf(**settings).fit(questions.X).transform(questions.X_test)
    theirs = TfidfTransformer(**settings).fit(questions.X).transform(questions.X_test)
    assert abs(ours - theirs).max() < 1e-12
    assert (before != questions.X_test).nnz == 0


def test_textbook_tfidf_gives_no_weight_to_a_term_in_every_document():
    tfidf = TfIdf(
        norm=None, smooth_idf=False, sublinear_tf=True, idf_offset=0, log_base=10
    )
    tfidf.fit([[1, 1, 0]] + [[1, 0, 0]] * 9)
    np.testing.assert_allclose(tfidf.transform([[5, 100, 7]]).toarray(), [[0, 3, 0]])


def test_tfidf_passes_the_estimator_checks():
    check_estimator(TfIdf(), on_skip=None)


def test_tfidf_says_that_it_needs_counts():
    with pytest.raises(ValueError, match="BagOfWords"):
        TfIdf().fit(["a text"])


def test_feature_functions_match_tokens_and_unsegmented_text():
    features = FeatureFunctions(
        [Contains("好看"), FreqOf("覺得"), FreqOf("modern art"), len]
    )
    texts = ["我覺得好看，他覺得好看", "好 難看", "Modern art, modern artist"]
    assert features.fit_transform(texts).toarray().tolist() == [
        [1, 2, 0, 11],
        [0, 0, 0, 4],
        [0, 0, 1, 25],
    ]
    assert list(features.get_feature_names_out()) == [
        "Contains(好看)",
        "FreqOf(覺得)",
        "FreqOf(modern art)",
        "len",
    ]


@pytest.mark.parametrize(
    ("functions", "message"),
    [
        ({"first": lambda t: t[0]}, "'first' gave 'a' for the text at position 0"),
        ({"ratio": lambda t: float("nan")}, "finite"),
        ([lambda t: 1, lambda t: 2], "same name"),
    ],
)
def test_a_bad_feature_function_is_named(functions, message):
    with pytest.raises(ValueError, match=message):
        FeatureFunctions(functions).fit_transform(["a"])


def test_transformers_combine_clone_and_pickle():
    union = make_union(BagOfWords(), FeatureFunctions([Contains("b")]))
    fitted = pickle.loads(pickle.dumps(clone(union).fit(["a b", "a"])))
    assert fitted.transform(["b b c"]).toarray().tolist() == [[0, 2, 1]]
    assert fitted.get_feature_names_out()[-1] == "featurefunctions__Contains(b)"
