"""Finding the coefficients that have no finite estimate (chapter 7).

A direction b separates the data if moving the coefficients along it makes no
observed outcome less probable and some more so. Whether one exists is a linear
programme, so the diagnosis does not rest on an estimate merely looking large.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import linalg, optimize, sparse

from course_lib._types import Array
from course_lib._wording import listing
from course_lib.odds.design import Design
from course_lib.odds.expressions import as_factor


@dataclass(frozen=True)
class Separation:
    # The rows whose outcome is predicted with certainty in the limit.
    rows: Array
    # For each coefficient: 0 if it is finite, else +inf, -inf, or NaN if it can be either.
    limits: Array


def find_separation(X: Array, y: Array) -> Separation | None:
    signed, row_of = np.unique(X * (2 * y - 1)[:, None], axis=0, return_inverse=True)
    n_rows, n_columns = signed.shape
    # Choose b, and a gain in [0, 1] for each row, with gain ≤ signed · b.
    gains = optimize.linprog(
        np.r_[np.zeros(n_columns), -np.ones(n_rows)],
        A_ub=sparse.hstack([sparse.csr_array(-signed), sparse.eye_array(n_rows)]),
        b_ub=np.zeros(n_rows),
        bounds=[(None, None)] * n_columns + [(0, 1)] * n_rows,
    )
    if not gains.success:
        raise ValueError(f"The test for separation failed: {gains.message}")
    certain = gains.x[n_columns:] > 0.5
    if not certain.any():
        return None
    # The other rows pin down a coefficient unless it can move without changing them.
    overlap = signed[~certain]
    loose = abs(linalg.null_space(overlap.T @ overlap, rcond=1e-12)).max(axis=1) > 1e-6
    limits = np.zeros(n_columns)
    for j in np.flatnonzero(loose).tolist():
        rises, falls = _can_move(signed, j, +1), _can_move(signed, j, -1)
        limits[j] = np.nan if rises == falls else np.inf if rises else -np.inf
    return Separation(certain[row_of], limits)


def _can_move(signed: Array, column: int, sign: int) -> bool:
    aim = -sign * np.eye(signed.shape[1])[column]
    best = optimize.linprog(aim, -signed, np.zeros(len(signed)), bounds=(-1, 1))
    return bool(best.success and best.fun < -1e-7)


def describe(design: Design, separation: Separation, names: list[str]) -> str:
    """Say what is separated, what follows from it, and what to do."""
    causes = _empty_cells(design, separation.rows) or [
        f"the predictors foretell {design.outcome.name} without error in "
        f"{design.weights[separation.rows].sum():.0f} of {design.weights.sum():.0f} "
        "observations"
    ]
    kind = "Complete" if separation.rows.all() else "Quasi-complete"
    return (
        f"{kind} separation: {'; '.join(causes[:5])}"
        f"{f' (and {len(causes) - 5} more such cells)' if len(causes) > 5 else ''}. "
        f"No finite estimate exists for {listing(names)}. Firth's penalised fit "
        "has one: use method='firth' (--firth on the command line)."
    )


def _empty_cells(design: Design, certain: Array) -> list[str]:
    cells, explained = [], np.zeros(len(certain), bool)
    for term in design.terms:
        if not term or not all(variable in design.levels for variable in term):
            continue
        table = pd.DataFrame({v.name: as_factor(design.values[v]) for v in term})
        groups = table.groupby(list(table), observed=True).indices
        for key, rows in groups.items():
            outcomes = np.unique(design.y[rows])
            if len(outcomes) == 1 and certain[rows].all() and not explained[rows].all():
                explained[rows] = True
                pairs = zip(table, np.atleast_1d(key), strict=True)
                where = " and ".join(f"{name} = {level}" for name, level in pairs)
                unseen = design.levels[design.outcome][1 - int(outcomes[0])]
                cells.append(
                    f"the cell {where}, {design.outcome.name} = {unseen} is empty "
                    f"(0 of {design.weights[rows].sum():.0f})"
                )
    return cells
