"""Which column holds the text, and which the label."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from course_lib._wording import listing, suggestion
from course_lib.datasets.reading import names
from course_lib.datasets.reading.base import Table, TableError

YES = frozenset({"1", "1.0", "true", "yes", "y", "x", "✓"})
NO = frozenset({"0", "0.0", "false", "no", "n"})
_DATE = re.compile(
    r"\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}日?([ T]+\d.{0,24})?|\d\d?:\d\d(:\d\d)?( ?[AP]M)?"
    r"|(\w{3},? )?(\d\d?[ -]\w{3,9}[ -]|\w{3,9} \d\d?,? )[\d: +A-Z]*\d\d"
)
# Numbers, addresses, file names and codes such as a3f9-77c2.
_CODE = re.compile(
    r"[ -@eE]*\d[ -@]*|https?://\S+|\S+@\S+\.\w+|[\w/\\.-]+\.\w{3,4}|[\w:/-]*\d[\w:/-]*",
    re.ASCII,
)
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")


@dataclass
class Column:
    at: int
    name: str
    cells: list[str]  # stripped, one for each row

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(filter(None, self.cells))

    @cached_property
    def _sample(self) -> list[str]:
        filled = list(filter(None, self.cells))
        return filled[:: len(filled) // 500 + 1]

    def mostly(self, pattern: re.Pattern[str]) -> bool:
        hits = sum(
            len(cell) < 300 and bool(pattern.fullmatch(cell)) for cell in self._sample
        )
        return hits > 0.8 * len(self._sample)

    @cached_property
    def length(self) -> float:
        """The mean length, in bytes, since a Chinese character says more than a letter."""
        size = sum(len(cell.encode(errors="replace")) for cell in self._sample)
        share = self.counts.total() / max(len(self.cells), 1)
        return share * size / max(len(self._sample), 1)

    @property
    def repeats(self) -> bool:
        return len(self.counts) <= 0.75 * self.counts.total()

    @property
    def is_flag(self) -> bool:
        return len(self.counts) <= 6 and {c.casefold() for c in self.counts} <= YES | NO


def profile(table: Table, rows: list[list[str]]) -> list[Column]:
    return [
        Column(at, name, [c[at].strip() if at < len(c) else "" for c in rows])
        for at, name in enumerate(table.columns[: table.named])
    ]


def find(table: Table, wanted: str | int, flag: str) -> int:
    """The place of a column given by its name, or by its number from 1."""
    columns = table.columns
    if isinstance(wanted, str):
        for form in (str, names.plain):
            hits = [at for at, name in enumerate(columns) if form(name) == form(wanted)]
            if len(hits) > 1:
                raise TableError(
                    f"columns {listing(at + 1 for at in hits)} are all called "
                    f"{wanted!r}. Give {flag} a number"
                )
            if hits:
                return hits[0]
        if not re.fullmatch(r"-?\d+", wanted.strip()):
            raise TableError(
                f"it has no column {wanted!r} for {flag}. {suggestion(wanted, columns)}"
            )
    if not 1 <= int(wanted) <= len(columns):
        raise TableError(f"{flag} {wanted} is not a column from 1 to {len(columns)}")
    return int(wanted) - 1


def choose_text(columns: list[Column]) -> Column:
    if len(columns) == 1:
        return columns[0]
    filled = [c for c in columns if c.counts]
    wordy = [c for c in filled if not (c.mostly(_CODE) or c.mostly(_DATE))]
    own = [c for c in wordy if not names.is_about_the_row(c.name)]
    if any(not c.repeats or _has_phrases(c) for c in own):
        wordy = own
    wordy = [c for c in wordy if not _is_label_name(c.name)] or [
        c for c in wordy if not c.repeats
    ]
    longest = max((c.length for c in wordy), default=0)
    exact = [c for c in columns if names.plain(c.name) == "text"]
    if len(exact) == 1 and (exact[0].counts or not wordy):
        return exact[0]
    named = [c for c in wordy if names.mentions(c.name, names.TEXT)]
    named = [c for c in named if 3 * c.length >= longest]
    if not wordy:
        named = [c for c in columns if names.is_one_of(c.name, names.TEXT)]
    if not (pool := named or wordy):
        raise TableError(
            f"none of its columns ({_offer(columns)}) holds text. Name one with --text"
        )
    if varied := [c for c in pool if not c.repeats and 3 * c.length >= longest]:
        pool = varied
    best, *rest = sorted(pool, key=lambda c: -c.length)
    rivals = [c for c in rest if 2 * c.length > best.length and c.cells != best.cells]
    rivals = [c for c in rivals if 2 * len(c.counts) > len(best.counts)]
    if _has_phrases(best):
        rivals = [c for c in rivals if _has_phrases(c)]
    if rivals:
        raise TableError(
            f"the text could be in {_offer([best, *rivals])}. Choose one with --text"
        )
    return best


def choose_labels(columns: list[Column], headed: bool) -> list[Column]:
    """The label's column, or several that each say yes or no to one label."""
    filled = [c for c in columns if c.counts]
    exact = [c for c in filled if names.plain(c.name) in ("label", "labels")]
    if len(exact) == 1:
        return exact
    usable = [c for c in filled if not c.mostly(_DATE) and not _is_split(c)]
    own = [c for c in usable if not names.is_about_the_row(c.name)]
    likely = [c for c in own if _could_be_label(c)]
    # Lengths and counts take many values, and give way to anything else.
    likely = [
        c
        for c in likely
        if len(c.counts) <= 20 or not c.mostly(_NUMBER) or _is_label_name(c.name)
    ] or likely
    likely = [c for c in likely if len(c.counts) > 1 or c.is_flag] or likely
    named = [c for c in own if names.is_one_of(c.name, names.LABEL)]
    named += [
        c for c in likely if names.mentions(c.name, names.LABEL) and c not in named
    ]
    named = [
        c for c in named if 5 * c.counts.total() > len(c.cells) or c.is_flag
    ] or named
    flags = [c for c in likely if c.is_flag]
    if not named and len(flags) < 2:
        named = [c for c in likely if names.mentions(c.name, names.WEAK_LABEL)]
        # A rating beside a column of words may be the label, or may not.
        if any(c not in named and not c.mostly(_NUMBER) for c in likely):
            named = []
    if not named and any(_is_label_name(c.name) for c in columns if not c.counts):
        raise TableError("its label column is empty. Name another with --label")
    pool = (
        named
        or likely
        or [
            c
            for c in usable
            if _could_be_label(c)
            and c.repeats
            and names.mentions(c.name, names.AS_LAST_RESORT)
        ]
    )
    pool = [c for c in pool if c.repeats or _is_label_name(c.name)] or pool
    if len(pool) > 1 and headed and all(c.is_flag for c in pool):
        return pool
    if not pool and len(own) == 1 and own[0].repeats and not own[0].mostly(_NUMBER):
        return own  # only a few rows are labelled so far
    if not pool:
        raise TableError(
            "no column looks like labels"
            + (f" (besides the text it has {_offer(columns)})" if columns else "")
            + ". Name one with --label"
        )
    if not all(_same_classes(pool[0], other) for other in pool[1:]):
        several = ", or several 0/1 columns as in --label a,b" * (len(flags) > 1)
        raise TableError(
            f"the label could be in {_offer(pool)}. Choose one with --label{several}"
        )
    return [min(pool, key=lambda c: c.mostly(_NUMBER))]


