"""The quickest way from texts to counts that each setting of `BagOfWords` allows."""

from typing import Any

from scipy import sparse

from course_lib._types import Tokenizer
from course_lib.text import _bulk
from course_lib.text.tokens import characters, has_spaceless, tokenize_pieces


def count_in_bulk(
    bag: Any, texts: list[str], vocabulary: dict[str, int]
) -> sparse.csr_array:
    sizes = range(bag.ngram_range[0], bag.ngram_range[1] + 1)
    if bag.analyzer == "char_wb":
        words = _by_piece(texts, lambda text: bag._normalize(text).split())
        return _bulk.count_inside_words(words, sizes, vocabulary)
    if bag.analyzer == "char":
        spaced = (" ".join(bag._normalize(text).split()) for text in texts)
        streams = _bulk.ngram_streams(_bulk.encode(map(characters, spaced)), sizes, "")
    else:
        streams = _bulk.ngram_streams(_words(bag, texts), sizes, " ")
    return _bulk.count_streams(streams, vocabulary)


def _words(bag: Any, texts: list[str]) -> _bulk.Stream:
    words_of = bag._build_word_finder()
    if bag.tokenizer is str.split:
        return _by_piece(texts, words_of)
    if bag.tokenizer is not None:  # it may need to see the whole text
        return _bulk.encode(map(words_of, texts))
    # "auto" judges from the whole text whether it is segmented.
    needs_context = has_spaceless if bag.spaceless == "auto" else None
    if bag.stop_words is not None or bag.stemmer:
        return _by_piece(texts, words_of, needs_context)

    def encode_all(pieces: list[str]) -> _bulk.Stream:
        return _bulk.encode_lines(tokenize_pieces(pieces, bag.lowercase, bag.spaceless))

    return _bulk.encode_by_piece(texts, encode_all, needs_context)


def _by_piece(
    texts: list[str], units_of: Tokenizer, needs_context: Any = None
) -> _bulk.Stream:
    return _bulk.encode_by_piece(
        texts, lambda pieces: _bulk.encode(map(units_of, pieces)), needs_context
    )
