"""Every model on the Reuters stories, as sparse tf-idf: time and peak memory.

Single-label models get each story's first topic. A dense copy of the training matrix
would take 2 GB, so a model that stays far below that has not made one.
"""

import resource
import sys
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from sklearn.pipeline import make_pipeline

from course_lib import datasets, models
from course_lib.text import BagOfWords, TfIdf

PAIR = [("bayes", models.ComplementNB()), ("svm", models.LinearSVM())]
SETTINGS: dict[str, dict[str, Any]] = {
    "Perceptron": {"average": True},
    "KernelSVM": {"kernel": "linear"},
    "RandomForest": {"n_estimators": 20},
    "Bagging": {"n_estimators": 3},
    "GradientBoosting": {"n_estimators": 3, "learning_rate": 0.01},
    "Voting": {"estimators": PAIR},
    "Stacking": {"estimators": PAIR, "cv": 2},
}


def measure(name: str) -> str:
    stories = datasets.load("reuters")
    train, test = (stories[stories.split == split] for split in ("train", "test"))
    features = make_pipeline(BagOfWords(), TfIdf(sublinear_tf=True))
    X, X_test = features.fit_transform(train.text), features.transform(test.text)
    y = train.label if name == "OneVsRest" else train.label.str[0]
    settings = SETTINGS.get(name, {})
    start = time.monotonic()
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        getattr(models, name)(**settings).fit(X, y).predict(X_test)
    seconds = time.monotonic() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    shown = ", ".join(f"{k}={v}" for k, v in settings.items() if k != "estimators")
    return f"| `{name}({shown})` | {seconds:.1f} | {megabytes:.0f} |"


def main() -> None:
    print("| Model | Seconds | Peak MB |\n|---|---:|---:|")
    for name in sys.argv[1:] or models.__all__:
        if hasattr(getattr(models, name), "fit") and name != "NgramClassifier":
            # A process for each, so that the peaks are apart.
            with ProcessPoolExecutor(1) as pool:
                print(pool.submit(measure, name).result(), flush=True)


if __name__ == "__main__":
    main()
