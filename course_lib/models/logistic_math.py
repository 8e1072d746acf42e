"""The mathematics of logistic regression (chapter 6).

``X`` is documents × features. For two classes ``y`` holds 0 or 1; for more, ``Y`` is
documents × classes with a single 1 in each row.
"""

import numpy as np

from course_lib._types import Array, Matrix


def sigmoid(z: Array) -> Array:
    """1 / (1 + exp(−z)), computed so that it cannot overflow."""
    return np.exp(-np.logaddexp(0, -z))


def log_softmax(Z: Array) -> Array:
    """ln of the class probabilities that each row of scores gives."""
    shifted = Z - Z.max(axis=1, keepdims=True)  # same answer, no overflow
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


def binary_loss(z: Array, y: Array) -> tuple[Array, Array]:
    """Each document's loss, −ln P(y | z), and its slope with respect to z."""
    return np.logaddexp(0, z) - y * z, sigmoid(z) - y


def softmax_loss(Z: Array, Y: Array) -> tuple[Array, Array]:
    """Each document's loss, and its slope with respect to each class's score."""
    log_p = log_softmax(Z)
    return -(Y * log_p).sum(axis=1), np.exp(log_p) - Y


def gradient_step(
    X: Matrix, y: Array, w: Array, b: float, rate: float
) -> tuple[Array, float]:
    """Move the weights and the intercept downhill on the mean loss."""
    error = sigmoid(X @ w + b) - y
    return w - rate * (X.T @ error) / len(y), b - rate * error.mean()


def newton_step(X: Array, y: Array, beta: Array) -> Array:
    """One step of Newton's method; `X` is dense, with a column of ones if wanted."""
    p = sigmoid(X @ beta)
    gradient = X.T @ (p - y)
    curvature = X.T @ (X * (p * (1 - p))[:, None])
    return beta - np.linalg.solve(curvature, gradient)
