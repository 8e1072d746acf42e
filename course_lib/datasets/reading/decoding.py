"""From a file's bytes to its lines of text."""

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import IO

from course_lib.datasets.reading import base
from course_lib.datasets.reading.base import TableError, places
from course_lib.datasets.reading.codepages import MULTIBYTE, best_codepage

Opener = Callable[[], IO[bytes]]

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_FAMILIAR = {
    "cp1252": "windows-1252",
    "cp950": "big5",
    "cp932": "shift_jis",
    "cp949": "euc-kr",
}
# Files that go by these names are nearly always in Windows' larger versions of them.
_SUPERSETS = {
    "big5": "cp950",
    "shift_jis": "cp932",
    "gb2312": "gb18030",
    "euc_kr": "cp949",
}
_NAME_IT = (
    "Name the encoding, as in --encoding cp1252 (Western Windows) or --encoding big5"
)
_EVIDENCE_BYTES = 100_000


@dataclass
class TextFile:
    """A file whose lines can be gone through any number of times."""

    opener: Opener
    encoding: str
    mixed: bool = False  # some lines are UTF-8, and the rest are in `encoding`
    notes: list[str] = field(default_factory=list)

    @property
    def encoding_name(self) -> str:
        return "utf-8 and " * self.mixed + familiar(self.encoding)

    def lines(self, longest: int | None = None) -> Iterator[str]:
        """Lines with their ends. Only CR and LF end one, as in an editor."""
        longest = longest or base.MAX_LINE_CHARACTERS
        encoding = "latin-1" if self.mixed else self.encoding
        with io.TextIOWrapper(self.opener(), encoding, newline="") as file:
            for number, line in enumerate(iter(partial(file.readline, longest), ""), 1):
                if len(line) == longest:
                    raise base.cell_too_long("line", number)
                if self.mixed:
                    line = decode_either(line.encode("latin-1"), self.encoding)
                if "\0" in line:
                    raise TableError(
                        f"line {number} holds NUL characters, so it is damaged or not "
                        "text; if it is text, try --encoding utf-16-le"
                    )
                # Files joined end to end have a byte-order mark at each join.
                if line := line.lstrip("\ufeff"):
                    yield line

    def start(self) -> str:
        with self.opener() as file:
            return file.read(65_536).decode(self.encoding, "ignore").lstrip("\ufeff")


def familiar(encoding: str) -> str:
    return _FAMILIAR.get(encoding, encoding)


def open_text(opener: Opener, encoding: str | None) -> TextFile:
    """Settle the encoding, having checked it against the whole file."""
    with opener() as file:
        head = file.read(65_536)
    if encoding := codec(encoding) if encoding else wide_encoding(head):
        for attempt in (encoding, _SUPERSETS.get(encoding, encoding)):
            if not (line := _first_bad_line(opener, attempt)):
                return TextFile(opener, attempt)
        raise TableError(f"line {line} is not {encoding} text. {_NAME_IT}")
    if b"\0" in head or not _first_bad_line(opener, "utf-8"):
        if _first_bad_line(opener, "utf-8"):
            raise TableError(f"it is not a text file. If it is: {_NAME_IT}")
        return TextFile(opener, "utf-8")
    encoding, mixed, notes = guess_encoding(partial(_byte_lines, opener), "line")
    return TextFile(opener, encoding, mixed, notes)


