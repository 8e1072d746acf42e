import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.feature_selection import chi2, mutual_info_classif
from sklearn.utils.estimator_checks import check_estimator

from course_lib import selection


def table(both, term_only, class_only, neither):
    counts = [both, term_only, class_only, neither]
    return np.repeat([1, 1, 0, 0], counts)[:, None], np.repeat([1, 0, 1, 0], counts)


def test_manning_export_and_poultry():
    X, y = table(49, 27_652, 141, 774_106)
    assert selection.mutual_information(X, y)[0] == pytest.approx(
        0.000110535586, rel=1e-8
    )
    assert selection.mutual_information(X, y, base=np.e)[0] == pytest.approx(
        7.661743e-5
    )
    assert_allclose(selection.chi_square(X, y), [[284.2863183]] * 2)
    assert selection.pointwise_mutual_information(X, y)[1, 0] == pytest.approx(
        2.900, abs=5e-4
    )
    assert selection.maximum_pmi(X, y)[0] == pytest.approx(2.900, abs=5e-4)
    assert selection.average_pmi(X, y, weights="prior", base=np.e)[0] == pytest.approx(
        -0.00106, abs=5e-6
    )
    assert selection.gini_index(X, y)[0] == pytest.approx(0.9965, abs=5e-5)
    assert selection.gini_index(X, y, normalized=True)[0] == pytest.approx(
        0.792, abs=5e-4
    )


def test_chi_square_counts_the_documents_without_the_term():
    assert selection.chi_square(*table(3, 1, 1, 3))[0, 0] == pytest.approx(2)
    assert selection.chi_square_p_values(*table(3, 1, 1, 3))[0, 0] == pytest.approx(
        0.1573, abs=5e-5
    )
    assert selection.chi_square(*table(10, 5, 0, 5))[0, 0] == pytest.approx(20 / 3)
    assert selection.chi_square(*table(3, 0, 7, 10))[0, 0] == pytest.approx(60 / 17)


def test_an_absent_term_scores_nothing_and_one_class_is_refused():
    X, y = [[0, 1], [0, 1]], ["a", "b"]
    for score in (
        selection.chi_square,
        selection.mutual_information,
        selection.average_pmi,
        selection.pointwise_mutual_information,
    ):
        assert not score(X, y).any()
        with pytest.raises(ValueError, match="one class"):
            score([[1], [2]], [0, 0])
    assert (selection.chi_square_p_values(X, y) == 1).all()
    assert selection.gini_index(X, y).tolist() == [0.5, 0.5]


def test_agrees_with_scipy_and_scikit_learn_on_real_text(real):
    X = real.X[:, ::25] > 0
    expected = mutual_info_classif(X.astype(int), real.y, discrete_features=True)
    assert_allclose(
        selection.mutual_information(X, real.y, base=np.e), expected, atol=1e-12
    )
    first = real.y == min(real.y)
    for ours, column in zip(
        selection.chi_square(X, real.y)[0], X.toarray().T, strict=True
    ):
        cells = stats.contingency.crosstab(column, first).count
        assert ours == pytest.approx(
            stats.chi2_contingency(cells, correction=False).statistic
        )


def test_the_averages_have_their_signs_and_smoothing_makes_them_finite(questions):
    assert (selection.average_pmi(questions.X, questions.y) >= -1e-12).all()
    by_prior = selection.average_pmi(questions.X, questions.y, weights="prior", alpha=1)
    assert np.isfinite(by_prior).all()
    assert (by_prior <= 0).all()


def test_several_labels_are_scored_class_by_class(reuters):
    X = reuters.X[:, ::200]
    is_acq = np.array(["acq" in topics for topics in reuters.y])
    assert_allclose(
        selection.chi_square(X, reuters.y)[0], selection.chi_square(X, is_acq)[1]
    )
    by_class = selection.mutual_information(X, reuters.y, per_class=True)
    assert_allclose(by_class[0], selection.mutual_information(X, is_acq), atol=1e-15)
    assert_allclose(
        by_class.sum(axis=0), selection.mutual_information(X, reuters.y), atol=1e-12
    )


@pytest.mark.parametrize(
    "score",
    [
        "chi_square",
        "mutual_information",
        "gini",
        "normalized_gini",
        "average_pmi",
        "maximum_pmi",
        chi2,
    ],
)
def test_a_frequent_telling_term_beats_one_seen_once(score):
    y = np.repeat([0, 1], 10)
    X = np.column_stack([np.eye(20)[0], np.ones(20), y + np.eye(20)[0]])
    selector = selection.SelectTerms(score, k=1).fit(X, y)
    assert selector.get_feature_names_out(
        ["once", "everywhere", "telling"]
    ).tolist() == ["telling"]


def test_select_terms_passes_the_estimator_checks():
    check_estimator(selection.SelectTerms(k=2), on_skip=None)
