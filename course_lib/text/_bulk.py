"""Counting the terms of many texts at once, as `count_terms` does one by one.

Most of a corpus is repetition. So strings become numbers as early as possible, and
Python code runs once for each distinct word or n-gram, not for each occurrence.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, repeat
from typing import NamedTuple

import numpy as np
from scipy import sparse

from course_lib._types import Array
from course_lib.text.tokens import characters


class Stream(NamedTuple):
    """Documents end to end: number i is ``units[codes[starts[i] : starts[i + 1]]]``."""

    units: list[str]
    codes: Array
    starts: Array

    def occurrences(self, columns: Array, width: int) -> sparse.csr_array:
        """Documents × `width`, with each unit counted in its column, or nowhere if −1."""
        known = columns >= 0
        places = _ones(columns[known], _starts(known), width)
        # The product also adds up each row's repeats, with no need to sort them.
        return _ones(self.codes, self.starts, len(self.units)) @ places


def numbering() -> defaultdict[str, int]:
    """A vocabulary that numbers each term when it is first looked up."""
    return defaultdict(count().__next__)


def batches(texts: Iterable[str], size: int) -> Iterator[list[str]]:
    """Lists of about `size` characters; at least one list, even if it is empty."""
    batch: list[str] = []
    length = 0
    for text in texts:
        if length >= size:
            yield batch
            batch, length = [], 0
        batch.append(text)
        length += len(text) + 1
    yield batch


def encode(documents: Iterable[Iterable[str]]) -> Stream:
    numbers, codes, starts = numbering(), array("i"), array("i", [0])
    for units in documents:
        codes.extend(map(numbers.__getitem__, units))
        starts.append(len(codes))
    return Stream(list(numbers), np.asarray(codes), np.asarray(starts))


def encode_lines(units: list[str]) -> Stream:
    """`encode`, for documents that are already end to end, each closed by a newline."""
    numbers = numbering()
    newline = numbers["\n"]
    codes = np.fromiter(map(numbers.__getitem__, units), np.int32, len(units))
    ends = np.flatnonzero(codes == newline)
    lengths = np.diff(ends, prepend=-1) - 1
    return Stream(list(numbers)[1:], codes[codes != newline] - 1, _starts(lengths))


def encode_by_piece(
    texts: Sequence[str],
    encode_all: Callable[[list[str]], Stream],
    needs_context: Callable[[str], bool] | None = None,
) -> Stream:
    """What ``encode_all(texts)`` gives, from running it on the distinct pieces alone.

    Pieces lie between ASCII white space, which no unit may span. A text that
    `needs_context` is one piece.
    """
    import pyarrow as pa
    import pyarrow.compute as pc

    whole = [
        row
        for row, text in enumerate(texts)
        if not text.isascii()
        and (not _is_unicode(text) or (needs_context and needs_context(text)))
    ]
    cuttable = list(texts)
    for row in whole:
        cuttable[row] = "_"  # keeps the place of exactly one piece
    pool = {"memory_pool": pa.system_memory_pool()}  # Arrow's own holds on to memory
    cut = pc.ascii_split_whitespace(
        pa.array(cuttable, pa.large_string(), **pool), **pool
    )
    found = pc.dictionary_encode(cut.values, **pool)
    pieces = found.dictionary.to_numpy(zero_copy_only=False).tolist()
    codes, starts = np.array(found.indices), np.array(cut.offsets)
    del cut, found
    codes[starts[whole]] = len(pieces) + np.arange(len(whole))
    pieces += [texts[row] for row in whole]
    for unused in np.flatnonzero(np.bincount(codes, minlength=len(pieces)) == 0):
        pieces[unused] = ""  # the stand-in must add no unit
    inner = encode_all(pieces)
    lengths = np.diff(inner.starts)[codes]
    offsets = _starts(lengths)
    places = np.repeat(inner.starts[codes] - offsets[:-1], lengths)
    places += np.arange(len(places), dtype=places.dtype)
    return Stream(inner.units, inner.codes[places], offsets[starts])


def ngram_streams(stream: Stream, sizes: range, separator: str) -> Iterator[Stream]:
    """For each n in `sizes`, the stream of the documents' n-grams."""
    if 1 in sizes:
        yield stream
    if sizes[-1] == 1:
        return
    # N-grams of sorted units come out sorted, which later makes sorting them quick.
    units, rank = sorted_with_ranks(stream.units)
    terms, codes = units, rank[stream.codes]
    last, lengths = codes, np.diff(stream.starts)
    endings = [separator + unit for unit in units]
    for n in range(2, sizes[-1] + 1):
        # An n-gram is an (n − 1)-gram that is not its document's last, and a unit.
        starts = _starts(lengths)
        last = np.delete(last, starts[:-1][lengths > 0])
        keys = np.delete(codes, starts[1:][lengths > 0] - 1).astype(np.int64)
        keys, codes = _distinct(keys * len(units) + last)
        heads, tails = np.divmod(keys, max(len(units), 1))
        terms = (_objects(terms)[heads] + _objects(endings)[tails]).tolist()
        lengths = np.maximum(lengths - 1, 0)
        if n in sizes:
            yield Stream(terms, codes, _starts(lengths))


