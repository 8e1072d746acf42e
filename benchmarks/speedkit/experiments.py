"""Whole experiments from raw text, against scikit-learn and NLTK."""

import tempfile
from functools import partial
from typing import Any

import nltk
import numpy as np
import pandas as pd
from sklearn import linear_model, naive_bayes, neighbors, svm
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline

from benchmarks.speedkit import data
from benchmarks.speedkit.timing import PEER_COLUMNS, against, header, measure, row
from benchmarks.speedkit.twins import accuracy
from course_lib import evaluation, models
from course_lib.text import BagOfWords, TfIdf, tokenize

TERMS: dict[str, dict[str, Any]] = {
    "words": {},
    "word 1–2-grams": {"ngram_range": (1, 2)},
    "word 1–3-grams": {"ngram_range": (1, 3)},
    "`char_wb` 1–5-grams": {"analyzer": "char_wb", "ngram_range": (1, 5)},
}
ALPHAS = np.geomspace(0.001, 10, 9)
REFITS = 10


def counts(corpora: list[str]) -> None:
    def run(words: Any, texts: data.Task) -> None:
        words = clone(words)
        words.fit_transform(texts.X)
        words.transform(texts.X_test)

    header("Terms", "Corpus", *PEER_COLUMNS)
    for name, settings in TERMS.items():
        for corpus in corpora:
            texts = data.task(corpus, "texts")
            ours, peer = (
                measure(partial(run, words, texts), partial(run, words, texts.tiny()))
                for words in (BagOfWords(**settings), CountVectorizer(**settings))
            )
            row(name, corpus, *against(ours, peer, 2))


def _five(ours: bool, memory: str | None = None) -> dict[str, Any]:
    words, weights = (
        (BagOfWords, TfIdf) if ours else (CountVectorizer, TfidfTransformer)
    )
    bayes = models if ours else naive_bayes
    logistic = (models if ours else linear_model).LogisticRegression(tol=1e-4)
    nearest = models.KNearestNeighbors if ours else neighbors.KNeighborsClassifier
    steps = {
        "multinomial": [bayes.MultinomialNB()],
        "Bernoulli": [bayes.BernoulliNB()],
        "SVM": [
            weights(),
            models.LinearSVM() if ours else svm.LinearSVC(random_state=0),
        ],
        "logistic": [weights(), logistic],
        "neighbours": [weights(), nearest(metric="cosine")],
    }
    return {
        k: make_pipeline(words(), *rest, memory=memory) for k, rest in steps.items()
    }


def _together(texts: list[str], y: Any, folds: list[Any]) -> pd.DataFrame:
    return evaluation.cross_predict(_five(True), texts, y, folds, duplicates="ignore")


def _apart(
    ours: bool, cached: bool, texts: list[str], y: Any, folds: list[Any]
) -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as folder:
        five = _five(ours, folder if cached else None).items()
        return pd.DataFrame(
            {k: cross_val_predict(m, texts, y, cv=folds) for k, m in five}
        )


def folds(corpora: list[str]) -> None:
    peers = {
        "scikit-learn": (False, False, 15),
        "with `memory=`": (False, True, None),
        "our pipelines, unshared": (True, False, None),
    }
    header("Corpus", "Peer", *PEER_COLUMNS, "Mean accuracy %", "Same predictions %")
    for corpus in corpora:
        table = data.frame(corpus)
        if corpus == "reuters":  # ten folds need ten stories of every class
            table = table[table.label.isin(table.label.value_counts().index[:10])]
        texts, y = table.text.tolist(), table.label.to_numpy(object)
        splits = list(StratifiedKFold(10, shuffle=True, random_state=0).split(y, y))
        tiny = data.task(corpus, "texts").tiny()
        few = list(tiny.X), tiny.y, list(StratifiedKFold(2).split(tiny.y, tiny.y))
        ours = measure(partial(_together, texts, y, splits), partial(_together, *few))
        for name, (is_ours, cached, target) in peers.items():
            run = partial(_apart, is_ours, cached)
            peer = measure(partial(run, texts, y, splits), partial(run, *few))
            a, b = ours.result.to_numpy(), peer.result.to_numpy()
            if is_ours and (a != b).any():
                raise SystemExit(f"Sharing steps changed predictions on {corpus}.")
            scores = " / ".join(f"{100 * (p == y[:, None]).mean():.1f}" for p in (a, b))
            row(
                corpus,
                name,
                *against(ours, peer, target),
                scores,
                f"{100 * (a == b).mean():.1f}",
            )


def _refit(task: data.Task, rows: Any) -> Any:
    found = []
    for i in rows:
        others = np.delete(np.arange(len(task.y)), i)
        model = naive_bayes.MultinomialNB().fit(task.X[others], task.y[others])
        found.append(model.predict(task.X[[i]])[0])
    return found


def subtraction(corpora: list[str]) -> None:
    header("Work", "Corpus", *PEER_COLUMNS)
    for corpus in corpora:
        task, bayes = data.task(corpus, "counts"), models.MultinomialNB()
        rows = np.linspace(0, len(task.y) - 1, REFITS).astype(int)
        refits = measure(partial(_refit, task, rows))
        once = measure(partial(evaluation.leave_one_out, bayes, task.X, task.y))
        if once.result.idxmax(axis=1)[rows].tolist() != refits.result:
            raise SystemExit(f"Subtracting and refitting disagree on {corpus}.")
        search = measure(
            partial(evaluation.search_smoothing, bayes, task.X, task.y, ALPHAS)
        )
        for name, ours, n in [
            ("`leave_one_out`", once, 1),
            ("`search_smoothing`", search, len(ALPHAS)),
        ]:
            factor = n * len(task.y) / REFITS
            peer = refits._replace(cpu=refits.cpu * factor, wall=refits.wall * factor)
            row(name, corpus, *against(ours, peer, 100))


def _nltk_accuracy(train: Any, task: data.Task) -> float:
    X, X_test = ([dict.fromkeys(tokenize(t), True) for t in part] for part in task[::2])
    classifier = train(list(zip(X, task.y, strict=True)))
    return float(np.mean(classifier.classify_many(X_test) == task.y_test))


def versus_nltk(corpora: list[str]) -> None:
    maxent = partial(nltk.MaxentClassifier.train, algorithm="gis", trace=0, max_iter=10)
    pairs = {
        "`MultinomialNB`": (
            models.MultinomialNB(0.5),
            nltk.NaiveBayesClassifier.train,
            2000,
        ),
        "`Maxent`": (models.Maxent(), maxent, 300),
    }
    header("Model", "Corpus", *PEER_COLUMNS, "Accuracy %")
    for name, (model, train, size) in pairs.items():
        for corpus in corpora:
            task = data.task(corpus, "texts").sample(size)
            rows = np.linspace(0, len(task.y_test) - 1, 400).astype(int)
            task = task._replace(X_test=task.X_test[rows], y_test=task.y_test[rows])
            pipeline = make_pipeline(BagOfWords(binary=True), model)
            ours = measure(
                partial(accuracy, pipeline, task),
                partial(accuracy, pipeline, task.tiny()),
            )
            peer = measure(partial(_nltk_accuracy, train, task))
            row(
                name,
                corpus,
                *against(ours, peer),
                f"{100 * ours.result:.1f} / {100 * peer.result:.1f}",
            )
