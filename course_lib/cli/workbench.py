"""course-lib compare and course-lib predict."""

from pathlib import Path
from typing import Annotated

import typer

from course_lib._wording import listing
from course_lib.cli._errors import user_errors, warnings_as_notes
from course_lib.cli._reading import (
    Encoding,
    Header,
    Label,
    LabelSep,
    Sep,
    Sheet,
    Text,
    printable,
    say_how_read,
    without_reading_warnings,
)


def compare(
    file: Annotated[
        Path, typer.Argument(help="Labelled texts: a file, or a folder per class.")
    ],
    out: Annotated[
        Path,
        typer.Option(metavar="DIR", help="The folder for the report and the model."),
    ],
    test: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Test on this, and set no holdout aside."),
    ] = None,
    group: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Keep each speaker or source on one side."),
    ] = None,
    metric: Annotated[
        str, typer.Option(help="What to pick by: macro_f1, accuracy or micro_f1.")
    ] = "macro_f1",
    seed: Annotated[int, typer.Option(help="Fixes the splits and the solvers.")] = 0,
    time_budget: Annotated[
        float,
        typer.Option(metavar="SECONDS", help="Try fewer features to end by then."),
    ] = 900,
    jobs: Annotated[int, typer.Option(help="Fits run at once; -1 is one a core.")] = -1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Fit on this Dask cluster.")
    ] = None,
    text: Text = None,
    label: Label = None,
    sep: Sep = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    label_sep: LabelSep = None,
    header: Header = None,
) -> None:
    """Choose a model by cross-validation, test it once, and write a report."""
    from course_lib import workbench

    with user_errors(), warnings_as_notes():
        result = workbench.compare(
            file, out, test=test, group=group, metric=metric, seed=seed,
            time_budget=time_budget, n_jobs=jobs, scheduler=scheduler, progress=True,
            text=text, label=label, sep=sep, encoding=encoding, sheet=sheet,
            label_sep=label_sep, header=header,
        )  # fmt: skip
    for choices in ("read_with", "test_read_with"):
        if result.summary["data"][choices]:
            say_how_read(result.summary["data"][choices], [])
    typer.echo("\n".join(map(printable, repr(result).split("\n"))))
    typer.echo(f"Report: {out / 'report.html'}\nModel:  {out / 'model.zip'}")


def predict(
    model: Annotated[Path, typer.Argument(help="The model.zip that compare wrote.")],
    file: Annotated[Path, typer.Argument(help="The texts: a file or a folder.")],
    out: Annotated[Path, typer.Option(metavar="CSV", help="The file to write.")],
    text: Text = None,
    sep: Sep = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    header: Header = None,
) -> None:
    """Copy a file's rows, adding a predicted label, its confidence and a flag."""
    from course_lib import workbench

    with user_errors(), without_reading_warnings():
        done = workbench.predict(
            model, file, out, text=text, sep=sep, encoding=encoding, sheet=sheet,
            header=header, progress=True,
        )  # fmt: skip
    say_how_read(done.read_with, done.notes)
    for title, counts in [
        (f"Labelled {done.rows:,} rows", done.labels),
        ("Flagged", done.flags),
    ]:
        if counts:
            commonest = listing(f"{name} {n:,}" for name, n in counts.most_common())
            typer.echo(printable(f"{title}: {commonest}."))
    typer.echo(f"Written to {out}")
