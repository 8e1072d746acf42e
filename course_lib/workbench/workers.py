"""Where the fits run: on this machine's cores, or on a Dask cluster."""

import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from joblib import Parallel, delayed
from sklearn.exceptions import ConvergenceWarning

from course_lib.workbench.fitting import Data

CONNECT_SECONDS = 10
PATIENCE_SECONDS = 60  # for a cluster with no workers

# Calls function(data, *arguments) for each tuple, and yields the results in order. The
# tuples are drawn only as workers come free, so a search can still decide to stop.
Run = Callable[[Callable[..., Any], Iterable[tuple[Any, ...]]], Iterator[Any]]


@contextmanager
def workers(data: Data, n_jobs: int, scheduler: str | None) -> Iterator[Run]:
    def locally(function: Callable[..., Any], jobs: Iterable[tuple[Any, ...]]) -> Any:
        # Threads share the counts, and the solvers release the interpreter's lock.
        parallel = Parallel(
            n_jobs,
            prefer="threads",
            return_as="generator",
            pre_dispatch="n_jobs",
            batch_size=1,
        )
        return parallel(delayed(function)(data, *arguments) for arguments in jobs)

    with warnings.catch_warnings():
        # A fit that stops early is judged, like any other, by how well it predicts.
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings(
            "ignore", "The number of unique classes"
        )  # see the notes
        if scheduler is None:
            yield locally
        else:
            warnings.filterwarnings("ignore", "Sending large graph")
            with connect(scheduler) as client:
                yield _Cluster(client, data).run


def connect(address: str) -> Any:
    try:
        from distributed import Client
    except ModuleNotFoundError:
        raise ValueError(
            '--scheduler needs Dask. In the course\'s folder, run: pip install ".[dask]"'
        ) from None
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ValueError(
            f"Cannot reach a Dask scheduler at {address}: {error}"
        ) from None


def _itself(data: Data) -> Data:
    return data


class _Cluster:
    def __init__(self, client: Any, data: Data) -> None:
        self.client = client
        # Scattered data dies with its worker. A task's result can be made again.
        self.data = client.submit(_itself, data, pure=False)

    def run(self, function: Callable[..., Any], jobs: Iterable[tuple[Any, ...]]) -> Any:
        running: deque[Any] = deque()
        for arguments in jobs:
            running.append(
                self.client.submit(function, self.data, *arguments, pure=False)
            )
            if len(running) > sum(self.client.nthreads().values()):
                yield self._result(running.popleft())
        while running:
            yield self._result(running.popleft())

    def _result(self, future: Any) -> Any:
        while True:
            try:
                return future.result(timeout=PATIENCE_SECONDS)
            except TimeoutError:
                if not self.client.nthreads():
                    raise ValueError("The Dask cluster has no workers.") from None
            except Exception as error:
                raise ValueError(
                    f"The Dask cluster failed: {error!r}. Every worker needs this version "
                    "of course-lib, and memory for all the counts."
                ) from error
