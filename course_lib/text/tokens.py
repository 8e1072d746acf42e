"""Cutting text into tokens, in any script (chapter 2)."""

import re
import unicodedata
import warnings
from itertools import groupby, pairwise

import regex

from course_lib._wording import check_choice

# Letters of the scripts that put no space between words. Complex_Context is Unicode's
# class for Thai, Lao, Khmer, Burmese and their relatives.
_SPACELESS = (
    r"[[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Yi}\p{Javanese}\p{Balinese}"
    r"\p{Line_Break=Complex_Context}]&&[\p{L}\p{Nl}]]"
)
_LETTER = rf"[[\p{{L}}\p{{N}}_]--{_SPACELESS}]"
_INSIDE_WORD = rf"[{_LETTER}\p{{M}}\u200c\u200d]"
_JOINER = rf"(?:['·״](?={_LETTER})|(?<=\d)[.,:](?=\d))"
_RUN = rf"{_SPACELESS}[{_SPACELESS}\p{{M}}\u200c\u200d]*"

_TOKEN = regex.compile(
    rf"""
      {_LETTER} (?: {_INSIDE_WORD}++ | {_JOINER} )*+   # can't, 3.5, किताब
    | {_RUN}                                           # 好看, หนังสือ
    | (?= [^\s\p{{Cc}}\p{{Cf}}] ) \X                   # punctuation, or a whole emoji
    """,
    regex.VERSION1 | regex.VERBOSE,
)
# The same rule for ASCII, in the standard library's faster engine.
_ASCII_TOKEN = re.compile(r"\w++(?:(?:'|(?<=\d)[.,:](?=\d))\w++)*+|[!-~]", re.ASCII)
_ASCII_LINES = re.compile(rf"\n|{_ASCII_TOKEN.pattern}", re.ASCII)
_SPACELESS_RUN = regex.compile(_RUN, regex.VERSION1)
_SPACED_RUNS = regex.compile(
    rf"[{_SPACELESS}\p{{M}}][\s\u200b]++{_SPACELESS}", regex.VERSION1
)
_CHARACTER = regex.compile(r"\X")
_WIDE_SCRIPT = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")


class UnsegmentedTextWarning(UserWarning):
    """Text with no spaces between its words was cut into character n-grams."""


def normalize(text: str, *, lowercase: bool = True) -> str:
    """Give texts that read the same one spelling: NFC, one apostrophe, one case."""
    if not isinstance(text, str):
        raise TypeError(f"A text must be a string, not {type(text).__name__}: {text!r}")
    text = text.replace("’", "'").replace("\u00ad", "").replace("\ufeff", "")
    return unicodedata.normalize("NFC", text.lower() if lowercase else text)


def characters(text: str) -> list[str]:
    """Split into characters as a reader sees them: marks stay with their base."""
    return list(text) if text.isascii() else _CHARACTER.findall(text)


def tokenize(
    text: str, *, lowercase: bool = True, spaceless: str = "auto"
) -> list[str]:
    """Split `text` into words, numbers, punctuation marks and emoji.

    Only white space and invisible characters are dropped. `spaceless` says what to do
    with scripts that need no spaces, such as Chinese, Japanese and Thai:

    - ``"words"``: the text is already segmented, so trust its spaces.
    - ``"characters"``: give single characters.
    - ``"ngrams"``: give each run's characters, then its pairs of characters.
    - ``"auto"``: ``"words"`` if this text looks segmented, else ``"ngrams"`` with an
      `UnsegmentedTextWarning`.
    """
    check_choice("spaceless", spaceless, ["auto", "words", "characters", "ngrams"])
    text = normalize(text, lowercase=lowercase)
    if text.isascii():
        return _ASCII_TOKEN.findall(text)
    tokens = _TOKEN.findall(text)
    if spaceless == "words":
        return tokens
    if spaceless == "auto":
        if _looks_segmented(text):
            return tokens
        warnings.warn(
            "Found unsegmented text (no spaces between words), and used its characters "
            "and character pairs as tokens. For Chinese words use segment_chinese; to "
            "keep this choice silently, pass spaceless='ngrams'.",
            UnsegmentedTextWarning,
            stacklevel=2,
        )
    return [piece for token in tokens for piece in _cut(token, spaceless)]


def tokenize_pieces(pieces: list[str], lowercase: bool, spaceless: str) -> list[str]:
    """What `tokenize` makes of each piece, end to end, with a newline after each.

    ASCII pieces, which must hold no newline, are cut many at a time.
    """
    tokens = tokenize("", spaceless=spaceless)
    for is_ascii, run in groupby(pieces, str.isascii):
        if is_ascii:
            lines = "\n".join(run) + "\n"
            tokens += _ASCII_LINES.findall(lines.lower() if lowercase else lines)
        else:
            for piece in run:
                tokens += (
                    *tokenize(piece, lowercase=lowercase, spaceless=spaceless),
                    "\n",
                )
    return tokens


def segment_chinese(text: str, *, lowercase: bool = True) -> list[str]:
    """Tokenise, finding Chinese words with the jieba segmenter.

    Its dictionary is of Mandarin in simplified characters, so it makes more mistakes
    on traditional characters and on Cantonese. Other scripts are treated as by
    ``tokenize(text, spaceless="ngrams")``.
    """
    import rjieba

    words: list[str] = []
    for token in tokenize(text, lowercase=lowercase, spaceless="words"):
        for part in regex.findall(r"(?:\p{Han}\p{M}*)+|\P{Han}+", token):
            is_chinese = regex.match(r"\p{Han}", part)
            words += rjieba.cut(part) if is_chinese else _cut(part, "ngrams")
    return words


def has_spaceless(text: str) -> bool:
    """Whether any of `text` is in a script that needs no spaces."""
    return bool(_SPACELESS_RUN.search(text))


def _looks_segmented(text: str) -> bool:
    runs = _SPACELESS_RUN.findall(text)
    lengths = [len(characters(run)) for run in runs]
    if max(lengths, default=0) <= 2:
        return True
    # Unsegmented text has spaces too, between clauses, but its runs are much longer
    # than words. Chinese words average under 2 characters, Thai words under 4.
    typical = 3 if _WIDE_SCRIPT.match(runs[0]) else 5
    return bool(_SPACED_RUNS.search(text)) and sum(lengths) <= typical * len(runs)


def _cut(token: str, spaceless: str) -> list[str]:
    if not _SPACELESS_RUN.match(token):
        return [token]
    singles = characters(token)
    if spaceless == "characters":
        return singles
    return singles + [first + second for first, second in pairwise(singles)]
