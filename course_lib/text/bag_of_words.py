"""From texts to a sparse matrix of term counts (chapter 2)."""

from array import array
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from numbers import Integral
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import TransformerMixin
from sklearn.utils.validation import check_is_fitted

from course_lib._types import Array, Tokenizer
from course_lib.text import _bulk
from course_lib.text._routes import count_in_bulk
from course_lib.text._validation import TextEstimator, check_word_settings, each_text
from course_lib.text.sequences import character_ngrams, ngrams
from course_lib.text.tokens import characters, normalize, tokenize

BATCH_CHARACTERS = 2**24  # counted at once; this bounds the working memory
FEW_CHARACTERS = 2000  # below this, counting one by one is quicker


def count_terms(
    documents: Iterable[Iterable[str]], vocabulary: dict[str, int]
) -> sparse.csr_array:
    """One row of counts per document; terms outside the vocabulary are dropped."""
    counts, columns, row_starts = array("q"), array("i"), array("i", [0])
    for terms in documents:
        for term, count in Counter(terms).items():
            if term in vocabulary:
                columns.append(vocabulary[term])
                counts.append(count)
        row_starts.append(len(columns))
    shape = (len(row_starts) - 1, len(vocabulary))
    return sparse.csr_array((counts, columns, row_starts), shape).sorted_indices()


class OpenVocabulary(dict[str, int]):
    """A vocabulary that admits every term, and numbers it on first sight."""

    def __contains__(self, term: object) -> bool:
        return True

    def __missing__(self, term: str) -> int:
        self[term] = len(self)
        return self[term]


