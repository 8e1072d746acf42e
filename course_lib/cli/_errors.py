"""A user's mistake ends a command with one message, never a traceback."""

import warnings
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
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        typer.echo(f"Error: {place}{error.strerror or error}.", err=True)
        raise typer.Exit(1) from error


@contextmanager
def warnings_as_notes() -> Iterator[None]:
    """Show a warning as a sentence, without the file and line that Python adds."""

    def note(message: Warning | str, *place: object, **more: object) -> None:
        typer.echo(f"Note: {message}", err=True)

    with warnings.catch_warnings():
        warnings.simplefilter("default", UserWarning)
        warnings.showwarning = note
        yield
