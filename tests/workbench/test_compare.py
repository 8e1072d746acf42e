import json
import random

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn import metrics
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MultiLabelBinarizer
from typer.testing import CliRunner

from course_lib import workbench
from course_lib.cli import app
from course_lib.models import ComplementNB
from course_lib.text import BagOfWords, TfIdf
from course_lib.workbench import task as tasks
from course_lib.workbench.result import FILES


def holdout_of(result):
    return result.predictions.query("part == 'holdout'")


def test_the_written_scores_are_scikit_learns_for_the_written_predictions(done):
    _, out = done
    assert {path.name for path in out.iterdir()} == set(FILES)
    record = json.loads((out / "results.json").read_text())
    rows = pd.read_csv(out / "predictions.csv").query("part == 'holdout'")
    holdout, pair = record["holdout"], (rows.label, rows.predicted)
    assert holdout["rows"] == len(rows) == 80
    assert holdout["accuracy"] == pytest.approx(metrics.accuracy_score(*pair))
    assert holdout["macro_f1"] == pytest.approx(
        metrics.f1_score(*pair, average="macro")
    )
    assert holdout["accuracy"] > 0.8
    matrix = pd.read_csv(out / "confusion.csv", index_col=0)
    assert (matrix.to_numpy() == metrics.confusion_matrix(*pair)).all()
    recalls = pd.read_csv(out / "per_class.csv").recall
    assert recalls.tolist() == pytest.approx(
        metrics.recall_score(*pair, average=None), abs=1e-6
    )
    assert record["comparisons"][-1]["better"] == record["winner"]["name"]


def test_a_leaderboard_row_is_what_a_pipeline_fitted_inside_each_fold_scores(done):
    result, _ = done
    rows, predicted = result.predictions.query("part != 'holdout'"), []
    for fold, test in rows.groupby("part"):
        train = rows[rows.part != fold]
        model = make_pipeline(
            BagOfWords(ngram_range=(1, 2)), TfIdf(sublinear_tf=True), ComplementNB(0.3)
        ).fit(train.text, train.label)
        predicted.append(pd.Series(model.predict(test.text), test.index))
    expected = metrics.f1_score(
        rows.label, pd.concat(predicted)[rows.index], average="macro"
    )
    name = "complement naive Bayes on words and pairs (tf-idf)"
    assert result.leaderboard.macro_f1[name] == pytest.approx(expected)


def test_the_test_file_changes_no_choice_and_the_saved_model_is_the_tested_one(texts):
    train, test = texts(200, noise=0.3), texts(150, seed=1, noise=0.3)
    first = workbench.compare(train, test=test, n_jobs=1)
    second = workbench.compare(train, test=texts(50, seed=2, noise=1), n_jobs=2)
    pd.testing.assert_frame_equal(first.leaderboard, second.leaderboard)
    saved, tested = second.model.predict(test.text), holdout_of(first)
    assert saved.predicted.tolist() == tested.predicted.tolist()
    assert saved.confidence.tolist() == pytest.approx(
        tested.confidence.tolist(), abs=1e-4
    )


