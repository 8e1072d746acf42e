"""course-lib assign and course-lib grade."""

from pathlib import Path
from typing import Annotated

import typer

from course_lib.cli._errors import user_errors, warnings_as_notes

Name = Annotated[
    str,
    typer.Argument(
        help="A chapter's name, such as naive_bayes, or the path of your own set."
    ),
]


def assign(
    name: Name,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write.")],
    seed: Annotated[
        int | None,
        typer.Option(help="Draw other numbers than the book's. Keep it secret."),
    ] = None,
    practice: Annotated[
        bool,
        typer.Option("--practice", help="Let the handout's checks confirm answers."),
    ] = False,
) -> None:
    """Write a handout, and apart from it the key and the Gradescope bundle."""
    import shlex

    from course_lib import teaching

    with user_errors(), warnings_as_notes():
        handout = teaching.assign(name, out, seed=seed, practice=practice)
    command = ["course-lib", "grade", name, "FOLDER", "--key", str(out)]
    typer.echo(f"Hand out:  {handout}")
    typer.echo(f"Keep:      {out / 'key'} (tests, solutions, gradescope.zip)")
    typer.echo(f"To grade:  {shlex.join(command)} --out grades.csv")


def grade(
    name: Name,
    folder: Annotated[Path, typer.Argument(help="A folder or zip of notebooks.")],
    out: Annotated[Path, typer.Option(metavar="CSV", help="The file of grades.")],
    key: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder that assign wrote.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(help="The seed given to assign, if the key is lost.")
    ] = None,
    timeout: Annotated[float, typer.Option(help="Seconds for each cell.")] = 30,
    memory: Annotated[float, typer.Option(help="MB for each submission.")] = 2000,
    jobs: Annotated[
        int, typer.Option(help="Files run at once; -1 is one a core.")
    ] = -1,
) -> None:
    """Grade a class's notebooks. Their code runs with your rights."""
    from course_lib import teaching
    from course_lib.teaching.gradebook import beside
    from course_lib.teaching.marking import OTHER_VARIANT

    with user_errors():
        grades = teaching.grade(
            name,
            folder,
            out,
            key=key,
            seed=seed,
            timeout=timeout,
            memory=memory,
            n_jobs=jobs,
            progress=True,
        )
    typer.echo(
        f"Graded {len(grades)} files: median {grades.total.median():g} of "
        f"{grades.possible.max()}. {(grades.notes != '').sum()} have a note."
    )
    typer.echo(f"Grades:    {out}")
    for part in ("feedback", "summary"):
        typer.echo(f"{part.capitalize() + ':':<11}{beside(out)[part]}")
    if strangers := grades.notes.str.contains(OTHER_VARIANT).sum():
        typer.echo(
            f"Note: {strangers} of them come from another set or variant. If you assigned "
            "with --seed, grade with --key or the same --seed.",
            err=True,
        )