def codec(name: str) -> str:
    try:
        b"a".decode(name, "ignore")
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise TableError(f"there is no text encoding called {name!r}") from None


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, known by its mark or by the zero bytes of spaces and line ends."""
    for mark, name in _MARKS.items():
        if head.startswith(mark):
            return name
    if b"\0" not in head:
        return None
    breaks = {}
    for name in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        try:
            text = codecs.getincrementaldecoder(name)().decode(head)
        except UnicodeError:
            continue
        if not re.search("[\0-\x08]", text):
            breaks[name] = len(re.findall("[\t\n\r ,;]", text))
    best = max(breaks, key=breaks.__getitem__, default=None)
    return best if best and 500 * breaks[best] >= len(head) else None


def guess_encoding(
    pieces: Callable[[], Iterable[tuple[object, bytes]]], unit: str
) -> tuple[str, bool, list[str]]:
    """The encoding of the lines or files that are not UTF-8, whether others are, and notes."""
    evidence, older = bytearray(), []
    for where, piece in pieces():
        if not is_utf8(piece):
            older.append(where)
            evidence += piece[:_EVIDENCE_BYTES]
            if len(evidence) > _EVIDENCE_BYTES:
                break
    if _is_damaged_utf8(bytes(evidence)):
        raise TableError(
            f"it is UTF-8 with a broken character in {places(unit, older)}. Retype it, "
            "or name another encoding with --encoding"
        )
    encoding, sure = best_codepage(bytes(evidence))
    if encoding is None:
        raise TableError(
            f"{unit} {older[0]} is not UTF-8, and its encoding is unclear. {_NAME_IT}"
        )
    mixed = False
    for where, piece in pieces():
        if piece.isascii():
            continue
        if _is_surely_utf8(piece, encoding):
            mixed = True
        elif not _decodes(piece, encoding):
            wider = {"cp1252": "latin-1", "cp950": "big5hkscs"}.get(encoding)
            if not (wider and _decodes(piece, wider)):
                raise TableError(
                    f"it seems to be {familiar(encoding)} text, but {unit} {where} is "
                    f"not. {_NAME_IT}"
                )
            encoding = wider
    notes = []
    if mixed or not sure:
        text = bytes(evidence).decode(encoding, "replace")
        example = re.findall(r"\w{0,10}[^\0-\x7f][^\0-\x2f]{0,10}", text)[0]
        what = (
            f"The encodings are mixed: {places(unit, older)} not being UTF-8, that part"
        )
        notes.append(
            f"{what if mixed else 'The text'} was read as {familiar(encoding)}, giving "
            f"{example!r}. If that is wrong, use --encoding."
        )
    return encoding, mixed, notes


def decode_either(piece: bytes, encoding: str) -> str:
    return piece.decode("utf-8" if _is_surely_utf8(piece, encoding) else encoding)


def is_utf8(piece: bytes) -> bool:
    return piece.isascii() or _decodes(piece, "utf-8")


def _is_surely_utf8(piece: bytes, other: str) -> bool:
    """A few bytes of another encoding can be valid UTF-8 by chance."""
    if not is_utf8(piece):
        return False
    if len(re.findall(rb"[\xc2-\xf4]", piece)) >= 5 or not _decodes(piece, other):
        return True
    return other not in MULTIBYTE and bool(re.search(rb"[\xc2-\xc5\xe0-\xf0]", piece))


def _is_damaged_utf8(content: bytes) -> bool:
    text = content.decode("utf-8", "replace")
    broken = text.count("\ufffd")
    return len(re.findall(r"[^\0-\x7f]", text)) - broken >= 2 * broken


def _decodes(piece: bytes, encoding: str) -> bool:
    try:
        piece.decode(encoding)
    except UnicodeError:
        return False
    return True


def _byte_lines(opener: Opener) -> Iterator[tuple[int, bytes]]:
    longest = 4 * base.MAX_LINE_CHARACTERS
    with io.TextIOWrapper(opener(), "latin-1", newline="") as file:
        for number, line in enumerate(iter(partial(file.readline, longest), ""), 1):
            yield number, line.encode("latin-1")


def _first_bad_line(opener: Opener, encoding: str) -> int | None:
    decoder, line = codecs.getincrementaldecoder(encoding)(), 1
    with opener() as file:
        try:
            while chunk := file.read(1 << 20):
                line += decoder.decode(chunk).count("\n")
            decoder.decode(b"", final=True)
        except UnicodeDecodeError as error:
            before = error.object[: error.start]
            return line + before.count(b"\n")
        except UnicodeError:
            return line
    return None
