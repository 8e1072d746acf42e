"""course-lib data: list, fetch and verify the corpora."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from course_lib.cli._errors import user_errors

app = typer.Typer(no_args_is_help=True, help="List, fetch and verify the corpora.")

Names = Annotated[
    list[str] | None, typer.Argument(help="Corpus names; see `course-lib data list`.")
]


@app.command("list")
def list_corpora() -> None:
    """Show every corpus, and whether it is on this machine."""
    from course_lib import datasets

    typer.echo(f"{'corpus':<18}{'rows':>7}  {'use':<12}{'status':<9}about")
    for name, corpus in datasets.catalogue().iterrows():
        use = "core" if corpus.core else "case study"
        status = "found" if corpus.location else "missing"
        typer.echo(f"{name:<18}{corpus.rows:>7,}  {use:<12}{status:<9}{corpus.about}")
    typer.echo(f"\nDownloads go to {datasets.cache_folder()}")


@app.command()
def fetch(
    names: Names = None,
    core: Annotated[
        bool, typer.Option("--core", help="Only the seven corpora of the chapters.")
    ] = False,
) -> None:
    """Download the named corpora, or all of them, unless they are here already."""
    from course_lib import datasets

    known = datasets.catalogue()
    _for_each(names or list(known.index[known.core | (not core)]), datasets.fetch)


@app.command()
def verify(names: Names = None) -> None:
    """Check the named corpora, or all that are here, against the published ones."""
    from course_lib import datasets

    if not names:
        locations = datasets.catalogue().location
        for name in locations.index[locations == ""]:
            typer.echo(f"{name}: not on this machine")
        names = list(locations.index[locations != ""])
    if not names:
        typer.echo("Error: nothing to verify. Run `course-lib data fetch`.", err=True)
        raise typer.Exit(1)
    _for_each(names, datasets.verify)


def _for_each(names: list[str], action: Callable[[str], Path]) -> None:
    """Try every corpus, even after one has failed."""
    failed = False
    for name in names:
        try:
            with user_errors():
                typer.echo(f"{name}: ok, {action(name)}")
        except typer.Exit:
            failed = True
    raise typer.Exit(int(failed))
