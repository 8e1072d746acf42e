import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, stats

from course_lib import datasets
from course_lib.odds import DesignWarning, SeparationWarning, fit_logit


def two_by_two(*counts):
    cells = pd.DataFrame(
        {"type": ["caus", "caus", "temp", "temp"], "order": ["mc-sc", "sc-mc"] * 2}
    )
    return cells.loc[cells.index.repeat(counts)].reset_index(drop=True)


@pytest.mark.parametrize("expand", [True, False])
def test_gries_one_predictor(expand):
    data = datasets.clause_order_counts(expand=expand)
    fit = fit_logit("ORDER ~ SUBORDTYPE", data, weights=None if expand else "count")
    table = fit.coefficients
    assert list(table.index) == ["(Intercept)", "SUBORDTYPEtemp"]
    assert list(table.columns) == ["estimate", "std_error", "z", "p"]
    assert_allclose(table.estimate, [-2.5068855565, 2.7234138687], atol=1e-9)
    assert_allclose(table.std_error, [0.2685171303, 0.3032161239], atol=1e-9)
    assert_allclose(
        [fit.null_deviance, fit.deviance, fit.aic],
        [503.7990176, 386.8243357, 390.8243357],
        atol=1e-7,
        rtol=0,
    )
    assert_allclose(
        [fit.nagelkerke_r2, fit.concordance], [0.3530766, 0.7759517], atol=1e-7
    )
    assert fit.likelihood_ratio_tests().chi_square.iloc[0] == pytest.approx(
        116.97468, abs=1e-5
    )
    ratios = fit.odds_ratios().loc["SUBORDTYPEtemp"]
    assert ratios.odds_ratio == pytest.approx(15.2322344, abs=1e-7)
    assert_allclose(ratios[1:], [8.41, 27.60, 8.645, 28.576], atol=5e-3)
    summary = " ".join(str(fit).split())
    for piece in [
        "log odds of ORDER = sc-mc, as against mc-sc. Reference level: SUBORDTYPE = caus.",
        "-1.2706 -0.3959 -0.3959 1.0870 2.2739",
        "SUBORDTYPEtemp 2.7234 0.3032 8.982 <2e-16 ***",
        "503.80 on 402",
        "386.82 on 401",
        "AIC: 390.82",
        "15.23",
    ]:
        assert piece in summary


def test_gries_table_accuracy_and_pearson_statistic():
    data = datasets.clause_order_counts(expand=True)
    actual, fitted = data.ORDER == "sc-mc", fit_logit("ORDER ~ SUBORDTYPE", data).fitted
    assert ((fitted > 0.5) == actual).sum() == 297
    # For a 2×2 table, Pearson's χ² is n times the squared correlation.
    assert 403 * fitted.corr(actual) ** 2 == pytest.approx(106.43651, abs=1e-5)


def test_gries_interaction(corpus):
    data = corpus("clause_orders")
    fit = fit_logit("ORDER ~ CONJ * LENGTH_DIFF", data)
    expected = {
        "(Intercept)": (0.46336558, 0.22542627),
        "CONJbevor/before": (-0.81962869, 0.39463387),
        "CONJnachdem/after": (-0.06495111, 0.34114781),
        "CONJweil/because": (-2.96834915, 0.35206816),
        "LENGTH_DIFF": (0.11171069, 0.03827312),
        "CONJbevor/before:LENGTH_DIFF": (-0.14789628, 0.06383834),
        "CONJnachdem/after:LENGTH_DIFF": (-0.06980304, 0.05221655),
        "CONJweil/because:LENGTH_DIFF": (-0.10947572, 0.05520602),
    }
    assert list(fit.coefficients.index) == list(expected)
    estimates, errors = zip(*expected.values(), strict=True)
    assert_allclose(fit.coefficients.estimate, estimates, atol=1e-8)
    # By default R takes its errors from the iteration before the last. The live test
    # lets it converge fully.
    assert_allclose(fit.coefficients.std_error, errors, atol=1e-6)
    assert_allclose(
        [fit.deviance, fit.aic], [368.5877272, 384.5877272], atol=1e-7, rtol=0
    )
    assert_allclose(
        [fit.nagelkerke_r2, fit.concordance], [0.3994618, 0.8322443], atol=1e-7
    )
    assert_allclose(
        fit.likelihood_ratio_tests().loc["(all terms)"][:2], [135.2112905, 7]
    )
    assert ((fit.fitted > 0.5) == (data.ORDER == "sc-mc")).sum() == 311


def test_a_small_table_has_rs_signs_and_intervals():
    fit = fit_logit("order ~ type", two_by_two(8, 2, 3, 7))
    slope = fit.coefficients.loc["typetemp"]
    assert_allclose(
        slope[["estimate", "std_error", "p"]], [2.233592, 1.049376, 0.033296], atol=1e-6
    )
    assert_allclose(
        fit.odds_ratios().loc["typetemp"],
        [9.333, 1.193, 72.99, 1.372, 94.20],
        rtol=5e-4,
    )


def test_reference_levels_can_be_chosen_for_predictor_and_outcome():
    data = two_by_two(8, 2, 3, 7)
    fit = fit_logit("order ~ type", data, reference={"type": "temp"})
    assert fit.coefficients.estimate["typecaus"] == pytest.approx(-np.log(28 / 3))
    fit = fit_logit(
        "order ~ factor(type)", data, reference={"order": "sc-mc", "type": "temp"}
    )
    assert fit.modelled_level == "mc-sc"
    assert fit.coefficients.estimate["factor(type)caus"] == pytest.approx(
        np.log(28 / 3)
    )


