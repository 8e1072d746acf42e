"""A logit fit as text, laid out like R's summary of a glm."""

import textwrap
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from course_lib._types import Array

if TYPE_CHECKING:
    from course_lib.odds.fit import LogitFit

WIDTH = 72
STARS = {0.001: "***", 0.01: "**", 0.05: "*", 0.1: "."}


class Summary(str):
    """Text that a notebook shows as it is, without quotes."""

    def __repr__(self) -> str:
        return str(self)


def summarise(fit: "LogitFit", counts: Array, level: float, brief: bool) -> Summary:
    method = "Firth's penalised" if fit.method == "firth" else "maximum"
    sections = [
        f"Logistic regression by {method} likelihood\nFormula: {fit.formula}",
        _wrap(_what_is_modelled(fit)),
        *(_wrap(f"Warning: {note}") for note in fit.notes),
        _residuals(fit, counts),
        _coefficients(fit),
        _deviances(fit),
    ]
    if not brief:
        sections += [_odds_ratios(fit, level), _tests(fit)]
        sections.append(
            f"Nagelkerke R²: {fit.nagelkerke_r2:.3f}    "
            f"C (concordance): {fit.concordance:.3f}"
        )
    return Summary("\n\n".join(filter(None, sections)))


def _wrap(text: str) -> str:
    return textwrap.fill(text, WIDTH, break_on_hyphens=False, break_long_words=False)


def _what_is_modelled(fit: "LogitFit") -> str:
    levels = dict(fit.reference_levels)
    sentence = (
        f"The model predicts the log odds of {fit.outcome} = {fit.modelled_level}, "
        f"as against {levels.pop(fit.outcome)}."
    )
    if not levels:
        return sentence
    references = "; ".join(f"{name} = {level}" for name, level in levels.items())
    return f"{sentence} Reference level{'s' * (len(levels) > 1)}: {references}."


def _residuals(fit: "LogitFit", counts: Array) -> str:
    residuals = fit.deviance_residuals.to_numpy()
    order = residuals.argsort()
    # R's quartiles, as if each row were repeated `counts` times.
    places = np.linspace(0, counts.sum() - 1, 5)
    below, above = (
        residuals[order][counts[order].cumsum().searchsorted(at, side="right")]
        for at in (np.floor(places), np.ceil(places))
    )
    quartiles = below + (places % 1) * (above - below)
    table = pd.DataFrame([quartiles], columns=["Min", "1Q", "Median", "3Q", "Max"])
    text = table.to_string(index=False, float_format="{:.4f}".format, col_space=8)
    return f"Deviance residuals:\n{text}"


def _coefficients(fit: "LogitFit") -> str:
    table = fit.coefficients
    shown = pd.DataFrame(
        {
            "Estimate": table["estimate"].map(lambda x: _number(x, 4)),
            "Std. Error": table["std_error"].map(lambda x: _number(x, 4)),
            "z value": table["z"].map(lambda x: _number(round(x, 3), 3)),
            "Pr(>|z|)": table["p"].map(_p_value),
            "": table["p"].map(_stars),
        }
    )
    key = "Signif. codes: 0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1"
    return f"Coefficients:\n{_layout(shown)}\n---\n{key}"


def _deviances(fit: "LogitFit") -> str:
    return (
        "(Dispersion parameter for binomial family taken to be 1)\n"
        f"    Null deviance: {fit.null_deviance:.2f} on {fit.df_null} degrees of freedom\n"
        f"Residual deviance: {fit.deviance:.2f} on {fit.df_residual} degrees of freedom\n"
        f"AIC: {fit.aic:.2f}\n"
        f"Number of Fisher scoring iterations: {fit.iterations}"
    )


def _odds_ratios(fit: "LogitFit", level: float) -> str:
    table = fit.odds_ratios(level).map(lambda x: _number(x, 2 if x >= 10 else 3))
    shown = pd.DataFrame({"Odds ratio": table["odds_ratio"]})
    for kind in ("wald", "profile"):
        shown[kind.title()] = table[f"{kind}_low"] + " to " + table[f"{kind}_high"]
    aside = " (the intercept's row is plain odds)" * ("(Intercept)" in table.index)
    return f"Odds ratios, with {100 * level:g}% intervals{aside}:\n{_layout(shown)}"


def _tests(fit: "LogitFit") -> str:
    table = fit.likelihood_ratio_tests()
    if table.empty:
        return ""
    shown = pd.DataFrame(
        {
            "Chi-square": table["chi_square"].map("{:.2f}".format),
            "df": table["df"],
            "p": table["p"].map(_p_value),
        }
    )
    return f"Likelihood-ratio tests (type II):\n{_layout(shown)}"


def _layout(table: pd.DataFrame) -> str:
    with pd.option_context("display.unicode.east_asian_width", True):
        lines = table.rename_axis(None).to_string().split("\n")
    return "\n".join(line.rstrip() for line in lines)


def _number(x: float, decimals: int) -> str:
    if not np.isfinite(x):
        return "NA" if np.isnan(x) else "Inf" if x > 0 else "-Inf"
    if abs(x) < 1e-13:
        x = 0.0
    readable = x == 0 or 10.0 ** (1 - decimals) <= abs(x) < 1e6
    return f"{x:.{decimals}f}" if readable else f"{x:.3g}"


def _p_value(p: float) -> str:
    return "NA" if np.isnan(p) else "<2e-16" if p < 2e-16 else f"{p:.3g}"


def _stars(p: float) -> str:
    return next((stars for limit, stars in STARS.items() if p < limit), "").ljust(3)
