"""Our time and memory beside a peer's, as the tables of docs/performance.md.

python -m benchmarks.speed
python -m benchmarks.speed counts folds --corpora banking77
python -m benchmarks.speed --models LinearSVM NBSVM
"""

import argparse
import os
from collections.abc import Callable

from threadpoolctl import threadpool_limits

from benchmarks.speedkit import data, experiments, scale, twins
from course_lib import datasets


def main() -> None:
    tables: dict[str, Callable[[list[str]], None]] = {
        "counts": experiments.counts,
        "folds": experiments.folds,
        "models": lambda corpora: twins.twins(corpora, options.models or twins.PAIRS),
        "subtraction": experiments.subtraction,
        "nltk": experiments.versus_nltk,
        "start": scale.start_up,
        "scale": scale.ten_times,
        "stream": scale.stream,
    }
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("tables", nargs="*", help=f"any of: {', '.join(tables)}")
    parser.add_argument(
        "--corpora", nargs="+", choices=data.CORPORA, default=data.CORPORA
    )
    parser.add_argument("--models", nargs="+", choices=list(twins.PAIRS))
    options = parser.parse_args()
    if unknown := set(options.tables) - set(tables):
        parser.error(
            f"no table is called {unknown.pop()}; choose from {', '.join(tables)}"
        )
    corpora = [name for name in options.corpora if datasets.locate(name)]
    for name in sorted(set(options.corpora) - set(corpora)):
        print(f"Skipping {name}. Get it with `course-lib data fetch {name}`.")
    print("Seconds are CPU time, with wall time in brackets.")
    with threadpool_limits(1):
        for name in options.tables or (["models"] if options.models else tables):
            print(f"\n## {name}\n", flush=True)
            tables[name](corpora)
    print(
        f"\n{sum(os.times()[:4]) / 60:.1f} CPU minutes; load {os.getloadavg()[2]:.1f}."
    )


if __name__ == "__main__":
    main()
