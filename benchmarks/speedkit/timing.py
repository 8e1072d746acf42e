"""Measuring one piece of work, and printing the result as a row of Markdown."""

import ctypes
import multiprocessing
import resource
import sys
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import psutil

# Quick work is repeated, and its best run counts.
REPEATS, ENOUGH_SECONDS = 5, 1.0

PEER_COLUMNS = ["Ours s", "Peer s", "Speed-up", "Ours MB", "Peer MB"]


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    result: Any

    @property
    def seconds(self) -> str:
        return f"{figure(self.cpu)} ({figure(self.wall)})"


def figure(value: float) -> str:
    return (
        f"{value:,.0f}"
        if value >= 100
        else f"{value:#.3g}"
        if value >= 1
        else f"{value:#.2g}"
    )


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def measure(work: Callable[[], Any], warm_up: Callable[[], Any] | None = None) -> Cost:
    """Run `work` in a forked process, so that the peak of memory is its own.

    `warm_up` first loads code and compiled loops. Memory is the rise from then on.
    """
    with suppress(AttributeError):
        ctypes.CDLL(None).malloc_trim(0)  # or the child would reuse freed pages unseen
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(_run(work, warm_up)))
    child.start()
    sender.close()
    try:
        return receiver.recv()
    finally:
        child.join()


def _run(work: Callable[[], Any], warm_up: Callable[[], Any] | None) -> Cost:
    warnings.simplefilter("ignore")
    if warm_up:
        warm_up()
    before, runs = psutil.Process().memory_info().rss / 1e6, list[Cost]()
    while len(runs) < REPEATS and sum(run.cpu for run in runs) < ENOUGH_SECONDS:
        cpu, wall = time.process_time(), time.perf_counter()
        result = work()
        seconds = time.process_time() - cpu, time.perf_counter() - wall
        runs.append(Cost(*seconds, max(peak_megabytes() - before, 0), result))
    best = min(runs, key=lambda run: run.cpu)
    return best._replace(megabytes=runs[0].megabytes)


def header(*names: str) -> None:
    row(*names)
    row(*["---"] * len(names))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def against(ours: Cost, peer: Cost, target: float | None = None) -> list[str]:
    """The cells under `PEER_COLUMNS`."""
    ratio = peer.cpu / ours.cpu
    verdict = " **missed**" if target and ratio < target else ""
    memory = [f"{cost.megabytes:,.0f}" for cost in (ours, peer)]
    return [ours.seconds, peer.seconds, f"{figure(ratio)}×{verdict}", *memory]
