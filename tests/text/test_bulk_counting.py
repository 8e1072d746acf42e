"""Counting in bulk must give exactly what the book's `count_terms` gives."""

import random
import sys
import unicodedata

import numpy as np
import pytest

from course_lib.text import (
    BagOfWords,
    UnsegmentedTextWarning,
    _bulk,
    bag_of_words,
    normalize,
    segment_chinese,
)
from course_lib.text.bag_of_words import count_terms
from course_lib.text.tokens import has_spaceless

FRAGMENTS = [
    *[
        "a",
        "B",
        "the",
        "not",
        "can't",
        "’",
        "'",
        "3",
        "3.5",
        ",",
        ".",
        ":",
        "_",
        "!",
        "ΟΔΟΣ",
        "Σ",
        "İ",
        "ß",
        "é",
        "किताब",
        "كتاب",
        "ש״ב",
        "한국어",
    ],
    *[
        "好",
        "好看",
        "我覺得這部電影很好看",
        "すごい",
        "หนังสือ",
        "ภาษาไทยง่ายมาก",
        "👍",
        "👩\u200d👩\u200d👧",
        "🇭",
        "🇰",
    ],
    *" \t\n\r\v\f\x1c\x1f\x85\xa0\u2003\u2028\u3000\u200b\u200d\xad\ufeff\0\x01",
    *["\u0301", "\u0600", "\u0d4e", "\u1100", "\u1161", "\ud800", "\udfff", "\r\n"],
    *[" "] * 25,
]
SETTINGS = [
    {},
    {"ngram_range": (1, 3)},
    {"ngram_range": (3, 4), "binary": True, "lowercase": False},
    {"ngram_range": (1, 2), "spaceless": "ngrams"},
    {"ngram_range": (1, 2), "spaceless": "characters"},
    {"ngram_range": (2, 2), "spaceless": "words"},
    {"ngram_range": (1, 2), "stop_words": ["The", "好"], "stemmer": lambda w: w[:2]},
    {"ngram_range": (1, 2), "tokenizer": str.split},
    {"ngram_range": (1, 2), "tokenizer": segment_chinese},
    # Tokens may hold spaces or be empty, so two n-grams can be spelt alike.
    {
        "ngram_range": (1, 3),
        "tokenizer": lambda text: text.replace(",", " ").split("a"),
    },
    {"ngram_range": (1, 3), "tokenizer": list},
    {"ngram_range": (1, 4), "analyzer": "char"},
    {"ngram_range": (1, 5), "analyzer": "char_wb"},
    {"ngram_range": (5, 6), "analyzer": "char_wb", "binary": True},
]


def odd_texts(seed, n=400):
    draw = random.Random(seed)
    return ["".join(draw.choices(FRAGMENTS, k=draw.randrange(14))) for _ in range(n)]


def assert_counts_plainly(words, matrix, texts):
    plain = count_terms(map(words.build_analyzer(), texts), words.vocabulary_)
    assert matrix.shape == plain.shape
    assert matrix.dtype == plain.dtype
    np.testing.assert_array_equal(matrix.indptr, plain.indptr)
    np.testing.assert_array_equal(matrix.indices, plain.indices)
    np.testing.assert_array_equal(matrix.data, 1 if words.binary else plain.data)


@pytest.mark.filterwarnings("ignore::course_lib.text.UnsegmentedTextWarning")
@pytest.mark.parametrize("batch", [600, 2**23])
@pytest.mark.parametrize("settings", SETTINGS)
def test_odd_texts_are_counted_as_one_by_one(settings, batch, monkeypatch):
    monkeypatch.setattr(bag_of_words, "BATCH_CHARACTERS", batch)
    monkeypatch.setattr(bag_of_words, "FEW_CHARACTERS", 0)
    words, train = BagOfWords(**settings), odd_texts(0)
    assert_counts_plainly(words, words.fit_transform(train), train)
    terms = {term for text in train for term in words.build_analyzer()(text)}
    assert list(words.vocabulary_) == sorted(terms)
    for texts in odd_texts(1), [], [""], [" ", "a"]:
        assert_counts_plainly(words, words.transform(iter(texts)), texts)


@pytest.mark.parametrize("settings", [SETTINGS[1], SETTINGS[-2], {"min_df": 3}])
def test_long_real_texts_are_counted_as_one_by_one(settings, corpus):
    texts = corpus("movie_reviews").text[:15]
    words = BagOfWords(**settings)
    assert_counts_plainly(words, words.fit_transform(texts[:10]), texts[:10])
    assert_counts_plainly(words, words.transform(texts), texts)


def test_a_text_that_is_kept_whole_adds_no_term_of_its_own():
    assert list(BagOfWords().fit(["好", "a"]).vocabulary_) == ["a", "好"]


def test_unsegmented_text_still_warns():
    with pytest.warns(UnsegmentedTextWarning):
        BagOfWords().fit(["plain", "我覺得這部電影很好看"])


def test_normalising_never_reveals_a_spaceless_script():
    # The bulk counter looks for such scripts before it normalises.
    for letter in map(chr, range(sys.maxunicode + 1)):
        if letter.lower() != letter or unicodedata.decomposition(letter):
            assert has_spaceless(letter) or not has_spaceless(normalize(letter))


def test_a_subclass_with_its_own_analyzer_is_obeyed():
    class Lengths(BagOfWords):
        def build_analyzer(self):
            return lambda text: [str(len(text))]

    assert list(Lengths().fit(["a b", "c"]).vocabulary_) == ["1", "3"]


def test_keys_too_large_to_pack_are_still_numbered():
    keys, codes = _bulk._distinct(np.array([2**62, 5, 2**62, 7]))
    assert (keys.tolist(), codes.tolist()) == ([5, 7, 2**62], [2, 0, 2, 1])
