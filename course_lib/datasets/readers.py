"""One reader for each corpus: from its files, as bytes, to a data frame."""

import codecs
import csv
import io
import re
from collections.abc import Callable

import pandas as pd

Files = dict[str, bytes]

# A UDHR file's name ends in its encoding. Files in font-specific encodings are left out.
UDHR_ENCODINGS = {
    "UTF8": "utf-8-sig",
    "Latin1": "cp1252",
    "Latin2": "cp1250",
    "Cyrillic": "cp1251",
    "Arabic": "cp1256",
    "Baltic": "iso8859_4",
}
# These are not in the encoding that their names give.
UDHR_MISNAMED = {"Czech_Cesky-UTF8", "Latvian-Latin1"}


def _lines(content: bytes, encoding: str = "utf-8") -> list[str]:
    # Bytes are split first: str.splitlines would also break at U+0085 inside a text.
    return [line.decode(encoding) for line in content.splitlines() if line]


def _movie_reviews(files: Files) -> pd.DataFrame:
    rows = [
        (content.decode().strip(), match[1], int(match[2]) + 1, name)
        for name, content in files.items()
        if (match := re.fullmatch(r"(neg|pos)/cv(\d)\d\d_\d+\.txt", name))
    ]
    return pd.DataFrame(rows, columns=["text", "label", "fold", "id"])


def _sentences(by_label: dict[str, bytes]) -> pd.DataFrame:
    rows = [
        (line.strip(), label, number % 10 + 1)
        for label, content in by_label.items()
        for number, line in enumerate(_lines(content))
    ]
    return pd.DataFrame(rows, columns=["text", "label", "fold"])


def _sentence_polarity(files: Files) -> pd.DataFrame:
    return _sentences({c: files[f"rt-polarity.{c}"] for c in ("neg", "pos")})


def _subjectivity(files: Files) -> pd.DataFrame:
    plots, quotes = files["plot.tok.gt9.5000"], files["quote.tok.gt9.5000"]
    return _sentences({"objective": plots, "subjective": quotes})


def _questions(files: Files) -> pd.DataFrame:
    rows = []
    for split in ("train", "test"):
        for line in _lines(files[f"{split}.txt"], "latin-1"):
            fine_label, text = line.split(" ", 1)
            rows.append((text, fine_label.partition(":")[0], split, fine_label))
    return pd.DataFrame(rows, columns=["text", "label", "split", "fine_label"])


def _reuters(files: Files) -> pd.DataFrame:
    rows = []
    for line in _lines(files["cats.txt"]):
        name, *topics = line.split()
        split = "train" if name.startswith("training/") else "test"
        text = files[name].decode("latin-1").strip()
        rows.append((text, tuple(sorted(topics)), split, name))
    rows.sort(key=lambda row: row[2] != "train")
    return pd.DataFrame(rows, columns=["text", "label", "split", "id"])


def _udhr(files: Files) -> pd.DataFrame:
    chosen: dict[str, str] = {}
    for suffix in UDHR_ENCODINGS:
        for name in files:
            if name.endswith(f"-{suffix}") and name not in UDHR_MISNAMED:
                # "German_Deutsch-Latin1" gives "German"; its first file is kept.
                language = re.sub(r"_[^-]*", "", name.removesuffix(f"-{suffix}"))
                chosen.setdefault(language, name)
    rows = []
    for language, name in sorted(chosen.items()):
        encoding = UDHR_ENCODINGS[name.rpartition("-")[2]]
        # Files are cut off at 10,000 bytes, some in the middle of a character.
        text = codecs.getincrementaldecoder(encoding)().decode(files[name], final=False)
        lines = [line.strip() for line in text.replace("\ufeff", "").splitlines()]
        rows += [(line, language) for line in lines if line]
    return pd.DataFrame(rows, columns=["text", "label"])


def _treebank(files: Files) -> pd.DataFrame:
    from nltk import Tree

    rows = []
    for name, content in files.items():
        if re.fullmatch(r"combined/wsj_\d+\.mrg", name):
            for (tree,) in Tree.fromstring(f"({content.decode()})"):
                # -NONE- marks traces, which are not words of the sentence.
                pairs = [pair for pair in tree.pos() if pair[1] != "-NONE-"]
                words, tags = zip(*pairs, strict=True)
                brackets = tree.pformat(margin=1_000_000)
                rows.append((" ".join(words), tags, words, brackets, name))
    return pd.DataFrame(rows, columns=["text", "label", "tokens", "tree", "id"])


def _clause_orders(files: Files) -> pd.DataFrame:
    content = files.get("05-3_clauseorders.csv") or files["clauseorders.csv"]
    return pd.read_csv(io.BytesIO(content), sep="\t")


def _label_tab_text(lines: list[str]) -> list[tuple[str, str]]:
    # The quotes in these files are part of the text, so a CSV reader would merge rows.
    return [(text, label) for label, text in (line.split("\t", 1) for line in lines)]


def _sms_spam(files: Files) -> pd.DataFrame:
    rows = _label_tab_text(_lines(files["SMSSpamCollection"]))
    return pd.DataFrame(rows, columns=["text", "label"])


def _banking77(files: Files) -> pd.DataFrame:
    rows = [
        (row["text"].strip(), row["category"], split)
        for split in ("train", "test")
        for row in csv.DictReader(io.StringIO(files[f"{split}.csv"].decode()))
    ]
    return pd.DataFrame(rows, columns=["text", "label", "split"])


def _openrice(files: Files) -> pd.DataFrame:
    rows = [
        (*row, split)
        for split in ("valid", "test")
        for row in _label_tab_text(_lines(files[f"{split}.tsv"])[1:])
    ]
    return pd.DataFrame(rows, columns=["text", "label", "split"])


READERS: dict[str, Callable[[Files], pd.DataFrame]] = {
    "movie_reviews": _movie_reviews,
    "sentence_polarity": _sentence_polarity,
    "subjectivity": _subjectivity,
    "questions": _questions,
    "reuters": _reuters,
    "udhr": _udhr,
    "treebank": _treebank,
    "clause_orders": _clause_orders,
    "sms_spam": _sms_spam,
    "banking77": _banking77,
    "openrice": _openrice,
}
