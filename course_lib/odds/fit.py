"""Logistic regression for explanation: estimates, errors and tests (chapter 7)."""

import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.exceptions import ConvergenceWarning

from course_lib._normal import z_for
from course_lib._types import Array
from course_lib._wording import check_choice, listing
from course_lib.models import SeparationWarning
from course_lib.models.logistic_math import binary_loss, sigmoid
from course_lib.odds import separation
from course_lib.odds.design import Design
from course_lib.odds.formula import term_name
from course_lib.odds.profile import profile_limit
from course_lib.odds.scoring import Likelihood, independent_columns
from course_lib.odds.summary import Summary, summarise


class DesignWarning(UserWarning):
    """Incomplete rows or redundant columns were left out of a fit."""


def fit_logit(
    formula: str,
    data: pd.DataFrame,
    *,
    reference: Mapping[str, Any] | None = None,
    weights: str | None = None,
    method: str = "ml",
) -> "LogitFit":
    """Fit what R's ``glm(formula, binomial, data)`` fits, without R (chapter 7).

    The outcome's second level is modelled, and each factor's first level is its
    reference. Levels are in dictionary order, unless the column is categorical and so
    has its own. Incomplete rows, redundant columns and separation each give a warning.

    Args:
        formula: Such as ``"ORDER ~ CONJ * LENGTH_DIFF"``. R's operators apply
            (``+ - : * / ^ %in% .``), with ``I``, ``factor``, ``relevel``, ``scale``,
            ``poly``, ``log``, ``sqrt`` and their like. Put odd names in backticks.
        data: One row for each observation.
        reference: Reference levels by column, such as ``{"CONJ": "weil/because"}``.
            Naming the outcome makes its other level the modelled one.
        weights: A column that says how many observations each row stands for. Unlike
            R, the degrees of freedom then count observations and not rows.
        method: ``"ml"`` for maximum likelihood; ``"firth"`` for Firth's penalised
            likelihood, whose estimates are finite even under separation.
    """
    check_choice("method", method, ["ml", "firth"])
    design = Design(formula, pd.DataFrame(data), reference or {}, weights)
    fit = LogitFit(formula, design, method)
    for category, note in fit._problems:
        warnings.warn(note, category, stacklevel=2)
    return fit


