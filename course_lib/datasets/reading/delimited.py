"""Delimited text and plain lines."""

import csv
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from course_lib.datasets.reading import base
from course_lib.datasets.reading.base import Request, Row, Table
from course_lib.datasets.reading.decoding import TextFile
from course_lib.datasets.reading.quoting import NO_SEPARATOR, Parser
from course_lib.datasets.reading.separators import (
    guess_separator,
    named_separator,
    split_sample,
    tight_width,
)


def read_delimited(file: TextFile, request: Request, suffix: str) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), base.MAX_CELL_CHARACTERS))
    head = list(islice(file.lines(), 300))
    hint = re.fullmatch(r'"?sep=(.)"?\1*\s*', head[0]) if head else None  # Excel's
    if request.sep or hint:
        sep = named_separator(request.sep or (hint[1] if hint else ""))
    else:
        sep = guess_separator(head, request)
    if sep == " " and request.purpose != "table" and _is_word_then_text(head):
        choices = {
            "format": "a label, a space and a text",
            "encoding": file.encoding_name,
        }
        return Table(
            partial(_word_then_text, file),
            choices,
            file.notes,
            "line",
            ["label", "text"],
            2,
        )
    parser = Parser(file, sep or NO_SEPARATOR, skip_first=bool(hint))
    split = [
        cells for cells in split_sample(head, sep or NO_SEPARATOR) if len(cells) > 1
    ]
    parser.padded = request.purpose == "table" or (
        sum(tight_width(cells) == 1 for cells in split) > 0.5 * len(split)
    )
    spreadsheet = suffix in (".csv", ".tsv") or request.purpose == "table"
    if sep is None and (request.sep or not spreadsheet):
        parser.quoted = False
    parser.settle(keep_whole_quotes=request.purpose != "table")
    quoting = "backslash" if parser.backslashes else "CSV"
    choices = {
        "format": "delimited text" if sep else "one text a line",
        "encoding": file.encoding_name,
        "separator": sep or "none",
        "quoting": quoting if parser.quoted else "none, quotes are text",
    }
    notes = file.notes + parser.notes()
    return Table(
        parser.rows, choices, notes, sep=sep, widest=parser.widest, padded=parser.padded
    )


def _is_word_then_text(lines: list[str]) -> bool:
    """Whether the lines vary in their number of words, quoted phrases aside."""
    return len({len(re.findall(r'"[^"]*"|\S+', line)) for line in lines} - {0}) > 2


def _word_then_text(file: TextFile) -> Iterator[Row]:
    for number, line in enumerate(file.lines(), 1):
        if line.strip():
            yield number, list(line.rstrip("\r\n").partition(" ")[::2])
