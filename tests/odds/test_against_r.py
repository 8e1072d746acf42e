"""fit_logit beside a live glm."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from rpy2 import robjects
from rpy2.robjects import pandas2ri

from course_lib.odds import DesignWarning, fit_logit

r = robjects.r


def glm(formula, data):
    """Fit in R, leaving the data in `d` and the fit in `m`."""
    with (robjects.default_converter + pandas2ri.converter).context():
        robjects.globalenv["d"] = data
    r("d[] <- lapply(d, function(x) if (is.character(x)) factor(x) else x)")
    r(f"m <- glm({formula}, binomial, d, control = list(epsilon = 1e-13, maxit = 100))")


def values(expression):
    return np.array(r(expression))


def assert_same_fit(fit):
    assert list(fit.coefficients.index) == list(r("names(coef(m))"))
    assert_allclose(
        fit.coefficients.dropna(), values("coef(summary(m))"), rtol=1e-5, atol=1e-8
    )
    assert_allclose(
        [fit.deviance, fit.null_deviance, fit.aic, fit.df_residual, fit.df_null],
        values("c(m$deviance, m$null.deviance, m$aic, m$df.residual, m$df.null)"),
    )
    assert_allclose(fit.deviance_residuals, values("residuals(m)"), atol=1e-7)


def random_data(seed, n=500):
    rng = np.random.default_rng(seed)
    data = pd.DataFrame(
        {
            "x": rng.normal(size=n),
            "len.sc": rng.integers(1, 20, n),
            "f": rng.choice(["a", "b/c", "d e"], n),
            "g": rng.choice(["p", "q", "r"], n),
            "k": rng.choice([2, 10, 33], n),
            "flag": rng.random(n) < 0.5,
            "word class": rng.choice(["noun", "verb"], n),
        }
    )
    z = rng.normal() * 0.5 * data.x + 0.6 * (data.f == "a") - 0.3 + rng.logistic(size=n)
    return data.assign(y=np.where(z > 0, "yes", "no"))


@pytest.mark.parametrize(
    "formula",
    [
        "ORDER ~ SUBORDTYPE",
        "ORDER ~ CONJ * LENGTH_DIFF",
        "ORDER ~ SUBORDTYPE * MORETHAN2CL + log(LEN_SC)",
    ],
)
def test_the_full_clause_order_data(formula, corpus):
    glm(formula, corpus("clause_orders"))
    assert_same_fit(fit_logit(formula, corpus("clause_orders")))


FORMULAS = [
    "y ~ 1",
    "y ~ .",
    "y ~ . - k",
    "y ~ f * g",
    "y ~ g:f + f + g",
    "y ~ f * x * flag",
    "y ~ (f + x + g)^2",
    "y ~ f / x",
    "y ~ f + f:g",
    "y ~ g + x %in% g",
    "y ~ x:f",
    "y ~ f + g - 1",
    "y ~ 0 + x + f:g",
    "y ~ factor(k) + `word class`",
    'y ~ relevel(f, ref = "d e") * x',
    "y ~ x + I(x^2 + 1) + log(len.sc) + I(len.sc/10)",
    "y ~ poly(x, 2) * flag + scale(len.sc)",
    'I(f == "a") ~ I(x > 0) + sqrt(k)',
    "flag ~ y",
]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("formula", FORMULAS)
def test_seeded_random_designs(formula, seed):
    data = random_data(seed)
    glm(formula, data)
    fit = fit_logit(formula, data)
    assert_same_fit(fit)
    r("p <- predict(m, d[1:4, ], se.fit = TRUE)")
    predicted = fit.predict(data[:4])
    assert_allclose(predicted.log_odds, values("p$fit"), atol=1e-7)
    assert_allclose(
        predicted.high, values("plogis(p$fit + qnorm(0.975) * p$se.fit)"), atol=1e-6
    )


def test_redundant_columns_and_missing_values():
    data = random_data(0)
    data.loc[[3, 7], "x"] = np.nan
    formula = "y ~ x + I(2 * x) + k"
    glm(formula, data)
    with pytest.warns(DesignWarning) as caught:
        assert_same_fit(fit_logit(formula, data))
    assert "row 3, 7" in str(caught[0].message)
    assert "I(2 * x)" in str(caught[1].message)


@pytest.mark.parametrize("seed", range(3))
def test_intervals_and_likelihood_ratio_tests(seed):
    data = random_data(seed, n=150)
    glm("y ~ f * x", data)
    fit = fit_logit("y ~ f * x", data)
    assert_allclose(
        fit.intervals("wald", 0.9), values("confint.default(m, level = 0.9)"), atol=1e-6
    )
    # R interpolates its profile with a spline.
    assert_allclose(fit.intervals(), values("suppressMessages(confint(m))"), atol=1e-3)
    r("main <- drop1(update(m, . ~ f + x), test = 'LRT')")
    r("tests <- rbind(main[-1, ], drop1(m, test = 'LRT')[-1, ])")
    expected = values("as.matrix(tests[c('LRT', 'Df', 'Pr(>Chi)')])")
    assert_allclose(fit.likelihood_ratio_tests()[:3], expected, rtol=1e-6)
    assert_allclose(fit.compare(fit_logit("y ~ f + x", data)), expected[2], rtol=1e-6)