class LogitFit:
    """The result of `fit_logit`. Printing it shows its `summary`.

    Attributes:
        coefficients: ``estimate``, ``std_error``, ``z`` and ``p``, by R's term names.
            Under separation an estimate is infinite (NaN if even its sign is open) and
            has no error; a redundant column is NaN throughout.
        covariance: The estimates' covariance matrix.
        deviance: −2 × the log likelihood; ``null_deviance`` is that of the model with
            only an intercept (with none, if the formula has none).
        aic: The deviance plus twice the number of coefficients.
        n_observations: The observations used; ``dropped_rows`` lists incomplete rows.
        outcome: The outcome's name, and ``modelled_level`` the value whose log odds
            are modelled.
        reference_levels: The reference level of the outcome and of each factor.
        fitted: The fitted probability of each row used.
        separated: Whether some coefficient has no finite estimate.
        notes: The text of the warnings that the fit gave.
    """

    def __init__(self, formula: str, design: Design, method: str) -> None:
        self.formula, self.method, self._design = formula, method, design
        self.outcome = design.outcome.name
        self.modelled_level = design.levels[design.outcome][1]
        self.reference_levels = {v.name: lv[0] for v, lv in design.levels.items()}
        self.dropped_rows = list(design.dropped_rows)

        self._kept = independent_columns(design.X)
        if not self._kept.any():
            raise ValueError("Every column of the design is zero.")
        # Columns of one size keep the linear algebra accurate whatever the units.
        self._unit = np.sqrt((design.X[:, self._kept] ** 2).mean(axis=0))
        X, y, n = design.X[:, self._kept] / self._unit, design.y, design.weights
        self._likelihood = Likelihood(X, y, n, firth=method == "firth")
        self._best = self._likelihood.maximise()
        self._separation = self._find_separation()
        self._estimate()

        self.separated = self._separation is not None
        self.iterations, self.converged = self._best.iterations, self._best.converged
        self.n_observations = int(n.sum())
        self.df_null = self.n_observations - (() in design.terms)
        self.df_residual = self.n_observations - X.shape[1]
        self.deviance = self._likelihood.deviance(self._best.beta)
        self.log_likelihood = -self.deviance / 2
        self.aic = self.deviance + 2 * X.shape[1]
        share = np.average(y, weights=n) if () in design.terms else 0.5
        self.null_deviance = float(-2 * n @ np.log(np.where(y, share, 1 - share)))
        self.fitted = pd.Series(sigmoid(X @ self._best.beta), design.data.index)
        self._problems = self._list_problems()
        self.notes = [note for _, note in self._problems]

    @property
    def nagelkerke_r2(self) -> float:
        """The gain in likelihood over the null model, as a share of the most possible."""
        gain, most = self.null_deviance - self.deviance, self.null_deviance
        n = self.n_observations
        return float(np.expm1(-gain / n) / np.expm1(-most / n))

    @property
    def concordance(self) -> float:
        """The index C, the share of pairs with unlike outcomes that are ordered right."""
        _, rank = np.unique(self.fitted.round(12), return_inverse=True)
        n, y = self._design.weights, self._design.y
        ones, zeros = np.bincount(rank, n * y), np.bincount(rank, n * (1 - y))
        return float(ones @ (zeros.cumsum() - zeros / 2) / (ones.sum() * zeros.sum()))

    @property
    def deviance_residuals(self) -> pd.Series:
        """Each row's signed root of one observation's share of the deviance."""
        y = self._design.y
        loss, _ = binary_loss(self._likelihood.X @ self._best.beta, y)
        return pd.Series((2 * y - 1) * np.sqrt(2 * loss), self.fitted.index)

    def intervals(self, kind: str = "profile", level: float = 0.95) -> pd.DataFrame:
        """``low`` and ``high`` for each coefficient; `kind` is "profile" or "wald"."""
        check_choice("kind", kind, ["profile", "wald"])
        estimate = self.coefficients["estimate"]
        reach = z_for(level) * self.coefficients["std_error"]
        table = pd.DataFrame({"low": estimate - reach, "high": estimate + reach})
        if kind == "wald":
            return table
        for j, row in enumerate(np.flatnonzero(self._kept)):
            for side, sign in enumerate([-1, +1]):
                if not sign * estimate.iloc[row] < np.inf:
                    table.iloc[row, side] = sign * np.inf
                    continue
                stride = sign * np.fmin(reach.iloc[row] * self._unit[j], 2.0)
                limit = profile_limit(self._likelihood, self._best, j, stride, level)
                table.iloc[row, side] = limit / self._unit[j]
        return table

    def odds_ratios(self, level: float = 0.95) -> pd.DataFrame:
        """e to each estimate, with Wald and profile intervals.

        The intercept's row is not a ratio: it is the odds in the reference condition.
        """
        parts = [
            self.intervals(k, level).add_prefix(f"{k}_") for k in ("wald", "profile")
        ]
        estimate = self.coefficients["estimate"].rename("odds_ratio")
        with np.errstate(over="ignore"):
            return np.exp(pd.concat([estimate, *parts], axis=1))

    def likelihood_ratio_tests(self) -> pd.DataFrame:
        """``chi_square``, ``df`` and ``p`` for each term, then for all of them together.

        A term is tested after every other term except the interactions that contain it
        (type II), so the order of the formula does not matter. A Firth fit compares
        penalised likelihoods.
        """
        design = self._design
        term_of = [design.term_of_column[j] for j in np.flatnonzero(self._kept)]
        comparisons = {
            term_name(term): (
                np.array([not set(term) <= set(other) for other in term_of]),
                np.array([not set(term) < set(other) for other in term_of]),
            )
            for term in filter(None, design.terms)
        }
        intercept = np.array([not other for other in term_of])
        comparisons["(all terms)"] = intercept, np.ones_like(intercept)
        rows = {}
        for name, (smaller, larger) in comparisons.items():
            if df := int(larger.sum() - smaller.sum()):
                worse, better = (
                    self._likelihood.maximise(free=free) for free in (smaller, larger)
                )
                rows[name] = _chi_square_test(worse.objective - better.objective, df)
        table = pd.DataFrame(rows.values(), list(rows), ["chi_square", "df", "p"])
        return table.rename_axis("term")

    def compare(self, smaller: "LogitFit") -> pd.Series:
        """The likelihood-ratio test of this fit against a `smaller` one nested in it."""
        ours, theirs = self._likelihood, smaller._likelihood
        if ours.firth or theirs.firth:
            raise ValueError(
                "Two Firth fits have different penalties and cannot be compared. "
                "Use likelihood_ratio_tests() on the larger one."
            )
        same_rows = self.fitted.index.equals(smaller.fitted.index)
        if not (
            same_rows and (ours.y == theirs.y).all() and (ours.n == theirs.n).all()
        ):
            raise ValueError(
                "The two fits must have the same rows and the same outcome."
            )
        df = smaller.df_residual - self.df_residual
        together = independent_columns(np.hstack([ours.X, theirs.X]))
        if df < 1 or together.sum() > ours.X.shape[1]:
            raise ValueError(f"{smaller.formula!r} is not nested in {self.formula!r}.")
        return pd.Series(_chi_square_test(smaller.deviance - self.deviance, df))

    def predict(self, data: pd.DataFrame, level: float = 0.95) -> pd.DataFrame:
        """For each row: ``log_odds``, ``probability``, and its Wald ``low`` and ``high``."""
        if self.separated:
            raise ValueError("A separated fit cannot predict. Use method='firth'.")
        data = pd.DataFrame(data)
        X = self._design.matrix_for(data)[:, self._kept]
        covariance = self.covariance.to_numpy()[np.ix_(self._kept, self._kept)]
        z = X @ (self._best.beta / self._unit)
        reach = z_for(level) * np.sqrt((X @ covariance * X).sum(axis=1))
        limits = {"low": sigmoid(z - reach), "high": sigmoid(z + reach)}
        return pd.DataFrame(
            {"log_odds": z, "probability": sigmoid(z), **limits}, data.index
        )

    def summary(self, level: float = 0.95, *, brief: bool = False) -> Summary:
        """The fit as text. `brief` stops where R's ``summary`` does."""
        return summarise(self, self._design.weights, level, brief)

    def __str__(self) -> str:
        return str(self.summary())

    def __repr__(self) -> str:
        return f"<LogitFit {self.formula!r}: deviance {self.deviance:.2f}>"

    def _find_separation(self) -> separation.Separation | None:
        X, y = self._likelihood.X, self._likelihood.y
        # Separation drives some fitted probability to 0 or 1; only then is a test due.
        if self.method == "firth" or abs(X @ self._best.beta).max() < 8:
            return None
        return separation.find_separation(X, y)

    def _estimate(self) -> None:
        X, n, beta = self._likelihood.X, self._likelihood.n, self._best.beta
        estimate, finite = beta / self._unit, np.ones(len(beta), bool)
        if self._separation:
            finite = self._separation.limits == 0
            estimate = np.where(finite, estimate, self._separation.limits)
            n = n * ~self._separation.rows
        inverse = Likelihood(X, self._likelihood.y, n).covariance(beta)
        inverse[~finite] = inverse[:, ~finite] = np.nan

        names = pd.Index(self._design.names, name="term")
        covariance = np.full((len(names), len(names)), np.nan)
        covariance[np.ix_(self._kept, self._kept)] = inverse / np.outer(
            *[self._unit] * 2
        )
        self.covariance = pd.DataFrame(covariance, names, names)
        table = pd.DataFrame({"estimate": np.nan}, names)
        table.loc[self._kept, "estimate"] = estimate
        table["std_error"] = np.sqrt(np.diag(covariance))
        table["z"] = table["estimate"] / table["std_error"]
        table["p"] = 2 * stats.norm.sf(abs(table["z"]))
        self.coefficients = table

    def _list_problems(self) -> list[tuple[type[Warning], str]]:
        problems: list[tuple[type[Warning], str]] = []
        names: Array = np.array(self._design.names)
        if rows := self.dropped_rows:
            where = f"{self._design.dropped_rows.name or 'row'} {listing(rows)}"
            note = f"Left out for missing values: {len(rows)} of the rows ({where})."
            problems.append((DesignWarning, note))
        if not self._kept.all():
            note = (
                f"Not estimated, because earlier columns determine them (or no row has "
                f"that combination): {listing(names[~self._kept])}."
            )
            problems.append((DesignWarning, note))
        if self._separation:
            endless = list(names[self._kept][self._separation.limits != 0])
            note = separation.describe(self._design, self._separation, endless)
            problems.append((SeparationWarning, note))
        if not self.converged:
            note = (
                f"Fisher scoring had not converged after {self.iterations} iterations."
            )
            problems.append((ConvergenceWarning, note))
        return problems


def _chi_square_test(fall_in_deviance: float, df: int) -> dict[str, float]:
    statistic = max(fall_in_deviance, 0.0)
    return {"chi_square": statistic, "df": df, "p": stats.chi2.sf(statistic, df)}
