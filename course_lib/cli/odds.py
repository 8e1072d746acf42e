"""course-lib odds: a logistic regression on a table, summarised as R would."""

import re
import unicodedata
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from course_lib.cli._errors import user_errors
from course_lib.cli._reading import (
    Encoding,
    Sep,
    Sheet,
    say_how_read,
    without_reading_warnings,
)

if TYPE_CHECKING:
    import pandas as pd


def odds(
    file: Annotated[
        Path, typer.Argument(help="A CSV, TSV or xlsx file with a header row.")
    ],
    formula: Annotated[
        str, typer.Argument(help="An R formula, such as 'ORDER ~ CONJ * LENGTH_DIFF'.")
    ],
    reference: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN=LEVEL", help="A reference level; may be repeated."
        ),
    ] = None,
    weights: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN", help="How many observations each row stands for."
        ),
    ] = None,
    firth: Annotated[
        bool, typer.Option("--firth", help="Firth's penalised fit, for separated data.")
    ] = False,
    level: Annotated[
        float, typer.Option(help="The intervals' confidence level.")
    ] = 0.95,
    sep: Sep = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
) -> None:
    """Fit a logistic regression, and print coefficients, odds ratios and tests."""
    from course_lib.datasets import read_table
    from course_lib.odds import fit_logit

    formula = unicodedata.normalize("NFC", formula)  # as the table's names are
    with user_errors():
        with without_reading_warnings():
            table = read_table(file, sep=sep, encoding=encoding, sheet=sheet)
        say_how_read(table.attrs["choices"], table.attrs["notes"])
        _prepare_columns(table, formula, weights)
        with warnings.catch_warnings():
            # The summary repeats every warning of the fit.
            warnings.simplefilter("ignore", UserWarning)
            fit = fit_logit(
                formula,
                table,
                reference=dict(map(_column_and_level, reference or [])),
                weights=weights,
                method="firth" if firth else "ml",
            )
        typer.echo(fit.summary(level))


def _column_and_level(option: str) -> tuple[str, str]:
    column, equals, level = option.partition("=")
    if not equals:
        raise ValueError(f"--reference needs COLUMN=LEVEL, not {option!r}.")
    return column.strip(), level.strip()


def _prepare_columns(table: "pd.DataFrame", formula: str, weights: str | None) -> None:
    """Make numbers of the numeric columns in use, and point out doubtful levels."""
    from course_lib.datasets import TableError
    from course_lib.datasets.numbers import numbers_or_text

    def mentions(name: str) -> bool:
        return bool(re.search(rf"(?<![\w.]){re.escape(name)}(?![\w.])", formula))

    for name in table.columns:
        if not (mentions(name) or mentions(".") or name == weights):
            continue
        try:
            table[name] = numbers_or_text(table[name])
        except TableError:
            if not re.search(rf"factor\(\s*`?{re.escape(name)}\b", formula):
                raise
        levels = sorted({cell for cell in table[name] if isinstance(cell, str)})
        if "NA" in levels:
            _note(f"in {name}, NA counts as a level; only an empty cell is missing.")
        spellings: dict[str, str] = {}
        for level in levels:
            plain = unicodedata.normalize("NFKC", level).casefold().rstrip(".")
            if (first := spellings.setdefault(plain, level)) != level:
                _note(f"in {name}, {first!r} and {level!r} count as different levels.")


def _note(text: str) -> None:
    typer.echo(f"Note: {text}", err=True)
