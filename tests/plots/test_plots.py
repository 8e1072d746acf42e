import pandas as pd
import pytest
from matplotlib.figure import Figure

from course_lib import evaluation, plots
from course_lib.models import DecisionTree, KernelSVM


@pytest.fixture
def ax():
    return Figure().subplots()


def test_curves_differ_in_more_than_colour(ax):
    table = pd.DataFrame({"a": [1, 2], "b": [3, 4]}, index=[10, 100])
    assert plots.curves(table, xlabel="size", ylabel="score", logx=True, ax=ax) is ax
    first, second = ax.lines
    assert second.get_xydata().tolist() == [[10, 3], [100, 4]]
    assert first.get_linestyle() != second.get_linestyle()
    assert first.get_marker() != second.get_marker()


def test_a_word_with_dollar_signs_is_drawn_as_text(ax):
    plots.bars(pd.Series({"$ ^ $": -1.0, "good": 2.0}), xlabel="evidence", ax=ax)
    ax.figure.draw_without_rendering()
    assert [bar.get_width() for bar in ax.patches] == [-1, 2]
    assert ax.yaxis_inverted()


def test_the_confusion_figure_has_the_truth_in_rows(ax):
    plots.confusion(evaluation.confusion_matrix(list("aab"), list("bbb")), ax=ax)
    assert {t.get_position(): t.get_text() for t in ax.texts} == {
        (1, 0): "2",
        (1, 1): "1",
    }
    assert ax.get_ylabel() == "true class"


def test_guessing_is_drawn_at_the_share_of_positives(ax):
    curve = evaluation.precision_recall_curve([1, 0, 0, 0], [4, 3, 2, 1])
    plots.precision_recall({"model": curve}, ax=ax)
    assert list(ax.lines[-1].get_ydata()) == [0.25, 0.25]


def test_a_tree_is_drawn_with_its_words_and_counts(ax):
    model = DecisionTree().fit([[1, 0], [1, 0], [0, 0]], ["crude", "crude", "earn"])
    plots.tree(model, ["oil", "net"], ax=ax)
    shown = {text.get_text(): text for text in ax.texts}
    assert set(shown) == {"“oil”?", "yes", "no", "crude\n2 of 2", "earn\n1 of 1"}
    assert shown["yes"].xy[1] == shown["crude\n2 of 2"].get_position()[1]


def test_support_vectors_are_ringed(ax):
    X, y = [[1, 1], [2, 0], [2, 3]], [0, 0, 1]
    plots.plane(X, y, KernelSVM(100, kernel="linear").fit(X, y), margins=True, ax=ax)
    assert ax.lines[-1].get_xydata().tolist() == [[1, 1], [2, 3]]
