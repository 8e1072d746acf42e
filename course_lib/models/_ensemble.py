"""What the models that are made of other models share."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.utils.validation import check_is_fitted

from course_lib._types import Array, Matrix, Vector
from course_lib.models._base import (
    MatrixClassifier,
    distinct,
    one_hot,
    texts_and_labels,
)
from course_lib.models._rows import as_rows
from course_lib.models.tree import DecisionTree
from course_lib.text._validation import each_text, is_texts


class Ensemble(MatrixClassifier):
    """Takes a matrix, or raw texts if its members are pipelines that start from text."""

    def _training_data(
        self, X: Matrix, y: Vector, reset: bool = True
    ) -> tuple[Matrix, Array]:
        if is_texts(X):
            texts, y = texts_and_labels(X, y)
            return np.array(texts, dtype=object), y
        return super()._training_data(X, y, reset)

    def _new_data(self, X: Matrix) -> Matrix:
        check_is_fitted(self)
        if is_texts(X):
            return np.array(list(each_text(X)), dtype=object)
        return super()._new_data(X)


class NamedEnsemble(Ensemble):
    """Has ``estimators``, a list of (name, model), whose settings go by name__setting."""

    estimators: Sequence[tuple[str, Any]]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        parameters = super().get_params(deep)
        if deep and _is_named_list(self.estimators):
            for name, member in self.estimators:
                parameters[name] = member
                parameters |= {
                    f"{name}__{k}": v for k, v in member.get_params().items()
                }
        return parameters

    def set_params(self, **parameters: Any) -> Self:
        self.estimators = parameters.pop("estimators", self.estimators)
        if _is_named_list(self.estimators) and set(parameters) & set(
            dict(self.estimators)
        ):
            self.estimators = [(n, parameters.pop(n, m)) for n, m in self.estimators]
        return super().set_params(**parameters)

    def _members(self) -> list[Any]:
        named = _is_named_list(self.estimators)
        if not named or not 0 < len(self.estimators) == len(dict(self.estimators)):
            raise ValueError(
                "estimators must be a list of (name, model) pairs, with different names."
            )
        return [clone(member) for _, member in self.estimators]


def _is_named_list(estimators: Any) -> bool:
    return isinstance(estimators, list | tuple) and all(
        isinstance(pair, list | tuple) and len(pair) == 2 and hasattr(pair[1], "fit")
        for pair in estimators
    )


def seeded_clone(model: Any, random: np.random.RandomState) -> Any:
    """An unfitted copy with seeds of its own, so that the members differ."""
    model = clone(model)
    names = sorted(name for name in model.get_params() if name.endswith("random_state"))
    return model.set_params(**{name: random.randint(2**31 - 1) for name in names})


def fit_member(model: Any, X: Matrix, y: Array) -> Any:
    """Fit `model`; a sample with only one class gives a model that always says it."""
    return (model if len(distinct(y)) > 1 else DummyClassifier()).fit(X, y)


def is_tree_on_matrix(model: Any, X: Matrix) -> bool:
    """Whether copies of `model` can share one sorting of the cells of `X`."""
    return type(model) is DecisionTree and X.ndim == 2


def answers_of(member: Any, X: Matrix) -> Array:
    """A member's predictions. Our trees need not check again what the ensemble has."""
    if type(member) is DecisionTree:
        return member._answers(member.tree_.leaves_of(as_rows(X)))
    return member.predict(X)


def votes_of(member: Any, X: Matrix, classes: Array, soft: bool) -> Array:
    """Documents × `classes`: a member's probabilities, or 1 for its answer."""
    if not soft:
        return one_hot(np.asarray(answers_of(member, X)), classes)
    if type(member) is DecisionTree:
        probabilities = member._shares(member.tree_.leaves_of(as_rows(X)))
    else:
        probabilities = member.predict_proba(X)
    if len(member.classes_) == len(classes):
        return probabilities
    # A member that was trained on a sample may not have met every class.
    table = np.zeros((len(probabilities), len(classes)))
    table[:, np.searchsorted(classes, member.classes_)] = probabilities
    return table
