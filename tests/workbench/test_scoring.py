import numpy as np
import pytest
from scipy.special import softmax

from course_lib import evaluation
from course_lib.workbench import blending
from course_lib.workbench.answers import decide
from course_lib.workbench.calibration import calibrate
from course_lib.workbench.scoring import Judge

ONE_OF_3 = np.eye(3, dtype=bool)


def answers(rng, truth, right):
    return np.where(rng.random(len(truth)) < right, truth, (truth + 1) % 3)


@pytest.mark.parametrize("seed", range(3))
def test_on_accuracy_the_permutation_test_is_mcnemars(seed):
    rng = np.random.default_rng(seed)
    truth = rng.integers(3, size=200)
    a, b = answers(rng, truth, 0.8), answers(rng, truth, 0.74)
    judge = Judge(ONE_OF_3[truth], np.arange(200), np.arange(200), seed)
    ours = judge.compare(ONE_OF_3[a], ONE_OF_3[b], "accuracy", ("A", "B"))
    exact = evaluation.mcnemar_test(truth, a, b)
    assert ours.difference == pytest.approx(exact.difference)
    assert ours.p == pytest.approx(exact.p, abs=0.05)


def test_copies_do_not_narrow_an_interval():
    rng = np.random.default_rng(0)
    truth = rng.integers(3, size=100)
    given, units = answers(rng, truth, 0.7), np.repeat(np.arange(100), 9)
    judge = Judge(ONE_OF_3[truth[units]], units, units, 0)
    (found,) = judge.intervals([ONE_OF_3[given[units]]], "accuracy")
    wilson = evaluation.accuracy_interval(truth, given)
    assert (found.low, found.high) == pytest.approx((wilson.low, wilson.high), abs=0.02)


def true_model(rng, n):
    scores = 2 * rng.normal(size=(n, 3))
    return scores, ONE_OF_3[(scores + rng.gumbel(size=(n, 3))).argmax(axis=1)]


def test_stacking_finds_the_true_weights_and_drops_noise():
    rng = np.random.default_rng(0)
    scores, Y = true_model(rng, 4000)
    part = rng.normal(size=scores.shape)
    members = np.stack([10 * part, scores - part, rng.normal(size=scores.shape)], -1)
    blend = blending.stack(
        members.astype(np.float32), np.zeros(Y.shape), Y, False, False
    )
    assert blend.weights == pytest.approx([0.1, 1, 0], rel=0.1)


def test_calibration_undoes_overconfidence():
    rng = np.random.default_rng(0)
    scores, Y = true_model(rng, 4000)
    picked = decide(scores, False, True)
    calibration = calibrate(50 * scores, np.zeros(Y.shape), picked, Y, False)
    stated = calibration.confidence(50 * scores, picked, False)
    assert abs(stated - softmax(scores, axis=1).max(axis=1)).max() < 0.05


def test_four_texts_are_little_evidence_however_often_they_are_repeated():
    copies = np.repeat(np.arange(4), 25)
    Y = ONE_OF_3[copies % 3]
    (found,) = Judge(Y, copies, copies, 0).intervals([Y], "accuracy")
    assert found.low == pytest.approx(evaluation.wilson_interval(4, 4).low)
