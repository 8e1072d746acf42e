import numpy as np
import pytest
from scipy import stats

from course_lib import evaluation as ev


def outcomes(only_a, only_b, both=80):
    counts = [only_a, only_b, both]
    return (
        np.ones(sum(counts), int),
        np.repeat([1, 0, 1], counts),
        np.repeat([0, 1, 1], counts),
    )


@pytest.mark.parametrize(
    ("only_a", "only_b", "verdict"),
    [(15, 3, "A is better"), (3, 15, "B is better"), (7, 3, "cannot tell")],
)
def test_mcnemar_is_the_exact_binomial_test_and_the_bootstrap_agrees(
    only_a, only_b, verdict
):
    result = ev.mcnemar_test(*outcomes(only_a, only_b))
    assert result.p == pytest.approx(stats.binomtest(only_a, only_a + only_b).pvalue)
    bootstrap = ev.paired_bootstrap(*outcomes(only_a, only_b))
    assert result.verdict == bootstrap.verdict == verdict
    assert (result.low, result.high) == pytest.approx(
        (bootstrap.low, bootstrap.high), abs=0.02
    )


def test_identical_models_cannot_be_told_apart_and_claim_no_certainty():
    for result in [
        ev.mcnemar_test(*outcomes(0, 0)),
        ev.paired_bootstrap(*outcomes(0, 0)),
        ev.corrected_t_test([0.8, 0.9], [0.8, 0.9], test_share=0.5),
    ]:
        assert (result.verdict, result.p) == ("cannot tell", 1)
        assert result.low < 0 < result.high


def test_the_corrected_t_is_the_plain_one_shrunk_by_the_overlap():
    a, b = np.random.default_rng(0).normal([[0.85], [0.8]], 0.02, (2, 30))
    t = stats.ttest_rel(a, b).statistic / np.sqrt(1 + 30 / 9)
    result = ev.corrected_t_test(a, b, test_share=0.1, names=("SVM", "Bayes"))
    assert result.p == pytest.approx(2 * stats.t.sf(t, 29))
    assert repr(result).startswith("SVM is better (corrected t")


def test_the_bootstraps_shortcut_for_accuracy_changes_nothing():
    general = ev.paired_bootstrap(
        *outcomes(9, 4), metric=ev.f_score, average="micro", n_resamples=100
    )
    short = ev.paired_bootstrap(*outcomes(9, 4), n_resamples=100)
    assert (general.low, general.high) == pytest.approx((short.low, short.high))


def test_false_alarms_stay_near_five_per_cent_where_the_plain_t_tests_do_not():
    rng, alarms = np.random.default_rng(0), []
    for _ in range(200):
        right = rng.random((2, 200)) < 0.7
        splits = np.array([rng.permutation(200) for _ in range(10)]).reshape(100, 20)
        scores, truth = right[:, splits].mean(axis=2), np.ones(200, bool)
        tests = [
            ev.mcnemar_test(truth, *right),
            ev.paired_bootstrap(truth, *right, n_resamples=200),
            ev.corrected_t_test(*scores, test_share=0.1),
        ]
        alarms.append(
            [
                *(t.winner is not None for t in tests),
                stats.ttest_rel(*scores).pvalue < 0.05,
            ]
        )
    *paired, plain = np.mean(alarms, axis=0)
    assert max(paired) < 0.05 + 3 * np.sqrt(0.05 * 0.95 / 200)
    assert plain > 0.4