@pytest.mark.parametrize("copies", [1, 3])
def test_random_labels_score_at_chance(texts, copies):
    frame = texts(600 // copies, noise=1)
    respelt = [
        frame,
        frame.assign(text=frame.text.str.upper()),
        frame.assign(text=frame.text + "!"),
    ]
    result = workbench.compare(pd.concat(respelt[:copies], ignore_index=True))
    low, high = result.summary["holdout"]["intervals"]["accuracy"]
    assert low < 1 / 3 < high
    assert result.summary["holdout"]["accuracy"] < 0.5
    assert result.model.predict(texts(200, seed=5).text).confidence.mean() < 0.45
    gist = result.predictions.text.str.lower().str.strip("!")
    assert (result.predictions.groupby(gist).part.nunique() == 1).all()


@pytest.mark.parametrize("everyone_says_ok", [False, True])
def test_groups_and_copies_never_straddle_a_split(texts, everyone_says_ok):
    frame = texts(240).assign(group=np.arange(240) % 12)
    frame.loc[: 11 if everyone_says_ok else 1, "text"] = "ok"
    task = tasks.prepare(frame, None, seed=0)
    for train, test in [(task.train, task.holdout), *task.folds]:
        for column in ("group", "text"):
            assert not set(frame[column][train]) & set(frame[column][test])
    assert sorted(np.concatenate([test for _, test in task.folds])) == sorted(
        task.train
    )


def test_training_rows_that_are_in_the_test_file_are_kept_out_and_noted(texts):
    train = texts(60)
    task = tasks.prepare(train, pd.concat([train[:5], texts(20, seed=1)]), seed=0)
    assert task.train.tolist() == list(range(5, 60))
    assert any("with the holdout: 5" in note for note in task.notes)


def test_tiny_classes_are_named_and_reach_the_saved_model(texts):
    rare = [("violin cello", "music"), ("tax law", "law"), ("court law", "law")]
    train = pd.concat([texts(40), pd.DataFrame(rare, columns=["text", "label"])])
    test = pd.DataFrame({"text": ["soup today", "a comet"], "label": ["FOOD", "space"]})
    for result in (workbench.compare(train), workbench.compare(train, test=test)):
        assert "law (2), music (1)" in " ".join(result.summary["notes"])
        assert result.model.classes == ["food", "law", "music", "sport", "weather"]
    assert result.summary["holdout"]["accuracy"] == 0.5
    assert "Only the test file has 'space'" in " ".join(result.summary["notes"])


def test_several_labels(texts, tmp_path):
    one, two = texts(300), texts(300, seed=1)
    labels = [sorted({a, b}) for a, b in zip(one.label, two.label, strict=True)]
    frame = pd.DataFrame({"text": one.text + " " + two.text, "label": labels})
    unlabelled = pd.DataFrame(
        [(f"x filler {n}", []) for n in range(40)], columns=frame.columns
    )
    frame = pd.concat([frame, unlabelled])
    result = workbench.compare(frame, tmp_path)
    rows, binarise = holdout_of(result), MultiLabelBinarizer().fit(labels).transform
    for average in ("micro", "macro"):
        f1 = metrics.f1_score(
            binarise(rows.label), binarise(rows.predicted), average=average
        )
        assert result.summary["holdout"][f"{average}_f1"] == pytest.approx(f1)
        assert f1 > 0.9
    answers = workbench.load_model(tmp_path).predict(["w1 soup w2 rain w3", "x filler"])
    assert answers.predicted.tolist() == [("food", "weather"), ()]


@pytest.mark.parametrize("filler", ["的了是我你他們很也都在有", "กขคงจฉชซญดตถ"])
def test_text_without_spaces_needs_no_option(filler):
    rng, cues = random.Random(0), {"好": "推薦", "差": "難吃"}
    rows = [
        (
            "".join(rng.choices(filler, k=8))
            + cues[label]
            + "".join(rng.choices(filler, k=5)),
            label,
        )
        for label in list(cues) * 40
    ]
    result = workbench.compare(pd.DataFrame(rows, columns=["text", "label"]))
    assert result.summary["holdout"]["accuracy"] == 1
    assert result.summary["holdout"]["intervals"]["accuracy"][0] < 0.85
    assert result.model.predict(["真難吃"]).iloc[0, [0, 2]].tolist() == ["差", ""]


def test_a_spent_budget_still_gives_a_model_and_says_what_was_left_out(texts, tmp_path):
    result = workbench.compare(
        texts(100), tmp_path, time_budget=1e-6, metric="accuracy"
    )
    assert "characters" not in "".join(result.leaderboard.index)
    assert "The time budget left out: SVM on words, pairs" in " ".join(
        result.summary["notes"]
    )
    assert result.model.predict(["frost"]).predicted[0] == "weather"


def test_the_report_is_self_contained_and_shows_the_evidence(done):
    result, out = done
    page = BeautifulSoup(
        (out / "report.html").read_text(encoding="utf-8"), "html.parser"
    )
    assert not page.select("script, link, [src], [href]")
    text = " ".join(page.get_text().split())
    for part in (
        "majority baseline",
        "runner-up",
        "random seed 0",
        result.errors.text.iloc[0],
    ):
        assert part in text
    telling = result.telling_words.query("`class` == 'weather'")[:4]
    assert set(telling.word) == {"rain", "frost", "cloudy", "gale"}
    rows = result.predictions
    having = rows[rows.text.str.contains(telling.word.iloc[0])]
    assert telling.rows_in_class.iloc[0] == (having.label == "weather").sum()
    assert result.learning_curve.training_rows.tolist() == [32, 64, 128, 256]


def test_text_stays_text_in_the_report_and_the_tables(texts, tmp_path):
    frame = texts(60, noise=0.3)
    frame["text"] = "=cmd() <script>alert(1)</script> {{ 7 * 7 }} " + frame.text
    frame["label"] = frame.label.replace({"food": '"><img src=x>', "sport": "@SUM(A1)"})
    workbench.compare(frame, tmp_path)
    page = BeautifulSoup(
        (tmp_path / "report.html").read_text(encoding="utf-8"), "html.parser"
    )
    assert not page.select("script, img")
    assert "<script>alert(1)</script> {{ 7 * 7 }}" in page.get_text()
    for path in tmp_path.glob("*.csv"):
        cells = pd.read_csv(path, header=None, dtype=str).fillna("").to_numpy().ravel()
        assert not [cell for cell in cells if cell.startswith(("=", "@"))]


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda f: f[:6], [], "only 6 different texts"),
        (lambda f: f.assign(label="a"), ["--label", "label"], "only one class"),
        (
            lambda f: f.assign(label=[f"c{n}" for n in f.index]),
            ["--label", "2"],
            "too many",
        ),
        (
            lambda f: f.assign(who="me"),
            ["--group", "who", "--label", "2"],
            "too few groups",
        ),
        (lambda f: f, ["--group", "speaker"], "speaker"),
        (lambda f: f, ["--metric", "auc"], "metric must be one of"),
        (lambda f: f, ["--seed", "-1"], "seed must be"),
        (lambda f: f, ["--test", "data.csv"], "nothing to train on"),
        (lambda f: f, ["--test", "missing.csv"], "missing.csv"),
        (lambda f: f, ["--out", "data.csv"], "is an input"),
        (lambda f: f, ["--out", "data.csv/results"], "Cannot write"),
    ],
)
def test_a_mistake_is_one_message_and_writes_nothing(
    texts, tmp_path, monkeypatch, change, options, message
):
    monkeypatch.chdir(tmp_path)
    change(texts(40)).to_csv("data.csv", index=False)
    result = CliRunner().invoke(app, ["compare", "data.csv", "--out", "out", *options])
    assert isinstance(result.exception, SystemExit)
    assert result.exit_code == 1
    assert message in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["data.csv"]


