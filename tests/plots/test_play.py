"""The frames of the figures to play with say what the models do."""

import json

import numpy as np
import pytest
from matplotlib.path import Path
from sklearn.datasets import make_moons
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from bookkit.play_figures import data_elements
from course_lib.models import AdaBoost, DecisionTree, KernelSVM
from course_lib.plots import play

X, y = make_moons(30, noise=0.3, random_state=0)
FRESH = make_moons(100, noise=0.3, random_state=1)
TOY = [
    "warm clever film",
    "warm warm film",
    "clever slow",
    "slow dull film",
    "slow clever dull",
]
TOY_LABELS = ["pos", "pos", "pos", "neg", "neg"]


def mark(scene, label):
    (found,) = (m for m in scene.frame.marks[0] if m.get("label") == label)
    return found


def shaded_as_second_class(scene, points):
    rings = scene.frame.marks[0][1]["paths"]
    return sum(Path(ring).contains_points(points).astype(int) for ring in rings) % 2


def test_the_threshold_gives_the_pencil_example_of_chapter_3():
    truth, scores = [1, 1, 0, 1, 0, 0, 1, 0, 0, 0], np.arange(9, -1, -1) / 10
    frame = play.threshold(truth, scores).at(0.5).frame
    _, matrix, (point,) = frame.marks
    shown = [m["text"] for m in matrix if m["kind"] == "text"]
    assert shown == ["TP", "3", "FN", "1", "FP", "2", "TN", "4"]
    assert point["points"] == [[0.333, 0.75]]
    assert "Precision 0.60, recall 0.75, F1 0.67, accuracy 0.700" in frame.says
    assert "nothing is picked" in play.threshold(truth, scores / 2).at(0.9).frame.says


def test_smoothing_gives_the_pencil_example_of_chapter_5():
    scene = play.smoothing(TOY, TOY_LABELS, ["dull", "warm slow slow"]).at(
        "warm slow slow", 1
    )
    heights = [bar[2][1] for bar in mark(scene, "neg (left)")["paths"]]
    assert heights == pytest.approx(np.array([2, 3, 2, 3, 1]) / 11, abs=1e-3)
    assert "= 0.618, so the verdict is pos" in scene.frame.says


def test_a_weight_multiplies_the_odds_alike_wherever_it_starts():
    scene = play.logistic()
    assert "from 1 to 2.72: times 2.72" in scene.at("+1", 0).frame.says
    assert "0.982 to 0.993" in scene.at("+1", 4).frame.says
    assert "times 0.135" in scene.at("−2", 3).frame.says


def test_the_street_is_that_of_scikit_learn():
    scene = play.svm(X, y, fresh=FRESH, kernels={"rbf": KernelSVM(gamma=1)}).at(
        "rbf", 10
    )
    twin = SVC(C=10, gamma=1).fit(X, y)
    rings = mark(scene, "support vector")["points"]
    assert rings == X[np.sort(twin.support_)].round(3).tolist()
    kerbs = np.vstack(mark(scene, "kerbs")["paths"])
    assert abs(twin.decision_function(kerbs)) == pytest.approx(1, abs=0.03)
    assert (shaded_as_second_class(scene, X) == twin.predict(X)).all()


def test_the_neighbours_are_those_of_scikit_learn():
    scene = play.neighbours(X, y, fresh=FRESH, query=[0.5, 0.2]).at(5)
    twin = KNeighborsClassifier(5).fit(X, y)
    (rows,) = twin.kneighbors([[0.5, 0.2]])[1]
    assert [end for _, end in mark(scene, "its neighbours")["paths"]] == X[rows].round(
        3
    ).tolist()
    assert f"{twin.score(*FRESH):.0%} of fresh ones" in scene.frame.says


@pytest.mark.parametrize(
    ("draw", "model"),
    [(play.tree, DecisionTree(max_depth=3)), (play.boosting, AdaBoost(n_estimators=3))],
)
def test_the_shading_is_what_the_model_predicts(draw, model):
    points = np.random.default_rng(0).uniform(X.min(axis=0), X.max(axis=0), (300, 2))
    shaded = shaded_as_second_class(draw(X, y, fresh=FRESH).at(3), points)
    assert (shaded == model.fit(X, y).predict(points)).all()


def test_the_mistakes_of_one_round_have_half_the_area_in_the_next():
    scene = play.boosting(X, y, fresh=FRESH, rounds=2)
    wrong = mark(scene.at(1), "its mistakes")["points"]
    areas = {
        tuple(point): size**2
        for dots in scene.at(2).frame.marks[0]
        if dots.get("shape") in ("circle", "square")
        for point, size in zip(dots["points"], dots["size"], strict=True)
    }
    share = sum(areas[tuple(point)] for point in wrong) / sum(areas.values())
    assert share == pytest.approx(0.5, abs=0.02)


def test_a_notebook_gets_a_picture_and_a_page_gets_data_that_stays_data():
    typed = play.sentence(
        [*TOY, "< <", "<"], [*TOY_LABELS, "pos", "neg"], examples=["$a$ </script>"]
    )
    output, metadata = typed._repr_mimebundle_()
    assert output["image/png"].startswith("iVBOR")
    cell = {
        "metadata": {"mystnb": {"figure": {"name": "f"}}},
        "outputs": [{"metadata": metadata}],
    }
    (element,) = data_elements({"cells": [cell]}, "page")
    inside = element.partition(">")[2].removesuffix("</script>")
    assert "<" not in inside
    assert json.loads(inside)["start"] == "$a$ </script>"


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: play.logistic().at(0), "one setting for each"),
        (lambda: play.logistic().at("+7", 0), "weight of the word"),
        (lambda: play.logistic().at("+1", np.nan), "finite number"),
        (lambda: play.threshold([0, 1], [-2.0, 3.0]), "from 0 to 1"),
        (lambda: play.tree(X[:, :1], y, fresh=FRESH), "two columns"),
        (lambda: play.smoothing(TOY, list("aabbc"), ["dull"]), "two classes"),
        (lambda: play.sentence(TOY, TOY_LABELS, examples="dull"), "a list"),
    ],
)
def test_a_mistake_is_named(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()
