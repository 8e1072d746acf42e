"""Pipelines that begin alike, arranged so that their common steps run only once."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, clone
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.utils import get_tags

from course_lib._types import Array, Matrix
from course_lib.evaluation.folds import Split
from course_lib.text import BagOfWords, TfIdf

# The settings of a BagOfWords that can be applied after counting.
EVERYTHING = {"min_df": 1, "max_df": 1.0, "max_features": None, "binary": False}


@dataclass
class Step:
    """A transformer, the shared steps that follow it, and the models that end here."""

    transformer: Any
    following: list["Step"] = field(default_factory=list)
    models: dict[str, Any] = field(default_factory=dict)

    def then(self, transformer: Any) -> "Step":
        """The following step with these settings, added if there is none yet."""
        settings = transformer.get_params()
        for step in self.following:
            others = step.transformer.get_params()
            if others.keys() == settings.keys() and all(
                _same(value, others[name]) for name, value in settings.items()
            ):
                return step
        self.following.append(Step(transformer))
        return self.following[-1]

    def start(self, texts: list[str]) -> Matrix:
        """What all folds share. Counting a text does not depend on the other texts."""
        if self.transformer is None:
            return np.array(texts, dtype=object)
        return clone(self.transformer).fit_transform(texts)

    def predict(self, X: Matrix, y: Array, split: Split) -> dict[str, Array]:
        """Every model's predictions for one split of what `start` gave."""
        return dict(self._predictions(X[split[0]], X[split[1]], y[split[0]]))

    def _predictions(
        self, train: Matrix, test: Matrix, y: Array
    ) -> Iterator[tuple[str, Array]]:
        for name, model in self.models.items():
            try:
                yield name, clone(model).fit(train, y).predict(test)
            except ValueError as error:
                error.add_note(f"While cross-validating the model {name!r}.")
                raise
        for step in self.following:
            yield from step._predictions(*step._transform(train, test), y)

    def _transform(self, train: Matrix, test: Matrix) -> tuple[Matrix, Matrix]:
        if type(self.transformer) is TfIdf:
            fitted = clone(self.transformer)
            return fitted.fit_transform(train), fitted.transform(test)
        if self.transformer.binary:
            train, test = _ones(train), _ones(test)
        # The vocabulary that fitting on the training texts alone would give.
        kept = self.transformer.columns_to_keep(train)
        return _columns(train, kept), _columns(test, kept)


def shared_steps(models: Mapping[str, Any]) -> list[Step]:
    """A tree of steps for each way of counting, and one for models that read text."""
    readers, counters = Step(None), Step(None)
    for name, model in models.items():
        if not _reads_text(model):
            model = make_pipeline(BagOfWords(), model)
        if not (isinstance(model, Pipeline) and type(model[0]) is BagOfWords):
            readers.models[name] = model
            continue
        words, rest = model[0], model[1:]
        words.build_analyzer()  # refuses bad settings before they are overridden
        step = counters.then(type(words)(**words.get_params(False) | EVERYTHING)).then(
            words
        )
        if len(rest) > 1 and type(rest[0]) is TfIdf:
            step, rest = step.then(rest[0]), rest[1:]
        step.models[name] = rest[0] if len(rest) == 1 else rest
    return [readers] * bool(readers.models) + counters.following


def _same(first: Any, second: Any) -> bool:
    # max_df=1 is one document, and max_df=1.0 is all of them.
    plain = isinstance(first, str | int | float | tuple | list | set | frozenset)
    return first is second or (
        plain and type(first) is type(second) and first == second
    )


def _reads_text(model: Any) -> bool:
    """Whether the model, or anything inside it, may take raw text."""
    parts = [model, *model.get_params().values()]
    return any(
        isinstance(part, Pipeline) or get_tags(part).input_tags.string
        for part in parts
        if isinstance(part, BaseEstimator)
    )


def _ones(X: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array((np.ones_like(X.data), X.indices, X.indptr), X.shape)


def _columns(X: sparse.csr_array, kept: Array) -> sparse.csr_array:
    """``X[:, kept]``, by renumbering alone where only empty columns are dropped."""
    place = np.full(X.shape[1], -1, X.indices.dtype)
    place[kept] = np.arange(len(kept))
    columns = place.take(X.indices)
    if (columns < 0).any():
        return X[:, kept]
    return sparse.csr_array(
        (X.data.copy(), columns, X.indptr.copy()), (X.shape[0], len(kept))
    )
