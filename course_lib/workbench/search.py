"""The search: every candidate on every fold, then ensembles of them, ranked."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from course_lib._types import Array
from course_lib.evaluation.folds import Split
from course_lib.workbench import blending
from course_lib.workbench.answers import decide
from course_lib.workbench.blending import Blend
from course_lib.workbench.candidates import FEATURES, Candidate, is_skewed
from course_lib.workbench.fitting import Data, by_features, score_rows
from course_lib.workbench.scoring import score
from course_lib.workbench.task import Task
from course_lib.workbench.workers import Run

# The search may take this share of the time; testing and refitting need the rest.
SEARCH_SHARE = 0.55


@dataclass(frozen=True)
class Entry:
    """A line of the leaderboard. `scores` are out of fold, for the training rows."""

    name: str
    blend: Blend
    scores: Array
    picked: Array
    ensemble: bool


class Search:
    def __init__(
        self, task: Task, data: Data, run: Run, say: Callable[[str, float], None]
    ) -> None:
        self.task, self.data, self.run, self.say = task, data, run, say
        self.Y = task.Y[task.train]
        self.at_least_one = bool(self.Y.any(axis=1).all())
        self.tests = [np.searchsorted(task.train, test) for _, test in task.folds]
        self.settled = np.zeros(self.Y.shape, np.float32)
        for (train, _), test in zip(task.folds, self.tests, strict=True):
            self.settled[test] = data.settled(train)
        self.tried: list[Candidate] = []
        self.members = np.zeros((*self.Y.shape, 0), np.float32)

    def decide(self, scores: Array) -> Array:
        return decide(scores, self.task.multilabel, self.at_least_one)

    def try_candidates(self, candidates: list[Candidate], deadline: float) -> None:
        """Score each out of fold, passing over features that would overrun the deadline."""
        groups, folds, started = (
            by_features(candidates),
            self.task.folds,
            time.monotonic(),
        )
        allowed, finished = SEARCH_SHARE * (deadline - started), 0.0
        chosen: list[list[Candidate]] = []

        def cost(group: list[Candidate]) -> float:
            blocks = FEATURES[group[0].features]
            return (1 + len(group)) * sum(
                self.data.counts[kind].nnz for kind, _ in blocks
            )

        def jobs() -> Iterator[tuple[Any, ...]]:
            for group in groups:
                spent, planned = (
                    time.monotonic() - started,
                    sum(map(cost, [*chosen, group])),
                )
                # A fit's time grows more slowly than its counts do.
                expected = spent * (planned / finished) ** 0.5 if finished else spent
                if not chosen or expected < allowed:
                    chosen.append(group)
                    yield from ((group, train, test) for train, test in folds)

        members = np.zeros((*self.Y.shape, len(candidates)), np.float32)
        for done, scores in enumerate(self.run(score_rows, jobs())):
            group, fold = chosen[done // len(folds)], done % len(folds)
            if fold == 0:
                self.tried += group
            columns = slice(len(self.tried) - len(group), len(self.tried))
            members[self.tests[fold], :, columns] = np.stack(scores, axis=-1)
            finished += cost(group) / len(folds)
            self.say(
                f"Trying {group[0].features}", 0.6 * finished / sum(map(cost, groups))
            )
        self.members = np.ascontiguousarray(members[..., : len(self.tried)])

    def leaderboard(self, metric: str) -> list[Entry]:
        """Best first. A tie goes to the single model, and then to the quicker one."""

        def ranked(entries: list[Entry]) -> list[Entry]:
            return sorted(
                entries, key=lambda entry: -score(self.Y, entry.picked, metric)
            )

        singles = ranked(
            [
                self._entry(candidate.name, False, self._fixed(weights))
                for candidate, weights in zip(
                    self.tried, np.eye(len(self.tried)), strict=True
                )
            ]
        )
        ensembles = []
        for name, learn in self._ensembles(singles).items():
            self.say(f"Trying {name}", 0.65)
            ensembles.append(self._entry(name, True, learn))
        return ranked(singles + ensembles)

    def _fixed(self, weights: Array) -> Callable[..., Blend]:
        return lambda *_: Blend(weights, np.zeros(self.Y.shape[1]))

    def _ensembles(self, singles: list[Entry]) -> dict[str, Callable[..., Blend]]:
        if len(singles) < 3:
            return {}
        best = sum(entry.blend.weights for entry in singles[:3])
        stack = partial(blending.stack, multilabel=self.task.multilabel)
        ensembles: dict[str, Callable[..., Blend]] = {
            "soft vote of the best three": self._fixed(
                best / blending.spreads(self.members)
            ),
            "stacking": partial(stack, favour_rare=False),
        }
        if is_skewed(self.Y) and not self.task.multilabel:
            ensembles["stacking with class weights"] = partial(stack, favour_rare=True)
        return ensembles

    def _entry(self, name: str, ensemble: bool, learn: Callable[..., Blend]) -> Entry:
        """Whatever `learn` fits, it fits without the fold on which it is scored."""

        def blend_from(rows: Array | slice) -> Blend:
            known = self.members[rows], self.settled[rows], self.Y[rows]
            blend = learn(*known)
            return (
                blending.with_thresholds(blend, *known)
                if self.task.multilabel
                else blend
            )

        scores = np.zeros(self.Y.shape, np.float32)
        for test in self.tests:
            others = np.setdiff1d(np.arange(len(self.Y)), test)
            scores[test] = blend_from(others).scores(self.members[test])
        picked = self.decide(scores + self.settled)
        return Entry(name, blend_from(slice(None)), scores, picked, ensemble)

    def members_of(self, entries: list[Entry]) -> list[Candidate]:
        used = np.any([entry.blend.weights > 0 for entry in entries], axis=0)
        return [
            candidate
            for candidate, needed in zip(self.tried, used, strict=True)
            if needed
        ]

    def refit_and_score(
        self, entries: list[Entry], splits: list[Split]
    ) -> list[list[Array]]:
        """For each split, each entry's scores for its test rows."""
        groups = by_features(self.members_of(entries))
        results = iter(
            list(
                self.run(score_rows, ((g, *split) for split in splits for g in groups))
            )
        )
        scored = []
        for train, test in splits:
            members = np.zeros((len(test), *self.members.shape[1:]), np.float32)
            for group in groups:
                for candidate, scores in zip(group, next(results), strict=True):
                    members[..., self.tried.index(candidate)] = scores
            settled = self.data.settled(train)
            scored.append([entry.blend.scores(members) + settled for entry in entries])
        return scored
