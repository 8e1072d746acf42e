"""Cross-validation from raw text (chapter 15)."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.base import BaseEstimator, clone
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.utils import get_tags

from course_lib import _labels
from course_lib._normal import z_for
from course_lib._types import Array, Matrix, Vector
from course_lib.evaluation.folds import Split, make_folds
from course_lib.evaluation.intervals import wilson_limits
from course_lib.evaluation.scores import accuracy, f_score
from course_lib.text import BagOfWords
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
    y, families = _as_array(labels), _by_vectorizer(models)
    tables: list[dict[str, Any]] = [{} for _ in splits]
    for words, members in families:
        # Counting a text does not depend on the other texts, so it is done once.
        X = (
            np.array(texts, dtype=object)
            if words is None
            else _count_everything(words, texts)
        )
        jobs = (delayed(_one_split)(words, members, X, y, split) for split in splits)
        for table, predictions in zip(tables, Parallel(n_jobs)(jobs), strict=True):
            table.update(predictions)
    return {
        at: pd.DataFrame(table, splits[at][1])[list(models)]
        for at, table in enumerate(tables)
    }


def _by_vectorizer(models: Mapping[str, Any]) -> list[tuple[Any, dict[str, Any]]]:
    """Models that start with the same BagOfWords, together and without that step."""
    families: list[tuple[Any, dict[str, Any]]] = [(None, {})]
    for name, model in models.items():
        if not _reads_text(model):
            model = make_pipeline(BagOfWords(), model)
        if not (isinstance(model, Pipeline) and type(model[0]) is BagOfWords):
            families[0][1][name] = model
            continue
        settings = model[0].get_params()
        same = (m for words, m in families[1:] if words.get_params() == settings)
        if (members := next(same, None)) is None:
            families.append((model[0], members := {}))
        members[name] = model[1:]
    return [family for family in families if family[1]]


def _reads_text(model: Any) -> bool:
    """Whether the model, or anything inside it, may take raw text."""
    parts = [model, *model.get_params().values()]
    return any(
        isinstance(part, Pipeline) or get_tags(part).input_tags.string
        for part in parts
        if isinstance(part, BaseEstimator)
    )


def _count_everything(words: BagOfWords, texts: list[str]) -> Matrix:
    words.build_analyzer()  # refuses bad settings before they are overridden
    return (
        clone(words)
        .set_params(min_df=1, max_df=1.0, max_features=None)
        .fit_transform(texts)
    )


def _one_split(
    words: BagOfWords | None, members: dict[str, Any], X: Matrix, y: Array, split: Split
) -> dict[str, Array]:
    train, test = (X[rows] for rows in split)
    if words is not None:
        # The vocabulary that fitting on the training texts alone would give.
        kept = words.columns_to_keep(train)
        train, test = train[:, kept], test[:, kept]
    predictions = {}
    for name, model in members.items():
        try:
            predictions[name] = clone(model).fit(train, y[split[0]]).predict(test)
        except ValueError as error:
            error.add_note(f"While cross-validating the model {name!r}.")
            raise
    return predictions