def test_the_command_repeats_itself_and_never_replaces_a_users_file(texts, tmp_path):
    texts(60).to_csv(tmp_path / "data.csv", index=False)
    arguments, contents = (
        ["compare", str(tmp_path / "data.csv"), "--out", str(tmp_path)],
        [],
    )
    for _ in range(2):
        assert "Winner: " in CliRunner().invoke(app, arguments).stdout
        contents.append([(tmp_path / name).read_bytes() for name in FILES])
    assert contents[0] == contents[1]
    with pytest.raises(ValueError, match="is an input"):
        workbench.compare(tmp_path / "errors.csv", tmp_path)
    (tmp_path / "results.json").unlink()
    with pytest.raises(ValueError, match="not from an earlier comparison"):
        workbench.compare(tmp_path / "data.csv", tmp_path)


def test_input_past_the_limit_is_refused(texts, monkeypatch):
    monkeypatch.setattr(tasks, "MAX_CHARACTERS", 100)
    with pytest.raises(ValueError, match="past the limit"):
        workbench.compare(texts(40))


def test_a_frame_with_a_gap_is_refused_by_row(texts):
    frame = texts(40)
    frame.loc[7, "label"] = None
    with pytest.raises(ValueError, match="no label in rows 7"):
        workbench.compare(frame)


def test_a_holdout_of_one_speaker_is_tested_and_pointed_out(texts):
    speakers = np.resize(
        ["Ann", "Bo", "Cy", "Di", "Ed", "ann ", "BO", "cy", "di", "ed"], 200
    )
    result = workbench.compare(texts(200).assign(who=speakers), group="who")
    parts = result.predictions.groupby(np.arange(200) % 5).part.nunique()
    assert (parts == 1).all()
    assert "Groups in the holdout: only 1." in " ".join(result.summary["notes"])
    assert (
        result.summary["comparisons"][-1]["better"] == result.summary["winner"]["name"]
    )


def test_groups_that_all_have_the_same_texts_are_refused(texts):
    frame = pd.concat([texts(30).assign(who=n) for n in range(6)])
    with pytest.raises(ValueError, match="leave out --group"):
        workbench.compare(frame, group="who")


def test_labels_are_read_alike_in_both_files_and_a_final_plus_is_kept(texts, tmp_path):
    frame = texts(60).replace({"food": "B1", "sport": "B1+", "weather": "B2+"})
    frame.to_csv(tmp_path / "train.csv", index=False)
    test = texts(12, seed=1).assign(label=["B1", "B1+", "B1;B1+"] * 4)
    test.to_csv(tmp_path / "test.csv", index=False)
    result = workbench.compare(tmp_path / "train.csv", test=tmp_path / "test.csv")
    assert result.model.classes == ["B1", "B1+", "B2+"]
    assert not result.model.multilabel
