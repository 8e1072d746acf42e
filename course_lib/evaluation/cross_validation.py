"""Cross-validation from raw text (chapter 15)."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import pandas as pd
from joblib import Parallel, delayed

from course_lib import _labels
from course_lib._normal import z_for
from course_lib._types import Array, Vector
from course_lib.evaluation._shared_steps import shared_steps
from course_lib.evaluation.folds import Split, make_folds
from course_lib.evaluation.intervals import wilson_limits
from course_lib.evaluation.scores import accuracy, f_score
from course_lib.text._validation import each_text


def cross_predict(
    models: Mapping[str, Any],
    texts: Iterable[str],
    labels: Vector,
    cv: Any = 5,
    *,
    groups: Vector | None = None,
    duplicates: str = "together",
    random_state: int | None = 0,
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """Predict every text with copies of each model that were not trained on it.

    `models` maps names to pipelines that start from text; a bare classifier gets a
    default `BagOfWords`. Every step is refitted in every fold. See `make_folds` for the
    other arguments.

    The result has a column for each model and a row for each text. If `cv` does not
    test each text exactly once, it has a row for each test, indexed by ``split`` and
    ``row`` (the text's position).
    """
    index = texts.index if isinstance(texts, pd.Series) else None
    texts = list(each_text(texts))
    splits = make_folds(
        texts,
        labels,
        cv,
        groups=groups,
        duplicates=duplicates,
        random_state=random_state,
    )
    table = pd.concat(
        _predict(models, texts, labels, splits, n_jobs), names=["split", "row"]
    )
    if sorted(table.index.get_level_values("row")) != list(range(len(texts))):
        return table
    table = table.droplevel("split").sort_index()
    return table.set_axis(pd.RangeIndex(len(texts)) if index is None else index)


def fold_scores(
    models: Mapping[str, Any],
    texts: Iterable[str],
    labels: Vector,
    cv: Any = 5,
    *,
    metric: Callable[[Vector, Vector], float] = accuracy,
    n_jobs: int | None = None,
    **fold_options: Any,
) -> pd.DataFrame:
    """Each model's `metric` on each split, for `corrected_t_test`; see `cross_predict`."""
    texts = list(each_text(texts))
    splits, y = make_folds(texts, labels, cv, **fold_options), _as_array(labels)
    scores = [
        {name: metric(y[table.index], table[name]) for name in table}
        for table in _predict(models, texts, labels, splits, n_jobs).values()
    ]
    return pd.DataFrame(scores).rename_axis("split")


def pooled_scores(
    labels: Vector, predictions: pd.DataFrame, *, level: float = 0.95
) -> pd.DataFrame:
    """Score each column of `cross_predict` on all its predictions together.

    A row for each model: ``accuracy``, its Wilson ``low`` and ``high`` (approximate
    under cross-validation), ``macro_f1`` and ``micro_f1``. A text that was tested
    several times counts once towards the width of the interval.
    """
    y = _as_array(labels)
    n = len(predictions)
    if predictions.index.names == ["split", "row"]:
        rows = predictions.index.get_level_values("row")
        y, n = y[rows], rows.nunique()
    table = {}
    for name, predicted in predictions.items():
        right = accuracy(y, predicted)
        low, high = wilson_limits(right, n, z_for(level))
        table[name] = {"accuracy": right, "low": max(low, 0), "high": min(high, 1)} | {
            f"{average}_f1": f_score(y, predicted, average=average, zero_division=0)
            for average in ("macro", "micro")
        }
    return pd.DataFrame(table).T.rename_axis("model")


def _as_array(labels: Vector) -> Array:
    return _labels.as_column(labels, "labels").to_numpy()


def _predict(
    models: Mapping[str, Any],
    texts: list[str],
    labels: Vector,
    splits: list[Split],
    n_jobs: int | None,
) -> dict[int, pd.DataFrame]:
    if not isinstance(models, Mapping) or not models:
        raise ValueError("models must map names to models, as in {'Bayes': pipeline}.")
    y = _as_array(labels)
    tables: list[dict[str, Any]] = [{} for _ in splits]
    for root in shared_steps(models):
        X = root.start(texts)
        jobs = (delayed(root.predict)(X, y, split) for split in splits)
        for table, predictions in zip(tables, Parallel(n_jobs)(jobs), strict=True):
            table.update(predictions)
    return {
        at: pd.DataFrame(table, splits[at][1])[list(models)]
        for at, table in enumerate(tables)
    }
