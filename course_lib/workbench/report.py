"""report.html: one page with no script and no request, in which all text is escaped."""

from typing import Any

import jinja2
import numpy as np
import pandas as pd

from course_lib.workbench.scoring import METRICS
from course_lib.workbench.summary import BASELINE, verdict

MOST_ERRORS = 30
LARGEST_MATRIX = 100


def _label(value: Any) -> str:
    return (", ".join(value) or "no label") if isinstance(value, tuple) else value


def _figure(value: float) -> str:
    return "–" if pd.isna(value) else f"{value:.3f}"


def _axis(low: float, high: float) -> list[float]:
    """Round ticks that take in the range."""
    step = next(s for s in (0.01, 0.02, 0.05, 0.1, 0.2) if high - low <= 5 * s)
    first, last = np.floor(low / step + 1e-9), np.ceil(high / step - 1e-9)
    first = max(min(first, last - 1), 0)
    return [round(step * n, 2) for n in np.arange(first, max(last, first + 1) + 1)]


def _mix_ups(matrix: pd.DataFrame) -> list[tuple[str, str, int]]:
    counts = matrix.to_numpy() * (1 - np.eye(len(matrix), dtype=int))
    worst = np.argsort(-counts, axis=None, kind="stable")[:12]
    cells = zip(*np.unravel_index(worst, counts.shape), strict=True)
    return [
        (matrix.index[i], matrix.columns[j], counts[i, j])
        for i, j in cells
        if counts[i, j]
    ]


def _reliability(predictions: pd.DataFrame) -> list[tuple[str, int, float, float]]:
    rows = predictions[predictions["part"] == "holdout"]
    bands = {
        "under 0.6": 0,
        "0.6 to 0.8": 0.6,
        "0.8 to 0.95": 0.8,
        "0.95 and over": 0.95,
    }
    band = pd.cut(
        rows["confidence"], [*bands.values(), 2], right=False, labels=list(bands)
    )
    return [
        (
            str(name),
            len(g),
            g["confidence"].mean(),
            (g["label"] == g["predicted"]).mean(),
        )
        for name, g in rows.groupby(band, observed=True)
    ]


def report_html(record: dict[str, Any], tables: dict[str, pd.DataFrame]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("course_lib.workbench", "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"label": _label, "figure": _figure, "count": "{:,}".format}
    metric, board, curve = (
        record["metric"],
        tables["leaderboard"],
        tables["learning_curve"],
    )
    models = board.drop(BASELINE)
    words = tables["telling_words"].groupby("class", sort=False)
    return environment.get_template("report.html").render(
        record,
        metric_names=METRICS,
        verdicts=[verdict(record, comparison) for comparison in record["comparisons"]],
        board=board.reset_index().to_dict("records"),
        board_axis=_axis(models["low"].min(), models["high"].max()),
        per_class=tables["per_class"].reset_index().to_dict("records"),
        confusion=tables["confusion"],
        show_matrix=len(tables["confusion"]) <= LARGEST_MATRIX,
        mix_ups=[] if record["data"]["multilabel"] else _mix_ups(tables["confusion"]),
        curve=list(curve.itertuples(index=False)),
        curve_axis=_axis(curve[metric].min(), curve[metric].max())
        if len(curve)
        else [],
        words={label: group.to_dict("records") for label, group in words},
        errors=tables["errors"].head(MOST_ERRORS).to_dict("records"),
        n_errors=len(tables["errors"]),
        reliability=_reliability(tables["predictions"]),
    )
