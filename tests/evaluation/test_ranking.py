import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics

from course_lib import evaluation as ev


def test_fawcett_figure_3():
    printed = (
        ".9 .8 .7 .6 .55 .54 .53 .52 .51 .505 .4 .39 .38 .37 .36 .35 .34 .33 .3 .1"
    )
    scores = np.array(printed.split(), float)
    labels = list(map(int, "11011100101010001010"))
    assert ev.roc_auc(labels, scores) == pytest.approx(0.68)
    assert ev.average_precision(labels, scores) == pytest.approx(
        0.7357475806, abs=1e-10
    )
    assert ev.roc_curve(labels, scores).set_index("threshold").loc[0.54].tolist() == [
        0.1,
        0.5,
    ]
    accuracy = {t: ev.accuracy(labels, scores >= t) for t in scores}
    assert max(accuracy.values()) == accuracy[0.54] == 0.7


def test_fawcett_figure_4_ranks_perfectly_but_decides_badly():
    positives = [0.99999, 0.99999, 0.99993, 0.99986, 0.99964, 0.99955]
    scores = np.array([*positives, 0.68139, 0.50961, 0.48880, 0.44951])
    labels = [1] * 6 + [0] * 4
    assert ev.roc_auc(labels, scores) == 1
    assert ev.accuracy(labels, scores >= 0.5) == 0.8


@pytest.mark.parametrize("seed", range(10))
def test_with_ties_auc_is_the_ranking_probability_and_curves_match_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    y, scores = rng.choice(["no", "yes"], 50), rng.integers(6, size=50)
    gaps = scores[y == "yes"][:, None] - scores[y == "no"]
    assert ev.roc_auc(y, scores, positive="yes") == pytest.approx(
        np.mean(np.sign(gaps) + 1) / 2
    )
    fpr, tpr, threshold = metrics.roc_curve(
        y, scores, pos_label="yes", drop_intermediate=False
    )
    assert_allclose(ev.roc_curve(y, scores, positive="yes").T, [threshold, fpr, tpr])
    expected = metrics.average_precision_score(y, scores, pos_label="yes")
    assert ev.average_precision(y, scores, positive="yes") == pytest.approx(expected)


def test_precision_at_k_shares_out_a_tie():
    assert ev.precision_at_k([1, 1, 0, 0], [9, 5, 5, 1], 2) == 0.75


def test_reliability_table():
    table = ev.reliability_table([0, 1, 1, 0], [0.0, 0.9, 1.0, 0.8], bins=4)
    assert list(table.index) == ["0 to 0.25", "0.75 to 1"]
    assert_allclose(table, [[1, 0, 0], [3, 0.9, 2 / 3]])


@pytest.mark.parametrize(
    ("labels", "scores", "message"),
    [
        ([1, 1], [1, 2], "negative documents"),
        ([0, 0], [1, 2], "No document is 1"),
        ([0, 1], [1, np.nan], "position 1"),
        ([0, 1], np.eye(2), "column of the positive class"),
    ],
)
def test_bad_input_is_refused(labels, scores, message):
    with pytest.raises(ValueError, match=message):
        ev.roc_auc(labels, scores)
