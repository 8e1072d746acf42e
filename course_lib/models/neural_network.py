"""A neural network with one hidden layer (chapter 8)."""

from collections.abc import Iterator
from typing import Self

import numpy as np
from sklearn.utils import check_random_state, gen_batches

from course_lib._types import Array, Matrix, Vector
from course_lib.models._base import (
    MatrixClassifier,
    check_count,
    check_number,
    one_hot,
    several_classes,
    warn_unconverged,
)
from course_lib.models.logistic_math import log_softmax, softmax_loss

# Training stops after this many passes, and this many steps, without progress.
PATIENT_PASSES, PATIENT_STEPS = 3, 30


def forward(X: Matrix, parameters: list[Array]) -> tuple[Array, Array]:
    """The hidden units' values, and the classes' scores."""
    U, a, W, b = parameters
    hidden = np.tanh(X @ U + a)
    return hidden, hidden @ W + b


def loss_and_gradient(
    X: Matrix, Y: Array, parameters: list[Array], alpha: float
) -> tuple[float, list[Array]]:
    """The mean penalised loss, and its slope for U, a, W and b, by back-propagation."""
    U, _, W, _ = parameters
    hidden, scores = forward(X, parameters)
    losses, errors = softmax_loss(scores, Y)
    blame = (errors @ W.T) * (1 - hidden**2)
    slopes = [
        X.T @ blame + alpha * U,
        blame.sum(axis=0),
        hidden.T @ errors + alpha * W,
        errors.sum(axis=0),
    ]
    penalty = alpha / 2 * (np.vdot(U, U) + np.vdot(W, W))
    return (losses.sum() + penalty) / len(Y), [slope / len(Y) for slope in slopes]


class _Adam:
    """Gradient descent in which each weight's step is scaled by its recent slopes."""

    def __init__(self, parameters: list[Array], rate: float) -> None:
        self.parameters, self.rate, self.steps = parameters, rate, 0
        self.means = [np.zeros_like(p) for p in parameters]
        self.squares = [np.zeros_like(p) for p in parameters]

    def step(self, slopes: list[Array]) -> None:
        self.steps += 1
        rate = self.rate * np.sqrt(1 - 0.999**self.steps) / (1 - 0.9**self.steps)
        state = zip(self.parameters, slopes, self.means, self.squares, strict=True)
        for parameter, slope, mean, square in state:
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            parameter -= rate * mean / (np.sqrt(square) + 1e-8)


class NeuralNetwork(MatrixClassifier):
    """A softmax over learnt features: one hidden layer of tanh units (chapter 8).

    Args:
        n_hidden: The number of hidden units.
        alpha: The strength of the L2 penalty on each batch, as in ``MLPClassifier``.
        learning_rate_init: The step size of the Adam optimiser.
        batch_size: The documents used for each step.
        tol: Stop when three passes (and 30 steps) lower the loss by less than this.
        max_iter: The most passes; reaching it gives a warning.
        random_state: The seed of the first weights and of the batches.

    After fitting: ``parameters_`` (U, a, W, b) and ``loss_curve_``.
    """

    def __init__(
        self,
        n_hidden: int = 32,
        *,
        alpha: float = 1e-4,
        learning_rate_init: float = 0.01,
        batch_size: int = 200,
        tol: float = 1e-3,
        max_iter: int = 500,
        random_state: int | None = 0,
    ) -> None:
        self.n_hidden = n_hidden
        self.alpha = alpha
        self.learning_rate_init = learning_rate_init
        self.batch_size = batch_size
        self.tol = tol
        self.max_iter = max_iter
        self.random_state = random_state

    def fit(self, X: Matrix, y: Vector) -> Self:
        """Learn from the rows of `X` and their labels `y`."""
        for name in ("n_hidden", "batch_size", "max_iter"):
            check_count(name, getattr(self, name))
        check_number("learning_rate_init", self.learning_rate_init)
        check_number("alpha", self.alpha, zero=True)
        check_number("tol", self.tol, zero=True)
        X, y = self._training_data(X, y)
        self.classes_ = several_classes(self, y)
        self.loss_curve_: list[float] = []
        steps_in_a_pass = np.ceil(len(y) / self.batch_size)
        patience = max(PATIENT_PASSES, int(PATIENT_STEPS / steps_in_a_pass))
        for loss in self._passes(X, y):
            self.loss_curve_.append(loss)
            self.n_iter_ = len(self.loss_curve_)
            earlier, recent = self.loss_curve_[:-patience], self.loss_curve_[-patience:]
            if earlier and min(earlier) - min(recent) < self.tol:
                return self
        warn_unconverged(self, f"{self.max_iter} passes", "Raise max_iter.")
        return self

    def hidden_values(self, X: Matrix) -> Array:
        """Documents × hidden units: the features that the network has learnt."""
        return forward(self._new_data(X), self.parameters_)[0]

    def predict_proba(self, X: Matrix) -> Array:
        """P(c | d), documents × classes."""
        return np.exp(log_softmax(forward(self._new_data(X), self.parameters_)[1]))

    def predict(self, X: Matrix) -> Array:
        """The most probable class of each document."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def _passes(self, X: Matrix, y: Array) -> Iterator[float]:
        random, Y = check_random_state(self.random_state), one_hot(y, self.classes_)
        self.parameters_: list[Array] = []
        for shape in [(X.shape[1], self.n_hidden), (self.n_hidden, Y.shape[1])]:
            # Units that start alike would stay alike; this range keeps tanh off its flats.
            limit = np.sqrt(6 / sum(shape))
            self.parameters_ += [
                random.uniform(-limit, limit, s) for s in (shape, shape[1])
            ]
        optimiser = _Adam(self.parameters_, self.learning_rate_init)
        for _ in range(self.max_iter):
            order, total = random.permutation(len(y)), 0.0
            for batch in gen_batches(len(y), self.batch_size):
                rows = order[batch]
                loss, slopes = loss_and_gradient(
                    X[rows], Y[rows], self.parameters_, self.alpha
                )
                optimiser.step(slopes)
                total += loss * len(rows)
            yield total / len(y)
