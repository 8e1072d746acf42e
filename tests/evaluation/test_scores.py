import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics

from course_lib import evaluation as ev


def test_manning_table_13_8():
    def column(name, tp, fp, fn, tn):
        pairs = [((name,), (name,))] * tp + [((), (name,))] * fp
        return pairs + [((name,), ())] * fn + [((), ())] * tn

    both = zip(column("a", 10, 10, 10, 970), column("b", 90, 10, 10, 890), strict=True)
    true, predicted = zip(*[(a[0] + b[0], a[1] + b[1]) for a, b in both], strict=True)
    assert ev.outcome_counts(true, predicted).sum().tolist() == [100, 20, 20, 1860]
    assert ev.precision(true, predicted, average="macro") == pytest.approx(0.7)
    assert ev.precision(true, predicted, average="micro") == pytest.approx(5 / 6)


def test_jurafsky_and_martin_three_classes():
    order = ["urgent", "normal", "spam"]
    by_prediction = np.array([[8, 10, 1], [5, 60, 50], [3, 30, 200]])
    predicted = np.repeat(np.repeat(order, 3), by_prediction.ravel())
    true = np.repeat(np.tile(order, 3), by_prediction.ravel())
    assert (
        (ev.confusion_matrix(true, predicted, labels=order) == by_prediction.T)
        .all()
        .all()
    )
    assert ev.outcome_counts(true, predicted).sum().tolist() == [268, 99, 99, 635]
    report = ev.class_report(true, predicted, labels=order)
    assert_allclose(
        report.precision, [8 / 19, 60 / 115, 200 / 233, 0.6003869536, 268 / 367]
    )
    assert_allclose(
        report.recall, [8 / 16, 60 / 100, 200 / 251, 0.6322709163, 268 / 367]
    )
    assert report.f1["macro average"] == pytest.approx(0.6139095577, abs=1e-10)


def test_rows_and_names_cannot_be_misread():
    true, predicted, names = [1, 1, 1, 0, 0], [1, 0, 0, 0, 0], {1: "spam", 0: "ham"}
    matrix = ev.confusion_matrix(true, predicted, names=names)
    assert (matrix.index.name, matrix.columns.name) == ("true", "predicted")
    assert matrix.loc["spam", "ham"] == 2
    spam = ev.class_report(true, predicted, names=names).loc["spam"]
    assert (spam.precision, spam.recall) == (1, 1 / 3)
    with pytest.raises(ValueError, match="must map"):
        ev.class_report(true, predicted, names=["spam", "ham"])


@pytest.mark.parametrize("average", ["macro", "micro", "weighted"])
@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_scikit_learn(average, seed):
    rng = np.random.default_rng(seed)
    single = rng.choice(list("abcd"), (2, 40), p=[0.6, 0.3, 0.05, 0.05])
    multi = rng.random((2, 40, 4)) < 0.3
    as_tuples = [[tuple(np.flatnonzero(row)) for row in table] for table in multi]
    options = {"average": average, "zero_division": [0, 1, np.nan][seed % 3]}
    for ours, theirs in [(single, single), (as_tuples, multi)]:
        assert_allclose(
            [
                ev.precision(*ours, **options),
                ev.recall(*ours, **options),
                ev.f_score(*ours, beta=2, **options),
            ],
            metrics.precision_recall_fscore_support(*theirs, beta=2, **options)[:3],
        )
        assert ev.accuracy(*ours) == metrics.accuracy_score(*theirs)


def test_a_class_that_is_never_predicted_is_named():
    with pytest.warns(ev.UndefinedScoreWarning, match=r"for b \(never predicted\)"):
        assert ev.precision(list("ab"), list("aa"), positive="b") == 0
    assert ev.f_score(list("ab"), list("aa"), average="macro") == pytest.approx(1 / 3)


def test_series_are_matched_by_position_and_truth_values_need_no_positive():
    true = pd.Series([True, False, True], index=[2, 1, 0])
    assert ev.recall(true, pd.Series([1, 0, 0])) == 0.5


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ev.accuracy([1, 2], [1]), "2 values but y_pred has 1"),
        (lambda: ev.accuracy([], []), "empty"),
        (lambda: ev.accuracy(["a", None], ["a", "b"]), "position 1"),
        (lambda: ev.accuracy([0, 1], ["0", "1"]), "mix text and numbers"),
        (lambda: ev.accuracy([("a",)], ["a"]), "bare label"),
        (lambda: ev.accuracy([0, 1], [0.2, 0.9]), "scores, not labels"),
        (lambda: ev.recall(["a", "b"], ["a", "b"]), "positive="),
        (
            lambda: ev.recall(["ham", "spam"], ["ham", "ham"], positive="Spam"),
            "Did you mean",
        ),
        (
            lambda: ev.confusion_matrix(["a", "b"], ["a", "a"], labels=["a"]),
            "leaves out 'b'",
        ),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
