"""Fisher scoring for the logit model, plain and with Firth's penalty (chapter 7).

``X`` is the dense design matrix, ``y`` holds 0 or 1, and ``n`` says how many
observations each row stands for.
"""

from dataclasses import dataclass

import numpy as np

from course_lib._types import Array
from course_lib.models.logistic_math import binary_loss, sigmoid

MAX_ITERATIONS = 500


def inverse_information(X: Array, n: Array, p: Array) -> Array:
    """(XᵀWX)⁻¹, the estimates' covariance; W holds each row's variance."""
    # Inverting √W·X, and not XᵀWX itself, keeps twice as many digits.
    root = np.linalg.pinv(X * np.sqrt(n * p * (1 - p))[:, None], rtol=1e-13)
    return root @ root.T


def score(X: Array, y: Array, n: Array, p: Array) -> Array:
    """The slope of the log likelihood: observed minus expected, for each column."""
    return X.T @ (n * (y - p))


def firth_correction(X: Array, n: Array, p: Array) -> Array:
    """What Firth's penalty adds to the score: a pull of each p towards one half."""
    inverse = inverse_information(X, n, p)
    leverage = n * p * (1 - p) * ((X @ inverse) * X).sum(axis=1)
    return X.T @ (leverage * (0.5 - p))


@dataclass(frozen=True)
class Solution:
    beta: Array
    # The deviance, less the log determinant of the information in a Firth fit.
    objective: float
    iterations: int
    converged: bool


@dataclass(frozen=True)
class Likelihood:
    """A logit model's data, and the search for its best coefficients."""

    X: Array
    y: Array
    n: Array
    firth: bool = False

    def deviance(self, beta: Array) -> float:
        return float(2 * self.n @ binary_loss(self.X @ beta, self.y)[0])

    def objective(self, beta: Array) -> float:
        if not self.firth:
            return self.deviance(beta)
        z = self.X @ beta
        root = self.X * np.sqrt(self.n * sigmoid(z) * sigmoid(-z))[:, None]
        log_determinant = 2 * np.linalg.slogdet(np.linalg.qr(root, mode="r"))[1]
        return self.deviance(beta) - log_determinant

    def covariance(self, beta: Array) -> Array:
        return inverse_information(self.X, self.n, sigmoid(self.X @ beta))

    def step(self, beta: Array, free: Array) -> Array:
        """The scoring step, information⁻¹ × score, in the `free` coefficients."""
        p = sigmoid(self.X @ beta)
        slope = score(self.X, self.y, self.n, p)
        if self.firth:
            slope += firth_correction(self.X, self.n, p)
        step = np.zeros_like(beta)
        if free.any():
            step[free] = inverse_information(self.X[:, free], self.n, p) @ slope[free]
        return step

    def maximise(
        self, start: Array | None = None, free: Array | None = None
    ) -> Solution:
        """Repeat scoring steps; coefficients that are not `free` keep their start."""
        beta = np.zeros(self.X.shape[1]) if start is None else start
        free = np.ones(len(beta), bool) if free is None else free
        objective, iterations = self.objective(beta), 0
        while iterations < MAX_ITERATIONS:
            iterations += 1
            step = self.step(beta, free)
            # A full step can overshoot far from the maximum.
            step /= max(1, abs(self.X @ step).max() / 10)
            for _ in range(40):
                if (new := self.objective(beta + step)) <= objective + 1e-11:
                    break
                step /= 2
            beta, fall, objective = beta + step, objective - new, new
            if fall < (1e-14 if self.firth else 1e-11) * (abs(objective) + 1):
                return Solution(beta, objective, iterations, converged=True)
        return Solution(beta, objective, iterations, converged=False)


def independent_columns(X: Array) -> Array:
    """Mark each column that is not a combination of the columns before it."""
    basis = np.empty((len(X), 0))
    keep = np.zeros(X.shape[1], bool)
    for j, column in enumerate(X.T):
        rest = column - basis @ (basis.T @ column)
        rest -= basis @ (basis.T @ rest)  # a second pass removes rounding error
        if np.linalg.norm(rest) > 1e-7 * np.linalg.norm(column):
            keep[j] = True
            basis = np.column_stack([basis, rest / np.linalg.norm(rest)])
    return keep
