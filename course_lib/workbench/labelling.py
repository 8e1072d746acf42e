"""Labelling a file of any length with a saved model."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tqdm import tqdm

from course_lib._output import as_cell, refuse_overwriting, write_csv
from course_lib.datasets import stream_texts
from course_lib.workbench.model import TextClassifier
from course_lib.workbench.model_file import load_model

_OTHER_FORMATS = {".html", ".ipynb", ".json", ".jsonl", ".tsv", ".xls", ".xlsx", ".zip"}


@dataclass(frozen=True)
class Labelled:
    """What `predict` did: how many ``rows``, how many got each of the ``labels`` and
    ``flags``, how the file was ``read_with``, and any ``notes``.
    """

    rows: int
    labels: Counter[str]
    flags: Counter[str]
    read_with: dict[str, Any]
    notes: list[str]


def predict(
    model: TextClassifier | str | Path,
    path: str | Path,
    out: str | Path,
    *,
    text: str | int | None = None,
    sep: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    header: bool | None = None,
    progress: bool = False,
) -> Labelled:
    """Copy a file's rows to the CSV `out`, adding predicted, confidence and flag.

    `model` is a `TextClassifier` or the path of a model.zip. The other arguments are
    those of `datasets.stream_texts`.
    """
    out, inputs = Path(out), [Path(path)]
    if out.suffix.lower() in _OTHER_FORMATS:
        raise ValueError(
            f"The output is a CSV file, so call it {out.with_suffix('.csv')}."
        )
    if not isinstance(model, TextClassifier):
        inputs.append(Path(model, "model.zip") if Path(model).is_dir() else Path(model))
        model = load_model(model)
    refuse_overwriting([out], inputs)
    prefer = model.about.get("text_column")
    stream = stream_texts(
        path, text, sep=sep, encoding=encoding, sheet=sheet, header=header,
        prefer=prefer if isinstance(prefer, str) else None, batch_rows=25_000,
    )  # fmt: skip
    labels, flags = Counter[str](), Counter[str]()
    added, notes = _new_columns(stream.columns)

    def rows(classifier: TextClassifier) -> Iterator[list[Any]]:
        yield [*stream.columns, *added]
        with tqdm(unit=" rows", disable=not progress, delay=2) as bar:
            for cells, texts in stream:
                found = classifier.predict(texts)
                answers = [str(as_cell(label)) for label in found["predicted"].tolist()]
                marks = found["flag"].tolist()
                labels.update(answers)
                flags.update(filter(None, marks))
                # No evidence is certain, so rounding must not make it look so.
                sure = found["confidence"].round(4).clip(upper=0.9999).tolist()
                for row, *more in zip(cells, answers, sure, marks, strict=True):
                    yield [*row, *more]
                bar.update(len(cells))

    write_csv(out, rows(model))
    return Labelled(
        labels.total(), labels, flags, stream.choices, [*stream.notes, *notes]
    )


def _new_columns(taken: list[str]) -> tuple[list[str], list[str]]:
    names, notes = [], []
    for wanted in ("predicted", "confidence", "flag"):
        name, number = wanted, 1
        while name in taken:
            number += 1
            name = f"{wanted}_{number}"
        if name != wanted:
            notes.append(
                f"The file has a column {wanted!r} already; the new one is {name!r}."
            )
        names.append(name)
    return names, notes
