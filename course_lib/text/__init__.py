"""From text to numbers: tokens, n-grams, counts and weights (chapter 2)."""

from course_lib.text.bag_of_words import BagOfWords
from course_lib.text.feature_functions import Contains, FeatureFunctions, FreqOf
from course_lib.text.sequences import character_ngrams, ngrams
from course_lib.text.tfidf import TfIdf
from course_lib.text.tokens import (
    UnsegmentedTextWarning,
    characters,
    normalize,
    segment_chinese,
    tokenize,
)

__all__ = [
    "BagOfWords",
    "Contains",
    "FeatureFunctions",
    "FreqOf",
    "TfIdf",
    "UnsegmentedTextWarning",
    "character_ngrams",
    "characters",
    "ngrams",
    "normalize",
    "segment_chinese",
    "tokenize",
]
