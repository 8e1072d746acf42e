"""The options, and the account of a file, that the commands which read one share."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated

import typer

Text = Annotated[
    str | None,
    typer.Option(
        "--text",
        metavar="COLUMN",
        help="The text's column: a name, or a number from 1.",
    ),
]
Label = Annotated[
    str | None,
    typer.Option(
        "--label",
        metavar="COLUMN",
        help="The label's column: a name, or a number from 1; or 0/1 columns, as a,b,c.",
    ),
]
Sep = Annotated[
    str | None,
    typer.Option(
        "--sep", help="The separator, if the guess is wrong; or 'tab' or 'none'."
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option("--encoding", help="The file's encoding, such as cp1252 or big5."),
]
Sheet = Annotated[
    str | None,
    typer.Option("--sheet", help="A workbook's sheet: a name, or a number from 1."),
]
LabelSep = Annotated[
    str | None,
    typer.Option(
        "--label-sep", help="What separates several labels in a cell; or 'none'."
    ),
]
Header = Annotated[
    bool | None,
    typer.Option(
        "--header/--no-header",
        help="Whether a row names the columns, if the guess is wrong.",
        show_default=False,
    ),
]


def say_how_read(choices: Mapping[str, object], notes: Iterable[str]) -> None:
    """Print what was chosen, and what was left out or altered, to standard error."""
    said = [f"{name}: {shown(name, value)}" for name, value in choices.items()]
    typer.echo(printable(f"Read with {'; '.join(said)}."), err=True)
    for note in notes:
        typer.echo(printable(f"Note: {note}"), err=True)


@contextmanager
def without_reading_warnings() -> Iterator[None]:
    """For commands that print the same notes with `say_how_read`."""
    from course_lib.datasets import ReadingWarning

    with warnings.catch_warnings(action="ignore", category=ReadingWarning):
        yield


def printable(text: str) -> str:
    """The text with control characters spelt out, so that it cannot steer a terminal."""
    return "".join(
        repr(c)[1:-1] if c < " " or "\x7f" <= c <= "\x9f" else c for c in text
    )


def shown(name: str, value: object) -> str:
    if value == "\t":
        return "tab"
    quoted = name.endswith(("separator", "column")) and value != "none"
    return repr(value) if quoted else str(value)