def _could_be_label(column: Column) -> bool:
    counts = column.counts
    if 5 * counts.total() < len(column.cells) and not column.is_flag:
        return False
    if column.repeats:
        return (
            not all(re.fullmatch(r"-?\d*\.\d+", c) for c in counts) or len(counts) <= 20
        )
    if any(re.search(r"\S[|;,]", cell) for cell in counts) and column.length < 100:
        pieces = [p.strip(" []'\"") for c in counts for p in re.split("[|;,]", c)]
        if 2 * len(set(pieces)) < len(pieces):
            return True
    # In a handful of rows no label need come twice.
    counting = all(map(str.isdigit, counts)) and len(counts) == counts.total() > 2
    return len(column.cells) <= 20 and column.length <= 40 and not counting


def _is_label_name(name: str) -> bool:
    return any(part in names.LABEL for part in names.parts(name)[-1:])


def _has_phrases(column: Column) -> bool:
    phrases = sum(" " in cell or cell >= "\u0e00" for cell in column.counts)
    return 2 * phrases > len(column.counts)


def _is_split(column: Column) -> bool:
    return (
        len(column.counts) < 6 and {*map(str.casefold, column.counts)} <= names.SPLITS
    )


def _same_classes(one: Column, other: Column) -> bool:
    pairs = set(zip(one.cells, other.cells, strict=True))
    return one.repeats and len(pairs) == len(set(one.cells)) == len(set(other.cells))


def _offer(columns: list[Column]) -> str:
    return listing(f"{c.name!r}" for c in columns)
