"""Scores, intervals and paired tests in which copies and groups count as one observation.

Every score is a function of summed counts, so a resample is one matrix product.
"""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from course_lib._normal import z_for
from course_lib._types import Array
from course_lib.evaluation import Comparison, Interval
from course_lib.evaluation.intervals import wilson_limits
from course_lib.workbench.task import Task

METRICS = {"macro_f1": "macro F1", "accuracy": "accuracy", "micro_f1": "micro F1"}
LEVEL = 0.95
RESAMPLES = 1000
FEWEST_GROUPS = 10  # with fewer, resampling groups can show next to nothing


def _tallies(Y: Array, picked: Array) -> sparse.csr_array:
    """For each row: its hits by class, its errors by class, whether it is right, and 1."""
    right = (picked == Y).all(axis=1, keepdims=True)
    parts = [Y & picked, Y ^ picked, right, np.ones_like(right)]
    return sparse.hstack([sparse.csr_array(part) for part in parts], "csr", float)


def _metric(totals: Array, metric: str) -> Array:
    if metric == "accuracy":
        return totals[..., -2] / totals[..., -1]
    hits, errors = np.split(totals[..., :-2], 2, axis=-1)
    if metric == "micro_f1":
        hits, errors = (a.sum(axis=-1, keepdims=True) for a in (hits, errors))
    # A class that is neither present nor predicted has no F1, and is left out.
    mentions = 2 * hits + errors
    f1 = 2 * hits / np.maximum(mentions, 1)
    return f1.sum(axis=-1) / np.maximum((mentions > 0).sum(axis=-1), 1)


def score(Y: Array, picked: Array, metric: str) -> float:
    return float(_metric(_tallies(Y, picked).sum(axis=0), metric))


class Judge:
    """Judges answers to fixed rows, whose true classes are `Y`.

    Rows with one number in `units` are resampled together, or if there are too few such
    groups, those with one number in `copies`.
    """

    def __init__(self, Y: Array, units: Array, copies: Array, seed: int) -> None:
        self.Y, self.seed = Y, seed
        if len(set(units)) < FEWEST_GROUPS:
            units = copies
        numbers = np.unique(units, return_inverse=True)[1]
        self._summing = sparse.csr_array(
            (np.ones(len(Y)), (numbers, np.arange(len(Y))))
        )
        self.n_units = self._summing.shape[0]
        # How many different texts, each counted once, would give a score as steady.
        times = np.unique(copies, return_counts=True)[1]
        self._worth = round(len(Y) ** 2 / int(times @ times))

    def _by_unit(self, picked: Array) -> sparse.csr_array:
        return self._summing @ _tallies(self.Y, picked)

    def _draws(self, coin: bool) -> Iterator[Array]:
        """Resamples × units: how often each is drawn, or else a coin toss for each."""
        rng, n = np.random.default_rng(self.seed), self.n_units
        for batch in np.array_split(
            np.arange(RESAMPLES), min(1 + n // 2000, RESAMPLES)
        ):
            drawn = rng.integers(2 if coin else n, size=(len(batch), n))
            yield (
                drawn
                if coin
                else np.array([np.bincount(r, minlength=n) for r in drawn])
            )

    def _resampled(self, answers: list[Array], metric: str) -> Array:
        tallies = [self._by_unit(picked) for picked in answers]
        return np.hstack(
            [
                [_metric(times @ t, metric) for t in tallies]
                for times in self._draws(coin=False)
            ]
        )

    def intervals(self, answers: list[Array], metric: str) -> list[Interval]:
        """Percentile bootstrap intervals, never narrower than Wilson's for a proportion."""
        intervals = []
        for picked, draws in zip(
            answers, self._resampled(answers, metric), strict=True
        ):
            estimate = score(self.Y, picked, metric)
            low, high = np.quantile(draws, [0.5 - LEVEL / 2, 0.5 + LEVEL / 2])
            # Resampling cannot invent the errors that a small test set happened to miss.
            floor, ceiling = wilson_limits(estimate, self._worth, z_for(LEVEL))
            limits = np.clip([min(low, floor), max(high, ceiling)], 0, 1).tolist()
            intervals.append(
                Interval(estimate, limits[0], limits[1], LEVEL, "bootstrap")
            )
        return intervals

    def compare(
        self, a: Array, b: Array, metric: str, names: tuple[str, str]
    ) -> Comparison:
        """If the models were alike, swapping their answers at random would change nothing."""
        difference = score(self.Y, a, metric) - score(self.Y, b, metric)
        first, second = self._by_unit(a), self._by_unit(b)
        as_large = 0
        for swapped in self._draws(coin=True):
            moved = swapped @ (second - first)
            gaps = _metric(first.sum(axis=0) + moved, metric)
            gaps -= _metric(second.sum(axis=0) - moved, metric)
            as_large += int((abs(gaps) >= abs(difference) - 1e-12).sum())
        draws = np.subtract(*self._resampled([a, b], metric))
        low, high = np.quantile(draws, [0.5 - LEVEL / 2, 0.5 + LEVEL / 2]).tolist()
        p = (as_large + 1) / (RESAMPLES + 1)
        return Comparison(difference, low, high, p, LEVEL, "paired permutation", names)


def judge_of(task: Task, rows: Array, seed: int) -> Judge:
    return Judge(task.Y[rows], task.units[rows], task.copies[rows], seed)
