"""course-lib inspect: how a file is read, and what to mend before training on it."""

import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from course_lib._wording import listing
from course_lib.cli._errors import user_errors
from course_lib.cli._reading import (
    Encoding,
    Header,
    Label,
    LabelSep,
    Sep,
    Sheet,
    Text,
    printable,
    shown,
    without_reading_warnings,
)

if TYPE_CHECKING:
    import pandas as pd

_SMALL_CLASS = 5
_MOST_LISTED = 20

# The places and labels of the rows that share a text.
Copies = list[tuple[object, tuple[str, ...]]]


def inspect(
    file: Annotated[
        Path, typer.Argument(help="Labelled texts: a file, or a folder per class.")
    ],
    text: Text = None,
    label: Label = None,
    sep: Sep = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    label_sep: LabelSep = None,
    header: Header = None,
    everything: Annotated[
        bool, typer.Option("--all", help="List every row, not just the first twenty.")
    ] = False,
) -> None:
    """Show how a file is read, its class sizes, and empty, repeated or conflicting rows."""
    from course_lib.datasets import read_labelled

    with user_errors(), without_reading_warnings():
        frame = read_labelled(
            file, text, label, sep=sep, encoding=encoding, sheet=sheet,
            label_sep=label_sep, header=header,
        )  # fmt: skip
    left_out = frame.attrs["left_out"]
    most = len(frame) + sum(map(len, left_out.values())) if everything else _MOST_LISTED
    labels = [(row,) if isinstance(row, str) else row for row in frame["label"]]
    sections = [
        _choices(frame),
        _classes(labels),
        _notes(frame, most),
        *_repeats(frame, labels, most),
    ]
    report = "\n\n".join("\n".join(map(printable, lines)) for lines in sections)
    # Windows gives redirected output an encoding that lacks most scripts.
    encoding = sys.stdout.encoding or "utf-8"
    typer.echo(report.encode(encoding, "backslashreplace").decode(encoding))


def _choices(frame: "pd.DataFrame") -> list[str]:
    choices = frame.attrs["choices"]
    width = max(map(len, choices))
    lines = [
        f"  {name:{width}}  {shown(name, value)}" for name, value in choices.items()
    ]
    first = f"  {'first text':{width}}  {_excerpt(frame['text'].iloc[0])}"
    return ["Read with", *lines, first]


def _classes(labels: list[tuple[str, ...]]) -> list[str]:
    sizes = Counter(label for row in labels for label in row)
    width = len(f"{len(labels):,}")
    lines = [f"{_count(len(labels), 'row')} in {_count(len(sizes), 'class', 'es')}"]
    for name, size in sorted(sizes.items(), key=lambda item: (-item[1], item[0])):
        lines.append(f"  {size:{width},}  {size / len(labels):6.1%}  {name}")
    if unlabelled := labels.count(()):
        lines.append(f"  {_count(unlabelled, 'row')} in none of them")
    if small := sorted(name for name, size in sizes.items() if size < _SMALL_CLASS):
        lines.append(
            f"  Fewer than {_SMALL_CLASS} rows: {listing(small, _MOST_LISTED)}"
        )
    return lines


def _notes(frame: "pd.DataFrame", most: int) -> list[str]:
    left_out = frame.attrs["left_out"]
    again = tuple(f"Left out, {reason}:" for reason in left_out)
    lines = [f"  {note}" for note in frame.attrs["notes"] if not note.startswith(again)]
    for reason, places in left_out.items():
        unit = f"{frame.index.name}{'s' * (len(places) > 1)}"
        lines.append(f"  Left out, {reason}: {unit} {listing(places, most)}.")
    return ["Notes", *lines] if lines else ["No row was left out or altered."]


def _repeats(
    frame: "pd.DataFrame", labels: list[tuple[str, ...]], most: int
) -> list[list[str]]:
    """Texts that are the same but for case, spacing and Unicode form."""
    from course_lib.evaluation.folds import copy_numbers

    texts = frame["text"].tolist()
    copies: dict[int, Copies] = defaultdict(list)
    numbers = copy_numbers(texts).tolist()
    for key, place, row in zip(numbers, frame.index, labels, strict=True):
        copies[key].append((place, row))
    examples = dict(zip(numbers[::-1], texts[::-1], strict=True))
    duplicates, conflicts, spare = [], [], 0
    for key, rows in copies.items():
        if len(rows) == 1:
            continue
        spare += len(rows) - 1
        start, excerpt = f"  {frame.index.name}s", _excerpt(examples[key])
        duplicates.append(f"{start} {listing((at for at, _ in rows), most)}: {excerpt}")
        if len({frozenset(row) for _, row in rows}) > 1:
            said = (f"{at} ({', '.join(row)})" for at, row in rows)
            conflicts.append(f"{start} {listing(said, most)}: {excerpt}")
    repeated = f"{_count(len(duplicates), 'text')}, in {_count(spare, 'extra row')}"
    return [
        _section("Duplicates", repeated, duplicates, most),
        _section("Conflicting labels", _count(len(conflicts), "text"), conflicts, most),
    ]


def _section(title: str, summary: str, lines: list[str], most: int) -> list[str]:
    rest = [f"  and {len(lines) - most:,} more (see --all)"] * (len(lines) > most)
    return [f"{title}: {summary if lines else 'none'}", *lines[:most], *rest]


def _count(number: int, noun: str, plural: str = "s") -> str:
    return f"{number:,} {noun}{plural * (number != 1)}"


def _excerpt(text: str) -> str:
    return repr(text[:50] + "…" * (len(text) > 50))
