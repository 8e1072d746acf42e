import numpy as np
import pandas as pd
import pytest
from sklearn import model_selection as ms
from sklearn.pipeline import make_pipeline

from course_lib import evaluation as ev
from course_lib.models import LinearSVM, MultinomialNB, NgramClassifier, OneVsRest
from course_lib.selection import SelectTerms
from course_lib.text import BagOfWords, TfIdf

BAYES = {"Bayes": MultinomialNB()}


def noise(seed, n=100, words=5000, length=60):
    rng = np.random.default_rng(seed)
    texts = [
        " ".join(f"w{w}" for w in rng.integers(words, size=length)) for _ in range(n)
    ]
    return texts, rng.permutation(np.arange(n) % 2)


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_predictions_are_those_of_separately_fitted_pipelines(n_jobs, questions):
    data = questions.train.drop_duplicates("text")[100:700]
    models = {
        "plain": make_pipeline(BagOfWords(), MultinomialNB()),
        "pruned": make_pipeline(
            BagOfWords(min_df=2, max_df=0.3, max_features=300), TfIdf(), LinearSVM()
        ),
        "presence": make_pipeline(
            BagOfWords(binary=True, max_features=99), MultinomialNB()
        ),
        "weighted": make_pipeline(BagOfWords(), TfIdf(), LinearSVM()),
        "weighted alike": make_pipeline(BagOfWords(), TfIdf(), MultinomialNB()),
        "weighted otherwise": make_pipeline(
            BagOfWords(), TfIdf(norm=None), MultinomialNB()
        ),
        "hapaxes": make_pipeline(BagOfWords(max_df=1), MultinomialNB()),
        "characters": NgramClassifier(2),
        "selected": make_pipeline(BagOfWords(), SelectTerms(k=50), MultinomialNB()),
    }
    cv = ms.KFold(3, shuffle=True, random_state=1)
    ours = ev.cross_predict(models, data.text, data.label, cv, n_jobs=n_jobs)
    expected = {
        name: ms.cross_val_predict(m, data.text, data.label, cv=cv)
        for name, m in models.items()
    }
    assert ours.index.equals(data.index)
    assert list(ours) == list(models)
    assert (ours.to_numpy() == pd.DataFrame(expected).to_numpy()).all()


def test_selection_inside_the_folds_finds_nothing_in_noise():
    model = {"m": make_pipeline(BagOfWords(), SelectTerms(k=100), MultinomialNB())}
    scores = [
        ev.accuracy(y, ev.cross_predict(model, texts, y).m)
        for texts, y in map(noise, range(5))
    ]
    assert np.mean(scores) == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize(
    "cv",
    [5, ms.KFold(5), ms.PredefinedSplit(np.arange(200) % 3)],
    ids=["number", "splitter", "fixed"],
)
def test_copies_that_differ_in_case_and_spacing_do_not_leak(cv):
    honest, leaky = [], []
    for texts, y in map(noise, range(5)):
        texts, y = texts + [f" {text.upper()}" for text in texts], np.tile(y, 2)
        honest.append(ev.accuracy(y, ev.cross_predict(BAYES, texts, y, cv).Bayes))
        leaky.append(
            ev.accuracy(
                y, ev.cross_predict(BAYES, texts, y, cv, duplicates="ignore").Bayes
            )
        )
    assert np.mean(honest) == pytest.approx(0.5, abs=0.07)
    assert np.mean(leaky) > 0.85


@pytest.mark.parametrize(
    "cv",
    [
        3,
        ms.KFold(3),
        ms.GroupKFold(3),
        ms.LeaveOneGroupOut(),
        ms.ShuffleSplit(4, random_state=0),
        ms.LeavePOut(2),
    ],
    ids=repr,
)
def test_no_group_or_copy_straddles_a_split(cv):
    texts, y = noise(0, 60)
    texts[59], y[59] = texts[0], y[0]
    groups, texts = np.repeat(list("abcdef"), 10), np.array(texts)
    for train, test in ev.make_folds(texts, y, cv, groups=groups):
        assert not set(groups[train]) & set(groups[test])
        assert not set(texts[train]) & set(texts[test])


def test_a_small_class_is_named_and_the_pooled_score_counts_it():
    labels = ["a"] * 10 + ["b"] * 10 + ["c"] * 2
    with pytest.warns(ev.FoldWarning, match=r"'c' \(2\)"):
        predicted = ev.cross_predict(BAYES, labels, labels, duplicates="ignore")
    assert ev.pooled_scores(labels, predicted).macro_f1["Bayes"] == pytest.approx(
        0.636, abs=5e-4
    )


def test_conflicting_labels_are_listed():
    texts, y = noise(0, 20)
    texts[3], y[3] = texts[1], 1 - y[1]
    assert ev.find_duplicates(texts, y)[
        ["rows", "labels", "conflict"]
    ].values.tolist() == [[[1, 3], [0, 1], True]]
    with pytest.warns(ev.FoldWarning, match=r"different labels in rows \[1, 3\]"):
        ev.make_folds(texts, y, 2)


def test_repeats_give_a_row_for_each_test_and_do_not_narrow_the_interval():
    texts, y = noise(0, 40)
    cv = ms.RepeatedStratifiedKFold(n_splits=4, n_repeats=5, random_state=0)
    predicted = ev.cross_predict(BAYES, texts, y, cv)
    assert (predicted.index.names, len(predicted)) == (["split", "row"], 200)
    pooled = ev.pooled_scores(y, predicted).loc["Bayes"]
    assert pooled.accuracy == pytest.approx(
        ev.fold_scores(BAYES, texts, y, cv).Bayes.mean()
    )
    assert pooled.high - pooled.low > 0.28


def test_several_labels_and_leave_one_out():
    texts = [f"{words} {n}" for words in ("oil", "oil ship", "ship") for n in range(4)]
    labels = [tuple(text.split()[:-1]) for text in texts]
    for cv in (2, ms.LeaveOneOut()):
        assert (
            ev.cross_predict(
                {"m": OneVsRest(LinearSVM(10))}, texts, labels, cv
            ).m.tolist()
            == labels
        )


def test_bad_input_is_refused():
    texts, y = noise(0, 20)
    with pytest.raises(ValueError, match="20 texts but 19 labels"):
        ev.cross_predict(BAYES, texts, y[1:])
    with pytest.raises(ValueError, match="GroupKFold needs groups"):
        ev.cross_predict(BAYES, texts, y, ms.GroupKFold())
    with pytest.raises(ValueError, match="map names to models"):
        ev.cross_predict([MultinomialNB()], texts, y)
