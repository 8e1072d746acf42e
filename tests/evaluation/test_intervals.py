import numpy as np
import pytest
from scipy import stats

from course_lib import evaluation as ev


def test_twenty_out_of_twenty_is_not_certainty():
    interval = ev.accuracy_interval(list("ab") * 10, list("ab") * 10)
    assert repr(interval) == "1.000 (95% Wilson interval 0.839 to 1.000)"
    assert interval.high == 1


@pytest.mark.parametrize(
    ("k", "n", "level"), [(0, 5, 0.95), (7, 10, 0.9), (813, 1000, 0.99)]
)
def test_wilson_agrees_with_scipy(k, n, level):
    ours = ev.wilson_interval(k, n, level=level)
    assert (ours.low, ours.high) == pytest.approx(
        stats.binomtest(k, n).proportion_ci(level, "wilson")
    )


def test_a_rate_is_not_taken_for_a_count():
    with pytest.raises(ValueError, match="must be counts"):
        ev.wilson_interval(0.8, 100)


def test_bootstrap_is_seeded_and_close_to_wilson_for_accuracy():
    true, predicted = np.ones(300, int), np.arange(300) % 5 > 0
    ours = ev.bootstrap_interval(ev.accuracy, true, predicted)
    wilson = ev.wilson_interval(240, 300)
    assert (ours.low, ours.high) == pytest.approx((wilson.low, wilson.high), abs=0.01)
    assert ours == ev.bootstrap_interval(ev.accuracy, true, predicted)


def test_a_bootstrap_without_width_or_without_a_class_says_so():
    with pytest.warns(UserWarning, match="no width"):
        ev.bootstrap_interval(ev.accuracy, [0, 1], [0, 1], n_resamples=20)
    with pytest.warns(UserWarning, match="undefined on"):
        ev.bootstrap_interval(ev.roc_auc, [0, 0, 1, 0, 0], range(5), n_resamples=50)
