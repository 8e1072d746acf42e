"""A fitted model's score, taken apart into a constant and one part for each feature.

Models are recognised by their fitted attributes, so scikit-learn's work too.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from course_lib._types import Array, Label, Matrix
from course_lib._wording import suggestion
from course_lib.models.gaussian_bayes import gaussian_log_density


@dataclass(frozen=True)
class Explainable:
    """A classifier, the steps that make its features, and the features' names."""

    classifier: Any
    steps: Pipeline | None
    names: Array

    @classmethod
    def of(cls, model: Any, feature_names: Sequence[str] | None) -> "Explainable":
        check_is_fitted(model)
        steps, classifier = None, model
        if isinstance(model, Pipeline):
            steps, classifier = model[:-1] if len(model) > 1 else None, model[-1]
        if not any(
            hasattr(classifier, a) for a in ("coef_", "feature_log_prob_", "theta_")
        ):
            raise ValueError(
                f"This {type(classifier).__name__} has no weight for each column, so it "
                "cannot be traced. Naive Bayes and linear models of a matrix can."
            )
        width = classifier.n_features_in_
        names: Any = feature_names
        if names is None and steps:
            names = steps.get_feature_names_out()
        if names is None:
            names = getattr(
                classifier, "feature_names_in_", [f"x{j}" for j in range(width)]
            )
        if len(names) != width:
            raise ValueError(
                f"There are {len(names)} feature names for {width} features."
            )
        return cls(classifier, steps, np.asarray(names, dtype=object))

    @property
    def classes(self) -> list[Label]:
        return self.classifier.classes_.tolist()

    def position(self, label: Label) -> int:
        if label not in self.classes:
            raise ValueError(
                f"{label!r} is not a class. {suggestion(label, self.classes)}"
            )
        return self.classes.index(label)

    def row(self, document: Any) -> Array:
        """One document's feature values."""
        if isinstance(document, str):
            if not self.steps:
                raise ValueError(
                    "To explain a text, pass the whole pipeline, with its BagOfWords."
                )
            document = self.steps.transform([document])
        elif isinstance(document, list | tuple) and isinstance(document[0], str):
            raise ValueError("Pass one text, not a list of texts.")
        elif self.steps:
            rows = document if np.ndim(document) == 2 else [document]
            document = self.steps.transform(rows)
        x = document.toarray() if sparse.issparse(document) else np.asarray(document)
        if x.size != len(self.names):
            raise ValueError(
                f"Expected one document with {len(self.names)} features, "
                f"but got an array of shape {x.shape}."
            )
        return x.astype(float).ravel()

    def presence(self, X: Matrix) -> sparse.csr_array:
        """Documents × features: True where the feature occurs."""
        features = self.steps.transform(X) if self.steps else X
        if isinstance(features, pd.DataFrame | list):
            features = np.asarray(features, dtype=float)
        return sparse.csr_array(features) != 0

    def constant(self) -> tuple[str, Array]:
        """The name and value of what each class scores before any feature."""
        model = self.classifier
        if hasattr(model, "coef_"):
            intercept = np.broadcast_to(
                model.intercept_, len(np.atleast_2d(model.coef_))
            )
            return "(intercept)", self._for_every_class(intercept)
        if hasattr(model, "theta_"):
            with np.errstate(divide="ignore"):
                return "(prior)", np.log(model.class_prior_)
        # scikit-learn's ComplementNB computes a prior, and then does not use it.
        unused = hasattr(model, "feature_all_")
        return "(prior)", np.zeros(
            len(self.classes)
        ) if unused else model.class_log_prior_

    def parts(self, x: Array) -> tuple[Array, Array]:
        """`x` as the model reads it, and classes × features: what each adds to the score."""
        model = self.classifier
        if hasattr(model, "theta_"):
            return x, gaussian_log_density(x, model.theta_, model.var_)
        if hasattr(model, "binarize"):
            present = x > (model.binarize or 0)
            parts = np.where(present, model.feature_log_prob_, self._log_absent())
            return present.astype(float), parts
        if getattr(model, "binary", False):
            x = (x > 0).astype(float)
        return x, np.where(x != 0, self.weights(), 0) * x

    def weights(self) -> Array:
        """Classes × features: what one occurrence of a feature adds to the score."""
        model = self.classifier
        if hasattr(model, "coef_"):
            coef = (
                model.coef_.toarray() if sparse.issparse(model.coef_) else model.coef_
            )
            return self._for_every_class(np.atleast_2d(coef))
        if hasattr(model, "theta_"):
            _, once = self.parts(np.ones(len(self.names)))
            _, never = self.parts(np.zeros(len(self.names)))
            return once - never
        if hasattr(model, "binarize"):
            return model.feature_log_prob_ - self._log_absent()
        return model.feature_log_prob_

    def _log_absent(self) -> Array:
        with np.errstate(divide="ignore"):
            return np.log1p(-np.exp(self.classifier.feature_log_prob_))

    def _for_every_class(self, rows: Array) -> Array:
        if len(self.classes) == 2 and len(rows) == 1:
            # A binary linear model scores the second class against a first fixed at 0.
            return np.concatenate([np.zeros_like(rows), rows])
        if len(self.classes) > 2 and hasattr(
            self.classifier, "decision_function_shape"
        ):
            raise ValueError(
                "This model has weights for pairs of classes, not for each."
            )
        return rows
