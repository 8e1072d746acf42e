"""From a formula and a table to a design matrix, coded and named as R does it."""

import math
from collections.abc import Mapping
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from course_lib._types import Array
from course_lib._wording import listing, suggestion
from course_lib.odds.expressions import Evaluator, as_factor, is_numeric, relevel
from course_lib.odds.formula import Term, Variable, parse

MAX_COEFFICIENTS = 500


class Design:
    """The complete rows of a table as outcomes `y`, weights and a matrix `X`.

    Factors get treatment coding: one 0/1 column for each level but the reference.
    """

    def __init__(
        self,
        formula: str,
        data: pd.DataFrame,
        reference: Mapping[str, Any],
        weights: str | None,
    ) -> None:
        others = [c for c in data.columns if isinstance(c, str) and c != weights]
        self.outcome, self.terms = parse(formula, others)
        self.predictors = list(dict.fromkeys(v for term in self.terms for v in term))
        self._state: dict[str, Any] = {}

        evaluator = Evaluator(data, self._state, training=True)
        values = _evaluate([self.outcome, *self.predictors], evaluator)
        counts = _counts(evaluator.column(weights)) if weights else np.ones(len(data))
        complete = data[evaluator.columns_read].notna().all(axis=1).to_numpy()
        used = complete & (counts > 0)
        if not used.any():
            raise ValueError(
                "No row has a value in every column that the formula uses."
            )
        self.dropped_rows = data.index[~complete]
        self.data = data.loc[used, evaluator.columns_read]
        self.weights = counts[used]
        self.values = {variable: value[used] for variable, value in values.items()}

        self.levels: dict[Variable, list[str]] = {}
        self._choose_levels(reference)
        self.y = self._codes(self.outcome, self.values[self.outcome]).astype(float)
        self._full_coding = self._choose_coding()
        self._check_width()
        self.X, self.names, self.term_of_column = self._matrix(self.values, used.sum())

    def matrix_for(self, data: pd.DataFrame) -> Array:
        """The design matrix of new rows, with the levels and scaling of the fit."""
        evaluator = Evaluator(data, self._state, training=False)
        return self._matrix(_evaluate(self.predictors, evaluator), len(data))[0]

    def _choose_levels(self, reference: Mapping[str, Any]) -> None:
        chosen = {}
        by_name = {name: v for v in self.values for name in _spellings(v)}
        for name, level in reference.items():
            if name not in by_name:
                raise ValueError(
                    f"A reference level is given for {name!r}, which is not in the "
                    f"formula. {suggestion(name, by_name)}"
                )
            chosen[by_name[name]] = level
        for variable, value in self.values.items():
            numeric = isinstance(value, pd.DataFrame) or is_numeric(value)
            if numeric and variable != self.outcome:
                if variable in chosen:
                    raise ValueError(
                        f"{variable.name} is numeric, so it has no reference level. "
                        f"To treat it as categories write factor({variable.name})."
                    )
                continue
            if numeric and not np.isin(value, [0, 1]).all():
                raise ValueError(
                    f"The outcome {variable.name} must be 0 or 1, or two categories, "
                    f"but it holds {listing(np.unique(value))}. If these are two "
                    f"codes, write factor({variable.name})."
                )
            factor = (
                as_factor(value).cat.remove_unused_categories().rename(variable.name)
            )
            if variable in chosen:
                factor = relevel(factor, chosen[variable])
            self.levels[variable] = levels = list(factor.cat.categories)
            if len(levels) == 1:
                raise ValueError(f"{variable.name} is {levels[0]!r} in every row used.")
            if variable == self.outcome and len(levels) > 2:
                raise ValueError(
                    f"The outcome {variable.name} must have two values, but it has "
                    f"{len(levels)}: {listing(map(repr, levels))}. To set one against "
                    f'the rest write I({variable.name} == "{levels[0]}").'
                )

    def _choose_coding(self) -> set[tuple[Term, Variable]]:
        """Where a factor needs a column for its reference level too, by R's rule."""
        full = set()
        for position, term in enumerate(self.terms):
            for factor in filter(self.levels.__contains__, term):
                rest = set(term) - {factor}
                if rest and not any(rest <= set(t) for t in self.terms[:position]):
                    full.add((term, factor))
        if () not in self.terms:
            factors = [(t, v) for t in self.terms for v in t if v in self.levels]
            full.update(factors[:1])
        return full

    def _check_width(self) -> None:
        def width(term: Term, v: Variable) -> int:
            if v in self.levels:
                return len(self.levels[v]) - ((term, v) not in self._full_coding)
            return pd.DataFrame(self.values[v]).shape[1]

        total = sum(math.prod(width(term, v) for v in term) for term in self.terms)
        if total > MAX_COEFFICIENTS:
            sizes = [f"{v.name} has {len(levels)}" for v, levels in self.levels.items()]
            raise ValueError(
                f"The formula gives {total:,} coefficients, and the limit is "
                f"{MAX_COEFFICIENTS}. Numbers of levels: {listing(sizes)}."
            )

    def _matrix(
        self, values: dict[Variable, Any], n_rows: int
    ) -> tuple[Array, list[str], list[Term]]:
        columns, names, terms = [], [], []
        for term in self.terms:
            # In R, the first variable of an interaction varies fastest.
            blocks = [self._columns(term, v, values[v]) for v in reversed(term)]
            for parts in product(*blocks):
                columns.append(math.prod((x for _, x in parts), start=np.ones(n_rows)))
                names.append(":".join(name for name, _ in parts[::-1]) or "(Intercept)")
                terms.append(term)
        return np.column_stack(columns), names, terms

    def _columns(self, term: Term, v: Variable, value: Any) -> list[tuple[str, Array]]:
        if v in self.levels:
            codes = self._codes(v, value)
            columns = [(v.name + x, codes == k) for k, x in enumerate(self.levels[v])]
            return columns if (term, v) in self._full_coding else columns[1:]
        table = pd.DataFrame(value)
        if not all(is_numeric(table[column]) for column in table):
            raise ValueError(f"{v.name} was numeric in the fit, but is not here.")
        numbers = table.to_numpy(dtype=float, na_value=np.nan)
        if (bad := ~np.isfinite(numbers).all(axis=1)).any():
            raise ValueError(
                f"{v.name} is not a finite number in row {listing(table.index[bad])}."
            )
        suffixes = table.columns if table.shape[1] > 1 else [""]
        return [(v.name + s, x) for s, x in zip(suffixes, numbers.T, strict=True)]

    def _codes(self, v: Variable, value: pd.Series) -> Array:
        codes = as_factor(value).cat.set_categories(self.levels[v]).cat.codes.to_numpy()
        if (codes < 0).any():
            raise ValueError(
                f"In row {value.index[codes < 0][0]}, {v.name} is "
                f"{value[codes < 0].iloc[0]!r}, which the fit has not seen. "
                f"Its levels are {listing(self.levels[v])}."
            )
        return codes


def _spellings(variable: Variable) -> list[str]:
    """The names by which `reference` may call a variable: x also means factor(x)."""
    inner = variable.name.removeprefix("factor(").removesuffix(")").strip("`")
    return [variable.name, inner] if "(" not in inner else [variable.name]


def _evaluate(variables: list[Variable], evaluator: Evaluator) -> dict[Variable, Any]:
    values = {}
    for v in variables:
        value = (evaluator.column if v.is_column else evaluator.expression)(v.source)
        if not isinstance(value, pd.Series | pd.DataFrame):
            raise ValueError(f"{v.name} uses no column of the data.")
        values[v] = value
    return values


def _counts(column: pd.Series) -> Array:
    if not is_numeric(column):
        raise ValueError(f"The weights column {column.name!r} must hold counts.")
    counts = column.to_numpy(dtype=float, na_value=0)
    if (bad := ~np.isfinite(counts) | (counts < 0) | (counts != counts.round())).any():
        raise ValueError(
            f"The weights column {column.name!r} must hold whole numbers, 0 or more; "
            f"row {column.index[bad][0]} has {counts[bad][0]:g}."
        )
    return counts
