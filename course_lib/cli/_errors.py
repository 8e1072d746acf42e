"""A user's mistake ends a command with one message, never a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer


@contextmanager
def user_errors() -> Iterator[None]:
    from course_lib.datasets import CorpusError

    try:
        yield
    except (CorpusError, ValueError) as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from error
