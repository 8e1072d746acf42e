"""model.zip: JSON and arrays, so that opening one runs no code.

book/reference/results.md describes the format. Saved models must open, and predict alike,
in every later version. So a change here, or to how `BagOfWords` cuts text, needs a new
`FORMAT` and a way to read the old one.
"""

import json
import math
import zipfile
import zlib
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from course_lib._output import whole_file
from course_lib._types import Array
from course_lib.workbench.answers import Calibration
from course_lib.workbench.model import Layer, TextClassifier, Vocabulary

KIND, FORMAT = "course-lib model", 1
MAX_UNPACKED_BYTES = 1_000_000_000
_LONGEST_NGRAM = 10


class ModelError(ValueError):
    """A file is not a model that this version can open."""


def save_model(model: TextClassifier, path: Path) -> None:
    manifest = {
        "kind": KIND,
        "format": FORMAT,
        "about": model.about,
        "classes": model.classes,
        "multilabel": model.multilabel,
        "at_least_one": model.at_least_one,
        "intercepts": model.intercepts.tolist(),
        "calibration": asdict(model.calibration),
        "usual_labels": model.usual_labels,
        "usual_share": model.usual_share,
        "vocabularies": {kind: v.settings for kind, v in model.vocabularies.items()},
        "layers": [
            {
                "vocabulary": x.vocabulary,
                "weighting": "presence" if x.idf is None else "tf-idf",
            }
            for x in model.layers
        ],
    }
    with (
        whole_file(path) as partial,
        zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):

        def write(name: str, content: Any) -> None:
            # Opened by name, a member gets a fixed date: the same model, the same bytes.
            with archive.open(name, "w") as file:
                if name.endswith(".npy"):
                    np.save(file, np.ascontiguousarray(content), allow_pickle=False)
                else:
                    indent = 1 if name == "model.json" else None
                    file.write(json.dumps(content, indent=indent).encode())

        write("model.json", manifest)
        for kind, vocabulary in model.vocabularies.items():
            write(f"terms-{kind}.json", vocabulary.terms)
        for number, layer in enumerate(model.layers):
            write(f"weights-{number}.npy", layer.weights)
            if layer.idf is not None:
                write(f"idf-{number}.npy", layer.idf)


def load_model(path: str | Path) -> TextClassifier:
    """Open a model.zip, given it or the folder that `compare` wrote."""
    path = Path(path, "model.zip") if Path(path).is_dir() else Path(path)
    if not path.is_file():
        raise ModelError(
            f"There is no model at {path}. `course-lib compare` writes one."
        )
    try:
        with zipfile.ZipFile(path) as archive:
            if (
                sum(member.file_size for member in archive.infolist())
                > MAX_UNPACKED_BYTES
            ):
                raise ModelError(
                    f"{path} unpacks to over {MAX_UNPACKED_BYTES:,} bytes."
                )
            return _read(archive, path)
    except ModelError:
        raise
    except (
        zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError,
        AttributeError, KeyError, TypeError, ValueError,
    ) as error:  # fmt: skip
        reason = f"{error.args[0]} is missing" if type(error) is KeyError else error
        raise ModelError(
            f"{path} is damaged, or is not a model.zip from `course-lib compare` ({reason})."
        ) from None


def _require(condition: object, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


def _names(values: Any, what: str) -> list[str]:
    are_text = isinstance(values, list) and set(map(type, values)) == {str}
    _require(
        are_text and len(set(values)) == len(values),
        f"its {what} are not distinct names",
    )
    return values


def _array(archive: zipfile.ZipFile, name: str, shape: tuple[int, ...]) -> Array:
    """Read floats of a known shape; the file's own header is checked, never obeyed."""
    with archive.open(name) as file:
        _require(
            np.lib.format.read_magic(file) == (1, 0), f"{name} has an unknown format"
        )
        found, by_columns, kind = np.lib.format.read_array_header_1_0(file)
        _require(kind.kind == "f", f"{name} holds something other than numbers")
        _require(found == shape and not by_columns, f"{name} has the wrong shape")
        values = np.frombuffer(file.read(), kind).reshape(shape)
    _require(np.isfinite(values).all(), f"{name} holds a value that is not finite")
    return values


def _vocabulary(archive: zipfile.ZipFile, kind: str, settings: Any) -> Vocabulary:
    shortest, longest = settings["ngram_range"]
    known = set(settings) <= {"analyzer", "ngram_range", "spaceless"}
    _require(
        known and 1 <= shortest <= longest <= _LONGEST_NGRAM, f"{kind} has odd settings"
    )
    terms = _names(json.loads(archive.read(f"terms-{kind}.json")), "terms")
    return Vocabulary({**settings, "ngram_range": (shortest, longest)}, terms)


def _read(archive: zipfile.ZipFile, path: Path) -> TextClassifier:
    _require("model.json" in archive.namelist(), "it has no model.json")
    manifest = json.loads(archive.read("model.json"))
    _require(manifest["kind"] == KIND, "it is another kind of file")
    if manifest["format"] > FORMAT:
        raise ModelError(
            f"{path} has format {manifest['format']}, but this course-lib reads only up to "
            f"{FORMAT}. Upgrade course-lib."
        )
    classes = _names(manifest["classes"], "classes")
    vocabularies = {
        kind: _vocabulary(archive, kind, settings)
        for kind, settings in manifest["vocabularies"].items()
    }
    layers = []
    for number, record in enumerate(manifest["layers"]):
        size = len(vocabularies[record["vocabulary"]].terms)
        has_idf = {"tf-idf": True, "presence": False}[record["weighting"]]
        idf = _array(archive, f"idf-{number}.npy", (size,)) if has_idf else None
        weights = _array(archive, f"weights-{number}.npy", (size, len(classes)))
        layers.append(Layer(record["vocabulary"], idf, weights))
    intercepts = np.array(manifest["intercepts"], float)
    numbers = [*intercepts, *manifest["calibration"].values(), manifest["usual_share"]]
    _require(all(map(math.isfinite, numbers)), "it holds a value that is not finite")
    _require(
        intercepts.shape == (len(classes),) and layers, "its weights are incomplete"
    )
    _require(
        set(manifest["usual_labels"]) <= set(classes), "its usual label is no class"
    )
    model = TextClassifier(
        classes,
        bool(manifest["multilabel"]),
        bool(manifest["at_least_one"]),
        vocabularies,
        layers,
        intercepts,
        Calibration(**manifest["calibration"]),
        manifest["usual_labels"],
        float(manifest["usual_share"]),
        dict(manifest["about"]),
    )
    model.predict(["a trial"])  # so that any other fault shows now, and not half-way
    return model
