"""`compare` with its defaults against the best peer, on the same splits.

    python -m benchmarks.workbench_accuracy [CORPUS…]

A corpus with ten folds gets ten whole searches, each tested on the fold it never saw.
"""

import sys
from collections import Counter
from collections.abc import Iterator

import numpy as np
import pandas as pd

from course_lib import datasets, workbench

# The best of stock scikit-learn, fastText, a pipeline built by hand, and Wang and
# Manning's models. The macro F1 is a goal; the best peer has 49.2.
TARGETS = {
    "movie_reviews": {"accuracy": 89.2},
    "sentence_polarity": {"accuracy": 79.4},
    "subjectivity": {"accuracy": 93.0},
    "questions": {"accuracy": 90.4},
    "banking77": {"accuracy": 91.4},
    "reuters": {"micro_f1": 87.8, "macro_f1": 55.0},
}


def test_rows(corpus: pd.DataFrame) -> Iterator[pd.Series]:
    if "fold" in corpus:
        yield from (corpus.fold == fold for fold in sorted(set(corpus.fold)))
    else:
        yield corpus.split == "test"


def measure(name: str) -> bool:
    corpus = datasets.load(name)
    rows = corpus[["text", "label"]]
    runs = [
        workbench.compare(rows[~t], test=rows[t]).summary for t in test_rows(corpus)
    ]
    if any("time budget" in note for run in runs for note in run["notes"]):
        print(f"The time budget cut a search on {name} short.", file=sys.stderr)
    winners = Counter(run["winner"]["name"] for run in runs).most_common()
    sizes, met = [run["holdout"]["rows"] for run in runs], []
    for metric, target in TARGETS[name].items():
        score = 100 * np.average(
            [run["holdout"][metric] for run in runs], weights=sizes
        )
        met.append(score >= target - 1e-9)
        chosen = "; ".join(f"{model} ({times})" for model, times in winners)
        verdict = "met" if met[-1] else "**missed**"
        print(
            f"| {name} | {metric} | {score:.2f} | {target} | {verdict} | {chosen} |",
            flush=True,
        )
    return all(met)


if __name__ == "__main__":
    print("| Corpus | Score | Ours | Target | | Winners |\n|---|---|---:|---:|---|---|")
    missed = [name for name in sys.argv[1:] or TARGETS if not measure(name)]
    print(f"Missed: {', '.join(missed) or 'none'}")