class BagOfWords(TransformerMixin, TextEstimator):
    """Turn texts into a sparse matrix, documents × terms (chapter 2).

    Unlike scikit-learn's ``CountVectorizer``, the default tokeniser keeps one-letter
    words, combining marks, punctuation and emoji.

    Args:
        tokenizer: A function from a text to its tokens; `tokenize` by default.
        ngram_range: The shortest and longest n-grams to count.
        binary: Record presence (0 or 1) instead of counts.
        analyzer: ``"word"``; ``"char"`` for character n-grams; ``"char_wb"`` for
            character n-grams inside words, which are padded with spaces.
        lowercase: Lower the case before tokenising.
        stop_words: Tokens to drop before forming n-grams. There is no built-in list.
        stemmer: A function applied to each token, such as ``PorterStemmer().stem``.
        spaceless: Passed to `tokenize`, when that is the tokeniser.
        min_df: Keep terms in at least this many documents (a float is a share).
        max_df: Keep terms in at most this many documents (a float is a share).
        max_features: Keep only this many of the commonest terms; ties go by spelling.

    After fitting, ``vocabulary_`` maps each term to its column, in sorted order.
    """

    def __init__(
        self,
        tokenizer: Tokenizer | None = None,
        ngram_range: tuple[int, int] = (1, 1),
        binary: bool = False,
        *,
        analyzer: str = "word",
        lowercase: bool = True,
        stop_words: Collection[str] | None = None,
        stemmer: Callable[[str], str] | None = None,
        spaceless: str = "auto",
        min_df: float = 1,
        max_df: float = 1.0,
        max_features: int | None = None,
    ) -> None:
        self.tokenizer = tokenizer
        self.ngram_range = ngram_range
        self.binary = binary
        self.analyzer = analyzer
        self.lowercase = lowercase
        self.stop_words = stop_words
        self.stemmer = stemmer
        self.spaceless = spaceless
        self.min_df = min_df
        self.max_df = max_df
        self.max_features = max_features

    def fit(self, X: Iterable[str], y: Any = None) -> Self:
        """Learn the vocabulary of the texts `X`."""
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[str], y: Any = None) -> sparse.csr_array:
        """Learn the vocabulary and count its terms, tokenising each text once."""
        check_word_settings(self)
        texts = list(each_text(X))
        seen = _bulk.numbering()
        matrix = self._count(texts, seen)
        if not seen:
            raise ValueError(f"The vocabulary is empty: {self._why_no_terms(texts)}.")
        terms, rank = _bulk.sorted_with_ranks(list(seen))
        del seen
        matrix.indices = rank[matrix.indices].astype(matrix.indptr.dtype, copy=False)
        kept = self.columns_to_keep(matrix)
        if len(kept) < len(terms):
            terms, matrix = [terms[column] for column in kept.tolist()], matrix[:, kept]
        self.vocabulary_ = dict(zip(terms, range(len(terms)), strict=True))
        return _bulk.sort_rows(matrix)

    def transform(self, X: Iterable[str]) -> sparse.csr_array:
        """Count the vocabulary's terms in each of the texts `X`."""
        check_is_fitted(self)
        check_word_settings(self)
        return _bulk.sort_rows(self._count(each_text(X), self.vocabulary_))

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """The term of each column."""
        check_is_fitted(self)
        return np.array(list(self.vocabulary_), dtype=object)

    def build_analyzer(self) -> Callable[[str], list[str]]:
        """The function that turns one text into its terms."""
        check_word_settings(self)
        sizes = range(self.ngram_range[0], self.ngram_range[1] + 1)
        words_of = self._build_word_finder()

        def word_terms(text: str) -> list[str]:
            tokens = words_of(text)
            return [t for n in sizes for t in (tokens if n == 1 else ngrams(tokens, n))]

        def character_terms(text: str) -> list[str]:
            text = self._normalize(text)
            return [term for n in sizes for term in character_ngrams(text, n)]

        def terms_inside_words(text: str) -> list[str]:
            terms = []
            for word in self._normalize(text).split():
                padded = [" ", *characters(word), " "]
                # A word shorter than the n-gram counts once, whole.
                for n in sorted({min(n, len(padded)) for n in sizes}):
                    terms += ngrams(padded, n, separator="")
            return terms

        return {
            "word": word_terms,
            "char": character_terms,
            "char_wb": terms_inside_words,
        }[self.analyzer]

    def _build_word_finder(self) -> Tokenizer:
        stop_words = {self._normalize(word) for word in self.stop_words or ()}
        stem = self.stemmer and lru_cache(2**17)(self.stemmer)

        def words_of(text: str) -> list[str]:
            tokens = self._tokens(text)
            if stop_words:
                tokens = [token for token in tokens if token not in stop_words]
            return list(map(stem, tokens)) if stem else tokens

        return words_of if stop_words or stem else self._tokens

    def _count(
        self, texts: Iterable[str], vocabulary: dict[str, int]
    ) -> sparse.csr_array:
        """What `count_terms` makes of the texts' terms, with each row in any order."""
        size = BATCH_CHARACTERS // (8 if self.analyzer == "char" else 1)
        parts = [self._count_batch(b, vocabulary) for b in _bulk.batches(texts, size)]
        counts = _bulk.stack(parts, len(vocabulary))
        if self.binary:
            counts.data[:] = 1
        return counts

    def _count_batch(
        self, texts: list[str], vocabulary: dict[str, int]
    ) -> sparse.csr_array:
        if type(self).build_analyzer is not BagOfWords.build_analyzer:
            stream = _bulk.encode(map(self.build_analyzer(), texts))
            return _bulk.count_streams([stream], vocabulary)
        if type(vocabulary) is dict and sum(map(len, texts)) < FEW_CHARACTERS:
            return count_terms(map(self.build_analyzer(), texts), vocabulary)
        return count_in_bulk(self, texts, vocabulary)

    def _normalize(self, text: str) -> str:
        return normalize(text, lowercase=self.lowercase)

    def _tokens(self, text: str) -> list[str]:
        if self.tokenizer is None:
            return tokenize(text, lowercase=self.lowercase, spaceless=self.spaceless)
        tokens = self.tokenizer(self._normalize(text))
        if isinstance(tokens, str):
            raise ValueError("tokenizer must return a list of tokens, not one string.")
        return list(tokens)

    def columns_to_keep(self, counts: sparse.csr_array) -> Array:
        """The columns of `counts` that `min_df`, `max_df` and `max_features` allow."""
        frequency = np.bincount(counts.indices, minlength=counts.shape[1])
        totals = counts.sum(axis=0) if self.max_features else frequency
        return self._allowed(frequency, totals, counts.shape[0])

    def _allowed(self, frequency: Array, totals: Array, n_documents: int) -> Array:
        n_terms = len(frequency)
        fewest, most = (
            limit if isinstance(limit, Integral) else limit * n_documents
            for limit in (self.min_df, self.max_df)
        )
        keep = frequency >= max(fewest, 1)
        if not keep.any():
            raise ValueError(
                f"The vocabulary is empty: min_df={self.min_df} removed all {n_terms} "
                f"terms. The commonest is in {frequency.max()} of {n_documents} texts."
            )
        kept = np.flatnonzero(keep & (frequency <= most))
        if not kept.size:
            raise ValueError(
                f"The vocabulary is empty: max_df={self.max_df} removed the "
                f"{keep.sum()} terms that min_df={self.min_df} had left."
            )
        if self.max_features is None:
            return kept
        commonest = np.argsort(-totals[kept], kind="stable")
        return np.sort(kept[commonest[: self.max_features]])

    def _why_no_terms(self, texts: list[str]) -> str:
        if not texts:
            return "there are no texts"
        if not any(self._normalize(text).strip() for text in texts):
            return "every text is blank"
        if self.analyzer == "word":
            tokens = {token for text in texts for token in self._tokens(text)}
            if not tokens:
                return "the tokenizer found no token in any text"
            if tokens <= {self._normalize(word) for word in self.stop_words or ()}:
                return "stop_words removed every token"
        return f"no text is long enough for ngram_range={self.ngram_range}"
