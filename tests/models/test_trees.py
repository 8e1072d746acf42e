import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from course_lib.models import DecisionTree, RandomForest
from course_lib.models.impurity import (
    entropy,
    gain_ratio,
    gini_impurity,
    information_gain,
)

# Quinlan's fourteen days, a letter for each value.
WEATHER = pd.DataFrame(
    {
        "outlook": list("ssorrrossrsoor"),
        "temperature": list("hhhmcccmcmmmhm"),
        "humidity": list("hhhhnnnhnnnhnh"),
        "windy": list("ftfffttfffttft"),
        "play": list("NNPPPNPNPPPPPN"),
    }
)


def gains(days):
    return {
        c: information_gain(pd.crosstab(days[c], days.play)) for c in days.columns[:4]
    }


def test_quinlan_weather():
    assert entropy(np.array([9.0, 5.0])) == pytest.approx(0.9402859587, abs=1e-10)
    assert gini_impurity(np.array([9.0, 5.0])) == pytest.approx(90 / 196)
    assert_allclose(
        list(gains(WEATHER).values()),
        [0.2467498198, 0.0292225657, 0.1518355014, 0.0481270304],
        atol=1e-10,
    )
    assert gain_ratio(pd.crosstab(WEATHER.outlook, WEATHER.play)) == pytest.approx(
        0.1564275624, abs=1e-10
    )
    for outlook, best in [("s", "humidity"), ("r", "windy")]:
        assert pd.Series(gains(WEATHER[WEATHER.outlook == outlook])).idxmax() == best
    X = pd.get_dummies(WEATHER.drop(columns="play"))
    tree = DecisionTree(criterion="entropy").fit(X, WEATHER.play)
    assert X.columns[tree.tree_.feature[0]] == "outlook_o"
    assert tree.score(X, WEATHER.play) == 1


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize(
    "limits",
    [
        {"max_depth": 4},
        {"min_impurity_decrease": 0.005},
        {"min_samples_leaf": 40},
        {"min_samples_split": 400, "max_depth": 6, "class_weight": "balanced"},
    ],
)
def test_grows_scikit_learns_tree_on_real_text(criterion, limits, weighted):
    # Weights break ties. With fractions, rounding makes scikit-learn split pure nodes.
    weight = np.random.default_rng(0).integers(500, 2000, len(weighted.y))
    ours, theirs = (
        cls(criterion=criterion, **limits).fit(weighted.X, weighted.y, weight)
        for cls in (DecisionTree, DecisionTreeClassifier)
    )
    assert ours.n_leaves_ == theirs.get_n_leaves()
    assert_allclose(
        ours.predict_proba(weighted.X), theirs.predict_proba(weighted.X), atol=1e-9
    )


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("zeros", [0, 0.6])
def test_negative_values_and_zeros_split_as_in_scikit_learn(seed, zeros):
    rng = np.random.default_rng(seed)
    X = rng.integers(-20, 20, (300, 5)) / 4 * (rng.random((300, 5)) >= zeros)
    y, weight = rng.integers(3, size=300), rng.random(300)
    ours = DecisionTree(min_samples_leaf=15).fit(sparse.csr_array(X), y, weight)
    theirs = DecisionTreeClassifier(min_samples_leaf=15, random_state=0).fit(
        X, y, weight
    )
    assert_allclose(
        ours.predict_proba(X + 0.1), theirs.predict_proba(X + 0.1), atol=1e-9
    )
    assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=1e-9)


def test_a_split_that_gains_nothing_at_first_is_still_tried():
    square, xor = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert DecisionTree().fit(square, xor).score(square, xor) == 1
    assert DecisionTree().fit(np.zeros((4, 2)), xor).n_leaves_ == 1


def test_forest_is_as_accurate_as_scikit_learns_in_and_out_of_bag(weighted):
    ours = RandomForest().fit(weighted.X, weighted.y)
    theirs = RandomForestClassifier(oob_score=True, random_state=0).fit(
        weighted.X, weighted.y
    )
    for a, b, n in [
        (
            *(m.score(weighted.X_test, weighted.y_test) for m in (ours, theirs)),
            len(weighted.y_test),
        ),
        (1 - ours.oob_error_, theirs.oob_score_, len(weighted.y)),
    ]:
        assert a == pytest.approx(b, abs=2 * np.sqrt(b * (1 - b) / n))


def test_out_of_bag_error_is_chance_on_noise_for_any_number_of_workers():
    rng = np.random.default_rng(0)
    X, y = rng.random((400, 5)), rng.integers(2, size=400)
    one, two = (RandomForest(40, n_jobs=n).fit(X, y) for n in (1, 2))
    assert one.score(X, y) > 0.99
    assert one.oob_error_ == pytest.approx(0.5, abs=0.07)
    assert (one.predict_proba(X) == two.predict_proba(X)).all()