def count_streams(
    streams: Iterable[Stream], vocabulary: dict[str, int]
) -> sparse.csr_array:
    """The sum of the streams' counts. A `numbering` grows; a plain dict does not."""
    parts = []
    for stream in streams:
        if isinstance(vocabulary, defaultdict):
            found = map(vocabulary.__getitem__, stream.units)
        else:
            found = map(vocabulary.get, stream.units, repeat(-1))
        columns = np.fromiter(found, np.int32, len(stream.units))
        parts.append(stream.occurrences(columns, len(vocabulary)))
    total = _widen(parts.pop(), len(vocabulary))
    while parts:
        total = total + _widen(parts.pop(), len(vocabulary))
    return total


def count_inside_words(
    words: Stream, sizes: range, vocabulary: dict[str, int]
) -> sparse.csr_array:
    """Character n-grams, as documents × words times words × n-grams."""

    def padded(word: str) -> list[str]:
        units = [" ", *characters(word), " "]
        # Empty units stretch a short word into exactly one n-gram: itself, whole.
        return units + [""] * (sizes[0] - len(units))

    spellings = encode(map(padded, words.units))
    by_word = count_streams(ngram_streams(spellings, sizes, ""), vocabulary)
    each = np.arange(len(words.units), dtype=np.int32)
    return words.occurrences(each, len(each)) @ by_word


def stack(parts: list[sparse.csr_array], width: int) -> sparse.csr_array:
    parts = [_widen(part, width) for part in parts]
    return parts[0] if len(parts) == 1 else sparse.vstack(parts, format="csr")


def sorted_with_ranks(terms: list[str]) -> tuple[list[str], Array]:
    """The terms in order, and the new position of each."""
    order = np.array(sorted(range(len(terms)), key=terms.__getitem__), dtype=np.int32)
    rank = np.empty_like(order)
    rank[order] = np.arange(len(order))
    return _objects(terms)[order].tolist(), rank


def sort_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """Put each row's columns in order, in place.

    Transposing twice does that in linear time; blocks keep the copies small.
    """
    n_rows, width = matrix.shape
    starts = matrix.indptr
    if matrix.nnz < max(width // 4, 32 * n_rows):  # too few to be worth it
        matrix.has_sorted_indices = False
        matrix.sort_indices()
        return matrix
    step = max(1, n_rows * max(width, 2**18) // max(matrix.nnz, 1))
    for first in range(0, n_rows, step):
        rows = starts[first : first + step + 1]
        span = slice(rows[0], rows[-1])
        arrays = matrix.data[span], matrix.indices[span], rows - rows[0]
        block = sparse.csr_array(arrays, (len(rows) - 1, width)).tocsc().tocsr()
        matrix.data[span], matrix.indices[span] = block.data, block.indices
    matrix.has_sorted_indices = True
    return matrix


def _distinct(keys: Array) -> tuple[Array, Array]:
    """``np.unique`` with the inverse; sorting values is far quicker than argsort."""
    bits = len(keys).bit_length()
    if not len(keys) or int(keys.max()).bit_length() + bits > 63:
        distinct, codes = np.unique(keys, return_inverse=True)
        return distinct, codes.astype(np.int32)
    packed = keys << bits | np.arange(len(keys))
    packed.sort()
    keys = packed >> bits
    is_new = np.append(True, keys[1:] != keys[:-1])
    codes = np.empty(len(keys), np.int32)
    codes[packed & (2**bits - 1)] = np.cumsum(is_new, dtype=np.int32) - 1
    return keys[is_new], codes


def _is_unicode(text: str) -> bool:
    """False for a text with a lone surrogate, which Arrow cannot hold."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


def _objects(values: list[str]) -> Array:
    return np.fromiter(values, object, len(values))


def _starts(lengths: Array) -> Array:
    starts = np.zeros(len(lengths) + 1, np.int32)
    np.cumsum(lengths, out=starts[1:])
    return starts


def _ones(columns: Array, starts: Array, width: int) -> sparse.csr_array:
    ones = np.ones(len(columns), np.int64)
    return sparse.csr_array((ones, columns, starts), (len(starts) - 1, width))


def _widen(matrix: sparse.csr_array, width: int) -> sparse.csr_array:
    arrays = matrix.data, matrix.indices, matrix.indptr
    return sparse.csr_array(arrays, (matrix.shape[0], width))
