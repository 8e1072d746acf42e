"""Newton's method for large penalised softmax models, without storing the curvature.

Conjugate gradients find each step from products of the curvature with a vector. That
keeps a few copies of the weights where L-BFGS keeps twenty, and needs fewer products.
"""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.linalg import get_blas_funcs

from course_lib._types import Array, Matrix
from course_lib.models._base import check_count, check_number, warn_unconverged
from course_lib.models._rows import as_rows

MANY_WEIGHTS = 2000
MOST_PRODUCTS = 500  # for one step
# Steps are scaled by this share of each weight's own curvature. On text, scaling by all
# of it or by none took up to three times as many products.
MIX = 0.1


def suits_newton(X: Matrix, n_free: int, C: float) -> bool:
    """Whether the problem is large, and its penalty and values keep it well behaved."""
    if X.shape[1] * n_free < MANY_WEIGHTS or C > 1e6:
        return False
    values = X.data if sparse.issparse(X) else X
    return max(values.max(initial=0), -values.min(initial=0)) < 1e6


def newton(
    model: Any, X: Matrix, Y: Array, weight: Array, free: Array
) -> tuple[Array, Array, Array]:
    """Features × `free` classes of weights, the intercepts, and the steps taken.

    The other classes score 0. `model` gives C, fit_intercept, tol and max_iter.
    """
    check_number("tol", model.tol)
    check_count("max_iter", model.max_iter)
    # With few weights, a product costs about the same however many columns there are.
    basis = _basis(X) if sparse.issparse(X) and _is_wide(X, len(free)) else None
    X = X if basis is None else X @ basis
    problem = _Problem(X, Y, weight, free, model.C, model.fit_intercept)
    W, Z = np.zeros((X.shape[1] + 1, len(free))), np.zeros((len(Y), len(free)))
    value, P = problem.evaluate(W, Z)
    enough, steps = model.tol * weight.sum(), 0
    while True:
        gradient = problem.gradient(W, P)
        steepest = max(gradient.max(), -gradient.min())
        if steepest <= enough or steps == model.max_iter:
            break
        steps += 1
        step = problem.step(gradient, P, enough / steepest)
        change, promised = problem.X @ step, np.vdot(gradient, step)
        W, before = W + step, value
        Z += change
        for _ in range(40):
            value, P = problem.evaluate(W, Z)
            if value <= before + 1e-4 * promised + 1e-14 * abs(before):
                break
            step, change, promised = step / 2, change / 2, promised / 2
            W, Z = W - step, Z - change
        del change
        if value >= before and promised > -1e-20 * abs(before):
            break  # at the limit of precision
    if steepest > max(enough, model.tol ** (2 / 3) * weight.sum()):
        warn_unconverged(model, f"{steps} iterations", "Raise max_iter, or lower C.")
    return W[:-1] if basis is None else basis @ W[:-1], W[-1].copy(), np.array([steps])


def _is_wide(X: sparse.csr_array, n_free: int) -> bool:
    return 8 * X.shape[1] * n_free > X.nnz


def _basis(X: Matrix) -> sparse.csr_array:
    """Orthonormal columns that span every direction in which the best weights can lie.

    The terms that only one document has get weights in proportion to their values, so
    one column serves for them all. Most n-grams are such terms.
    """
    frequency = np.bincount(X.indices, minlength=X.shape[1])
    shared = np.flatnonzero(frequency > 1)
    cells = np.flatnonzero((frequency == 1)[X.indices])
    owner = np.unique(np.searchsorted(X.indptr, cells, "right"), return_inverse=True)[1]
    lengths = np.sqrt(np.bincount(owner, X.data[cells] ** 2)).clip(1e-150)
    values = np.append(np.ones(len(shared)), X.data[cells] / lengths[owner])
    places = (
        np.append(shared, X.indices[cells]).astype(X.indices.dtype),
        np.append(np.arange(len(shared)), len(shared) + owner).astype(X.indices.dtype),
    )
    return sparse.csr_array((values, places), (X.shape[1], len(shared) + len(lengths)))


