"""Writing an assignment: the handout, and apart from it all that marks it."""

import json
import re
import warnings
from pathlib import Path

from course_lib._output import whole_folder
from course_lib.teaching.checks import otter_file, otter_tests
from course_lib.teaching.gradescope import write_bundle
from course_lib.teaching.key import Key, key_from_json
from course_lib.teaching.notebooks import Notebook, handout_notebook, solution_notebook
from course_lib.teaching.source import ExerciseError, read_set
from course_lib.teaching.variants import make_variant

MAX_KEY_BYTES = 50_000_000


class VariantWarning(UserWarning):
    """A seeded variant shares some answers with the unseeded set."""


def assign(
    name: str | Path,
    out: str | Path,
    *,
    seed: int | None = None,
    practice: bool = False,
) -> Path:
    """Write `out`/handout for the students and `out`/key for the teacher.

    Args:
        name: A chapter's name, such as ``"naive_bayes"``, or the path of a set of your own.
        out: A folder that holds no other assignment.
        seed: Makes a variant with other numbers and samples. Keep it secret.
        practice: Let the handout's checks confirm right answers, as the book's do.
            Otherwise they know only typical mistakes and examples of calls.

    Returns:
        The path of the handout's notebook.
    """
    out, source = Path(out), read_set(name)
    otter_tests()
    variant = make_variant(source, seed)
    key = variant.key
    if (out / "key" / "key.json").exists() and read_key(out) != key:
        raise ExerciseError(
            f"{out} holds the key of another assignment, which its submissions need. "
            "Name another folder, or delete this one."
        )
    if variant.unchanged:
        warnings.warn(
            f"The seed does not change the answer to {', '.join(variant.unchanged)}.",
            VariantWarning,
            stacklevel=2,
        )
    handout = Path("handout", f"{key.name}.ipynb")
    with whole_folder(out) as folder:
        tests = folder / "key" / "tests"
        tests.mkdir(parents=True)
        (folder / "handout").mkdir()
        _write(handout_notebook(variant, practice=practice), folder / handout)
        _write(solution_notebook(variant), folder / "key" / "solutions.ipynb")
        (folder / "key" / "key.json").write_text(
            key.to_json(indent=1), encoding="utf-8"
        )
        public = key.for_student(practice).questions
        for question, visible in zip(key.questions, public, strict=True):
            text = otter_file(question, visible.answers)
            (tests / f"{question.name}.py").write_text(text, encoding="utf-8")
        write_bundle(tests, folder / "key" / "gradescope.zip")
    return out / handout


def read_key(path: str | Path) -> Key:
    """Open key.json, given it or a folder that `assign` wrote."""
    places = [Path(path), Path(path, "key.json"), Path(path, "key", "key.json")]
    file = next((place for place in places if place.is_file()), None)
    if file is None:
        raise ExerciseError(
            f"There is no key.json at {path}. Name assign's --out folder."
        )
    if file.stat().st_size > MAX_KEY_BYTES:
        raise ExerciseError(f"{file} is over the limit of {MAX_KEY_BYTES:,} bytes.")
    return key_from_json(file.read_bytes(), str(file))


def _write(notebook: Notebook, path: Path) -> None:
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            # Links to the book's pages lead nowhere from a student's own folder.
            cell["source"] = re.sub(
                r"\[([^\]]+)\]\(\.\./[\w/]+\.md\)", r"\1", cell["source"]
            )
    path.write_text(
        json.dumps(notebook, indent=1, ensure_ascii=False), encoding="utf-8"
    )
