"""Which older encoding turns some bytes into the most natural text.

charset-normalizer tells the non-Latin alphabets apart well, but on a few short rows it
mistakes Western and East Asian text. Those are judged here, by how many of the decoded
characters a writer of one language would use.
"""

import re
from collections import Counter

import charset_normalizer

# One word for each language: the letters that it adds to ASCII.
_WESTERN = (
    "àâçéèêëîïôœùûü äöüßé áéíñóúü¿¡ áâãàçéêíóôõúü àèéìíòóùúïç åäöé åæøé éëïèöü "
    "áðéíóúýþæö äöõüšž"
)
_ALPHABETS = {
    "cp1252": _WESTERN,
    "mac_roman": _WESTERN,
    "cp850": _WESTERN,
    "cp1250": "ąćęłńóśźż áčďéěíňóřšťúůýž áäčďéíľňóôšťúýž áéíóöőúüű ăâîşţ čćđšž",
    "iso8859_2": "ąćęłńóśźż áčďéěíňóřšťúůýž áäčďéíľňóôšťúýž čćđšž",
    "cp1254": "çğıİöşüâî",
    "cp1257": "ąčęėįšųūž āčēģīķļņšūž",
}
_PUNCTUATION = "‘’“”„–—…«»€£°§©®™•·´ºª½×\xa0"
# Four accents running, a capital or a symbol inside a word, an apostrophe read as a letter.
_UNNATURAL = re.compile(
    r"[^\0-\x7f]{5,}|(?<=[a-z])[À-ÖØ-ÞŒŠŽ]|(?<=[^\W\d])[“”„‘«»€£°§©®™•ºª½×](?=[a-z])"
    r"|[ÂÃâ][£€©®°§«»]"
)
# The byte ranges of each standard's punctuation, syllables and everyday characters.
# Narrow ranges come first, to win a tie: Korean bytes are everyday Chinese as well.
_EVERYDAY = {
    "cp932": [(0x8140, 0x8396), (0x889F, 0x9872)],
    "cp949": [(0xA1A1, 0xA1FE), (0xA3A1, 0xA4D3), (0xB0A1, 0xC8FE)],
    "euc_jp": [(0xA1A1, 0xA5F6), (0xB0A1, 0xCFD3)],
    "gb18030": [(0xA1A1, 0xA3FE), (0xB0A1, 0xD7F9)],
    "cp950": [(0xA140, 0xA3BF), (0xA440, 0xC67E)],
    "big5hkscs": [(0xA140, 0xA3BF), (0xA440, 0xC67E)],
}
_OTHER_ALPHABETS = ["cp1251", "koi8_r", "cp866", "cp1253", "cp1255", "cp1256", "cp874"]
_CONVINCING = 0.8
MULTIBYTE = frozenset(_EVERYDAY)


def best_codepage(content: bytes) -> tuple[str | None, bool]:
    """The likeliest encoding, if there is one, and whether it is beyond fair doubt."""
    scores = {}
    for name in (*_ALPHABETS, *_EVERYDAY):
        try:
            text = content.decode(name)
        except UnicodeDecodeError:
            continue
        scores[name] = (_east_asian if name in MULTIBYTE else _latin)(text, name)
    high = len(re.findall(rb"[\x80-\xff]", content))
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{3,}", content)))
    dense = 2 * in_runs > high
    for name in scores.keys() - MULTIBYTE:
        # The rarer Latin code pages must fit closely, and on more than a letter or two.
        doubtful = scores[name] < 0.95 or high < 3 or 4 * high > len(content)
        if dense or (name != "cp1252" and doubtful):
            del scores[name]
    best = max(scores, key=scores.__getitem__, default=None)
    if best and scores[best] >= _CONVINCING:
        if best in MULTIBYTE:
            return (best if high >= 8 else None), high >= 40
        return best, best == "cp1252" and scores[best] >= 0.9
    if dense:
        return _other_alphabet(content), False
    if 20 * high > len(content):
        return None, False
    return ("cp1252" if "cp1252" in scores else "latin-1"), False


def _latin(text: str, name: str) -> float:
    total = len(re.findall(r"[^\0-\x7f]", text))
    counts = Counter(re.findall(r"[^\0-\x7f]", _UNNATURAL.sub("", text)))
    alphabets = _ALPHABETS[name].split()
    if name == "cp1252" and "ð" in counts and not counts.keys() & set("áéíóúæ"):
        alphabets = [a for a in alphabets if "ð" not in a]  # Turkish, not Icelandic
    known = [set(letters + letters.upper() + _PUNCTUATION) for letters in alphabets]
    best = max(sum(n for c, n in counts.items() if c in letters) for letters in known)
    # Names and loan words bring in the letters of neighbouring languages.
    borrowed = sum(n for c, n in counts.items() if any(c in k for k in known)) - best
    return (best + 0.7 * borrowed) / max(total, 1)


def _east_asian(text: str, name: str) -> float:
    counts = Counter(re.findall(r"[^\0-\x7f]", text))
    total, everyday = counts.total(), 0.0
    for character, n in counts.items():
        code = int.from_bytes(character.encode(name, "replace"))
        in_grid = name.startswith(("cp932", "cp950", "big5")) or code & 0xFF > 0xA0
        if in_grid and any(a <= code <= b for a, b in _EVERYDAY[name]):
            everyday += n
        elif name == "gb18030":  # which holds traditional characters too
            code = int.from_bytes(character.encode("cp950", "replace"))
            everyday += 0.95 * n * (0xA440 <= code <= 0xC67E)
    # An accent and the letter after it can pass for one character.
    alone = len(
        re.findall(
            r"(?<![^\0-\x7f])[^\0-\x7f](?=[a-z])|[a-z][^\0-\x7f](?![^\0-\x7f])", text
        )
    )
    if name == "euc_jp" and 5 * len(re.findall("[ぁ-ん]", text)) < total:
        return 0
    if name == "cp949" and not re.search("[가-힣] [가-힣]", text):
        return 0
    return (everyday - alone) / max(total, 1)


def _other_alphabet(content: bytes) -> str | None:
    words = b" ".join(
        re.findall(rb"\S*[\x80-\xff]\S*", re.sub(rb"[!-~]", b" ", content))
    )
    match = charset_normalizer.from_bytes(words, cp_isolation=_OTHER_ALPHABETS).best()
    return match.encoding if match and match.coherence > 0.3 else None
