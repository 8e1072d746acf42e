"""What `compare` returns, and the folder that it writes."""

import itertools
import json
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from course_lib._output import (
    as_cell,
    refuse_overwriting,
    scratch_beside,
    whole_folder,
    write_csv,
)
from course_lib.workbench.model import TextClassifier
from course_lib.workbench.report import report_html
from course_lib.workbench.scoring import METRICS
from course_lib.workbench.summary import verdict

TABLES = (
    "leaderboard", "per_class", "confusion", "learning_curve", "telling_words", "errors",
    "predictions",
)  # fmt: skip
FILES = (
    "report.html",
    "results.json",
    "model.zip",
    *(f"{name}.csv" for name in TABLES),
)


def check_destination(out: Path, inputs: list[Path]) -> None:
    """Refuse now what could only be refused after the whole search."""
    refuse_overwriting([out, *(out / name for name in FILES)], inputs)
    if out.exists() and not out.is_dir():
        raise ValueError(f"{out} is a file. Give --out a folder.")
    theirs = [name for name in FILES if (out / name).exists()]
    if theirs and not all((out / name).exists() for name in FILES[:2]):
        raise ValueError(
            f"{out / theirs[0]} is not from an earlier comparison, and would be replaced. "
            "Give --out another folder."
        )
    with scratch_beside(out / "new" if out.exists() else out):
        pass


@dataclass(frozen=True, repr=False)
class Result:
    """The outcome of `compare`. Printing it gives the headlines.

    - ``summary``: What results.json holds, such as ``summary["holdout"]["macro_f1"]``.
    - ``model``: The winner, refitted on every row.
    - ``leaderboard``: Each model's cross-validated scores, best first.
    - ``per_class``: Precision, recall and F1 on the holdout.
    - ``confusion``: The holdout's confusion matrix, with true classes in rows.
    - ``learning_curve``: The winner's validation score from ever more training rows.
    - ``telling_words``: Each class's, with counts and an example.
    - ``predictions``: Every row, as labelled by a model that had not seen it.
    - ``inputs``: The files that were read, which `save` will not replace.
    """

    summary: dict[str, Any]
    model: TextClassifier
    leaderboard: pd.DataFrame
    per_class: pd.DataFrame
    confusion: pd.DataFrame
    learning_curve: pd.DataFrame
    telling_words: pd.DataFrame
    predictions: pd.DataFrame
    inputs: list[Path]

    @property
    def errors(self) -> pd.DataFrame:
        """The rows that were labelled wrongly, the most confident first."""
        rows = self.predictions.dropna(subset="confidence")
        wrong = rows[rows["label"] != rows["predicted"]]
        return wrong.sort_values("confidence", ascending=False, kind="stable")

    def __repr__(self) -> str:
        record = self.summary
        holdout, lines = record["holdout"], [f"Winner: {record['winner']['name']}"]
        lines.append(f"On the holdout of {holdout['rows']:,} rows:")
        for metric in ["accuracy", "macro_f1"] + ["micro_f1"] * record["data"][
            "multilabel"
        ]:
            low, high = holdout["intervals"][metric]
            lines.append(
                f"  {METRICS[metric]}  {holdout[metric]:.3f}  (95% interval {low:.3f} to "
                f"{high:.3f}; baseline {record['baseline'][metric]:.3f})"
            )
        lines += [verdict(record, comparison) for comparison in record["comparisons"]]
        lines += [f"Note: {note}" for note in record["notes"]]
        return "\n".join(
            textwrap.fill(line, 84, subsequent_indent="    ") for line in lines
        )

    def save(self, out: str | Path) -> None:
        """Write report.html, results.json, model.zip and the tables into a folder."""
        check_destination(Path(out), self.inputs)
        tables = {name: getattr(self, name) for name in TABLES}
        with whole_folder(Path(out)) as folder:
            self.model.save(folder / "model.zip")
            texts = {
                "results.json": json.dumps(self.summary, indent=2, allow_nan=False)
                + "\n",
                "report.html": report_html(self.summary, tables),
            }
            for name, text in texts.items():
                (folder / name).write_text(
                    text, encoding="utf-8", errors="backslashreplace"
                )
            for name, table in tables.items():
                labelled = table.index.name is not None
                header = [table.index.name] * labelled + list(table.columns)
                body = (map(as_cell, row) for row in table.itertuples(labelled, None))
                write_csv(folder / f"{name}.csv", itertools.chain([header], body))