class _Problem:
    """The summed loss and penalty. The last row of the weights holds the intercepts."""

    def __init__(
        self, X: Matrix, Y: Array, weight: Array, free: Array, C: float, intercept: bool
    ) -> None:
        if sparse.issparse(X):
            values, columns, starts = as_rows(X, float(intercept))
            arrays = values, columns.view(np.int32), starts.astype(X.indptr.dtype)
            X = sparse.csr_array(arrays, (len(Y), X.shape[1] + 1))
            # Both products should read the longer table, weights or scores, in order.
            self.X = X = X.tocsc() if len(free) > 1 and X.shape[1] > len(Y) else X
            squares = type(X)((X.data**2, X.indices, X.indptr), X.shape)
        else:
            self.X = np.hstack([X, np.full((len(Y), 1), float(intercept))])
            squares = self.X**2
        self.weight, self.C, self.has_pivot = weight, C, len(free) < Y.shape[1]
        self.targets = Y.take(free, axis=1) if self.has_pivot else Y
        # A step need only be roughly right, so single precision will usually do.
        stiffness = C * (weight @ squares).max()
        self.kind = (
            np.float32 if 1e-6 < stiffness < 1e7 and len(free) > 1 else np.float64
        )
        self.rough, self.squares = (
            table.astype(self.kind, copy=False) for table in (self.X, squares)
        )
        self.first_size = 0.0

    def evaluate(self, W: Array, Z: Array) -> tuple[float, Array]:
        """The objective and the probabilities: `softmax_loss`, with few copies of `Z`."""
        top = Z.max(axis=1, initial=0 if self.has_pivot else -np.inf)
        P = Z - top[:, None]
        totals = np.exp(P, out=P).sum(axis=1) + (np.exp(-top) if self.has_pivot else 0)
        P /= totals[:, None]
        losses = np.log(totals) + (top - np.einsum("ij,ij->i", Z, self.targets))
        return self.weight @ losses + np.vdot(W[:-1], W[:-1]) / (2 * self.C), P

    def gradient(self, W: Array, P: Array) -> Array:
        errors = P - self.targets
        errors *= self.weight[:, None]
        gradient = self.X.T @ errors
        gradient[:-1] += W[:-1] / self.C
        return gradient

    def step(self, gradient: Array, P: Array, needed: float) -> Array:
        """Solve curvature × step = −gradient, the more exactly the nearer the end is."""
        size = np.linalg.norm(gradient)
        self.first_size = self.first_size or size
        precision = max(min(0.5, (size / self.first_size) ** 0.25), needed / 2)
        P = P.astype(self.kind, copy=False)
        weighted = self.weight.astype(self.kind)[:, None] * P
        diagonal = self.squares.T @ (weighted * (1 - P))
        inverse = 1 / (1 + diagonal * self.kind(MIX * self.C))
        add_to = get_blas_funcs("axpy", (P,))

        def eased(residual: Array) -> Array:
            result = residual * inverse
            # Raising every class's score alike changes nothing; keep clear of that.
            if not self.has_pivot:
                result -= (result @ np.full(P.shape[1], 1 / P.shape[1], self.kind))[
                    :, None
                ]
            return result

        residual = (gradient / -size).astype(self.kind)
        step, direction = np.zeros_like(residual), eased(residual)
        fit = np.vdot(residual, direction)
        for _ in range(MOST_PRODUCTS):
            change = self.rough @ direction
            change -= np.einsum("ij,ij->i", P, change)[:, None]
            change *= weighted
            bent = self.rough.T @ change
            unpenalised = bent[-1].copy()
            add_to(direction.ravel(), bent.ravel(), a=1 / self.C)
            bent[-1] = unpenalised
            if not (curvature := np.vdot(direction, bent)) > 0:
                break
            add_to(direction.ravel(), step.ravel(), a=fit / curvature)
            add_to(bent.ravel(), residual.ravel(), a=-fit / curvature)
            if np.vdot(residual, residual) <= precision**2:
                break
            previous, direction = direction, eased(residual)
            earlier, fit = fit, np.vdot(residual, direction)
            add_to(previous.ravel(), direction.ravel(), a=fit / earlier)
        exact = np.multiply(step, size, dtype=float)
        if not self.has_pivot:
            exact -= exact.mean(axis=1, keepdims=True)
        return exact
