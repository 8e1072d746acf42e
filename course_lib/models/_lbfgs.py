"""SciPy's L-BFGS, set up for the log-linear models."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import optimize

from course_lib._types import Array
from course_lib.models._base import check_count, check_number, warn_unconverged


def minimise(
    model: Any, objective: Callable[[Array], tuple[float, Array]], size: int
) -> tuple[Array, Array]:
    """The best parameters and the iterations used, within the model's tol and max_iter.

    `objective` gives the value and the gradient.
    """
    check_number("tol", model.tol)
    check_count("max_iter", model.max_iter)
    options = {
        "gtol": model.tol,
        "ftol": 1e-15,
        "maxiter": model.max_iter,
        "maxfun": 50 * model.max_iter,
        "maxls": 50,
    }
    result = optimize.minimize(
        objective, np.zeros(size), jac=True, method="L-BFGS-B", options=options
    )
    # A line search may also give up at the minimum itself, for want of precision.
    if not result.success and abs(result.jac).max() > model.tol ** (2 / 3):
        warn_unconverged(
            model, f"{result.nit} iterations", "Raise max_iter, or lower C."
        )
    return result.x, np.array([result.nit])
