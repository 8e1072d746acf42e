"""The course-lib command. Each command imports what it needs only when it runs."""

from typing import Annotated

import typer

import course_lib
from course_lib.cli import data, inspect, odds, teaching, workbench

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(data.app, name="data")
app.command("inspect")(inspect.inspect)
app.command("compare")(workbench.compare)
app.command("predict")(workbench.predict)
app.command("odds")(odds.odds)
app.command("assign")(teaching.assign)
app.command("grade")(teaching.grade)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"course-lib {course_lib.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, help="Show the version."),
    ] = False,
) -> None:
    """The tools of the book Text Classification."""


def main() -> None:
    app(prog_name="course-lib")
