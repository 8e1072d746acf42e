"""The autograder that Gradescope takes: otter-grader's bundle, with this package in it."""

import importlib.metadata
import json
import tempfile
import zipfile
from pathlib import Path

from course_lib.datasets.registry import packaged_file


def write_bundle(tests: Path, bundle: Path) -> None:
    from otter.generate import main as generate

    needed = importlib.metadata.requires("course-lib") or []
    with tempfile.TemporaryDirectory() as folder:
        requirements, config = (
            Path(folder, "requirements.txt"),
            Path(folder, "otter.json"),
        )
        requirements.write_text("\n".join(r for r in needed if "extra ==" not in r))
        config.write_text(json.dumps({"show_hidden": True}))
        generate(
            tests_dir=str(tests),
            output_path=str(bundle),
            config=str(config),
            requirements=str(requirements),
            no_environment=True,
            python_version="3.12",
        )
    # course_lib is on no package index. otter copies files/ to beside the submission.
    package, data = (
        Path(__file__).resolve().parents[1],
        packaged_file("corpora.toml").parent,
    )
    with zipfile.ZipFile(
        bundle, "a", zipfile.ZIP_DEFLATED, strict_timestamps=False
    ) as z:
        for file in sorted(package.rglob("*.py")):
            z.write(file, f"files/course_lib/{file.relative_to(package).as_posix()}")
        for file in sorted(data.iterdir()):
            z.write(file, f"files/course_lib/data/{file.name}")
