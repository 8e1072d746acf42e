import inspect

import numpy as np
import pytest
from sklearn.base import BaseEstimator
from sklearn.utils import estimator_checks, get_tags

from course_lib import models

MEMBERS = [("a", models.LogisticRegression()), ("b", models.DecisionTree(max_depth=3))]
SETTINGS = {
    "Voting": {"estimators": MEMBERS},
    "Stacking": {"estimators": MEMBERS},
    "RandomForest": {"n_estimators": 10},
    "GradientBoosting": {"n_estimators": 20},
}
EVERY_MODEL = [
    cls(**SETTINGS.get(name, {}))
    for name, cls in inspect.getmembers(models, inspect.isclass)
    if issubclass(cls, BaseEstimator)
]
ON_MATRICES = [model for model in EVERY_MODEL if get_tags(model).input_tags.two_d_array]


# The checks fit unscaled noise, on which solvers rightly report that they stopped early.
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.filterwarnings("ignore::course_lib.models.TieWarning")
@pytest.mark.filterwarnings("ignore:The least populated class")
@pytest.mark.parametrize("model", ON_MATRICES, ids=lambda model: type(model).__name__)
def test_scikit_learns_estimator_checks(model):
    results = estimator_checks.check_estimator(model, on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 40


# scikit-learn feeds numbers to all its other checks, so a model of raw text gets these.
@pytest.mark.parametrize(
    "check",
    [
        "check_estimator_cloneable",
        "check_estimator_repr",
        "check_estimator_tags_renamed",
        "check_valid_tag_types",
        "check_mixin_order",
        "check_no_attributes_set_in_init",
        "check_parameters_default_constructible",
        "check_get_params_invariance",
        "check_set_params",
        "check_do_not_raise_errors_in_init_or_set_params",
        "check_estimators_unfitted",
    ],
)
def test_the_checks_that_apply_to_a_model_of_raw_text(check):
    getattr(estimator_checks, check)("NgramClassifier", models.NgramClassifier())


@pytest.mark.parametrize("model", ON_MATRICES, ids=lambda model: type(model).__name__)
def test_raw_texts_and_missing_labels_get_clear_errors(model):
    with pytest.raises(ValueError, match="make_pipeline"):
        model.fit(["good", "bad"] * 10, ["pos", "neg"] * 10)
    with pytest.raises(ValueError, match="position 1"):
        model.fit(np.eye(3), ["pos", None, "neg"])