def test_levels_are_in_dictionary_order_unless_the_column_has_its_own():
    data = pd.DataFrame(
        {"y": [0, 1] * 4, "f": np.repeat(["None", "hedge", "booster", "émphasis"], 2)}
    )
    assert list(fit_logit("y ~ f", data).coefficients.index[1:]) == [
        "fémphasis",
        "fhedge",
        "fNone",
    ]
    data["f"] = pd.Categorical(
        data.f, ["unused", "hedge", "None", "booster", "émphasis"]
    )
    assert fit_logit("y ~ f", data).reference_levels["f"] == "hedge"


def test_an_empty_cell_is_named_and_firth_is_offered():
    with pytest.warns(
        SeparationWarning, match="type = temp, order = mc-sc is empty.*No finite.*firth"
    ):
        fit = fit_logit("order ~ type", two_by_two(6, 4, 0, 5))
    assert fit.separated
    assert_allclose(fit.coefficients.estimate, [np.log(4 / 6), np.inf])
    assert_allclose(fit.coefficients.std_error, [np.sqrt(1 / 4 + 1 / 6), np.nan])
    low, high = fit.intervals().loc["typetemp"]
    assert 0 < low < high == np.inf
    assert "No finite estimate" in " ".join(str(fit).split())


def test_separation_by_a_combination_of_numbers_is_found():
    rng = np.random.default_rng(0)
    data = pd.DataFrame(rng.normal(size=(60, 2)), columns=["a", "b"]).eval("y = a > b")
    with pytest.warns(SeparationWarning, match="Complete separation.* 60 of 60"):
        fit = fit_logit("y ~ a + b", data)
    assert fit.coefficients.estimate[1:].tolist() == [np.inf, -np.inf]


def test_an_extreme_but_finite_fit_is_not_called_separated():
    data = pd.DataFrame({"x": range(100), "y": [0] * 49 + [1, 0] + [1] * 49})
    fit = fit_logit("y ~ x", data)
    assert fit.fitted.min() < 1e-20
    assert not fit.separated


def test_firth_adds_a_half_to_each_cell_of_a_table():
    fit = fit_logit("order ~ type", two_by_two(6, 4, 0, 5), method="firth")
    assert_allclose(
        fit.coefficients.estimate,
        np.log([4.5 / 6.5, 5.5 * 6.5 / (0.5 * 4.5)]),
        atol=1e-6,
    )


@pytest.mark.parametrize("seed", range(4))
def test_firth_estimates_and_intervals_match_a_general_optimiser(seed):
    x = np.random.default_rng(seed).normal(size=25)
    X, y = np.column_stack([np.ones(25), x]), x > 0.2

    def penalised(beta):
        z = X @ beta
        curvature = X.T * stats.logistic.pdf(z) @ X
        return (
            2 * np.logaddexp(0, np.where(y, -z, z)).sum()
            - np.linalg.slogdet(curvature)[1]
        )

    best = optimize.minimize(penalised, [0, 0], method="Nelder-Mead", tol=1e-10)
    fit = fit_logit("y ~ x", pd.DataFrame({"x": x, "y": y}), method="firth")
    assert_allclose(fit.coefficients.estimate, best.x, rtol=1e-4)
    low = fit.intervals().low["x"]
    worse = optimize.minimize_scalar(lambda b: penalised([b, low])).fun - best.fun
    assert worse == pytest.approx(3.841459, abs=1e-5)


def test_the_units_of_a_predictor_do_not_matter():
    rng = np.random.default_rng(0)
    data = pd.DataFrame({"x": rng.normal(size=200), "y": rng.integers(2, size=200)})
    z = fit_logit("y ~ x", data).coefficients.z["x"]
    for changed in (data.x * 1e9, data.x / 1e9, data.x + 2000, data.x + 1e6):
        assert fit_logit("y ~ x", data.assign(x=changed)).coefficients.z[
            "x"
        ] == pytest.approx(z)


def test_incomplete_rows_are_named():
    data = two_by_two(9, 2, 3, 7)
    data.loc[4, "type"] = None
    with pytest.warns(DesignWarning, match=r"1 of the rows \(row 4\)"):
        fit = fit_logit("order ~ type", data)
    assert (fit.dropped_rows, fit.n_observations) == ([4], 20)
    assert fit.coefficients.estimate["typetemp"] == pytest.approx(np.log(28 / 3))


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("order ~ tpye", "Did you mean 'type'"),
        ("order type", "Cannot read"),
        ("~ type", "outcome ~ predictors"),
        ("order ~ order", "both sides"),
        ("order ~ (1 | type)", "random effects"),
        ("n ~ type", "must be 0 or 1"),
        ("factor(n) ~ type", "two values"),
        ("order ~ log(n)", "not a finite number in row 0"),
        ("order ~ log(type)", "not numeric"),
        ("order ~ one", "'k' in every row"),
        ("order ~ relevel(type, 'tmp')", "Did you mean 'temp'"),
        ("cbind(n, n) ~ type", "weights="),
        ("order ~ open('file')", "functions allowed"),
        ("order ~ factor(n) * factor(n + 1) * factor(n + 2)", "limit is 500"),
    ],
)
def test_a_bad_formula_gets_a_clear_error(formula, message):
    with pytest.raises(ValueError, match=message):
        fit_logit(formula, two_by_two(8, 2, 3, 7).assign(n=range(20), one="k"))


def test_prediction_refuses_an_unseen_level_and_comparison_an_unnested_fit():
    data = two_by_two(8, 2, 3, 7).assign(n=np.arange(20) % 3)
    fit = fit_logit("order ~ type", data)
    with pytest.raises(ValueError, match="'cond', which the fit has not seen"):
        fit.predict(pd.DataFrame({"type": ["cond"]}))
    with pytest.raises(ValueError, match="not nested"):
        fit_logit("order ~ factor(n)", data).compare(fit)
