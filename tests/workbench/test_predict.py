import csv
import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from course_lib import workbench
from course_lib.cli import app
from course_lib.workbench import model_file

FORMAT_1 = Path(__file__).with_name("format_1")


def test_rows_order_and_columns_are_kept(done, tmp_path):
    rows = [
        ["id", "a much longer remark", "sentence", "flag"],
        ["007", "nothing to do with the matter in hand", ' the "soup",\nagain ', "NA"],
        ["-1", "some more words that are not the text", "", ""],
        ["=1+1", "and again a rather long remark here", "ξένος λόγος, 1", "x"],
        ["4", "and one more for good measure too", "rain and frost", ""],
    ]
    with (tmp_path / "new.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    arguments = [
        done[1] / "model.zip",
        tmp_path / "new.csv",
        "--out",
        tmp_path / "out.csv",
    ]
    result = CliRunner().invoke(app, ["predict", *map(str, arguments)])
    assert "Labelled 4 rows" in result.stdout
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *found = csv.reader(file)
    assert header == [*rows[0], "predicted", "confidence", "flag_2"]
    rows[3][0] = "'=1+1"
    assert [row[:4] for row in found] == rows[1:]
    assert [row[6] for row in found] == ["", "empty text", "no known word", ""]
    assert [found[0][4], found[3][4]] == ["food", "weather"]
    assert found[1][4:6] == found[2][4:6]
    assert float(found[1][5]) < 0.4 < 0.7 < float(found[3][5])


def test_confidence_is_the_share_that_are_right(done, texts):
    new = texts(2000, seed=9, noise=0.15)
    found = workbench.load_model(done[1]).predict(new.text)
    assert found.confidence.mean() == pytest.approx(
        (found.predicted == new.label).mean(), abs=0.04
    )
    pd.testing.assert_frame_equal(found, done[0].model.predict(new.text))


@pytest.mark.parametrize("name", ["single", "several"])
def test_a_model_of_format_1_predicts_as_it_did(name):
    stored = json.loads((FORMAT_1 / f"{name}.json").read_text(encoding="utf-8"))
    model = workbench.load_model(FORMAT_1 / f"{name}.zip")
    found = model.predict(stored["text"])
    assert json.loads(json.dumps(found.predicted.tolist())) == stored["predicted"]
    assert found.flag.tolist() == stored["flag"]
    assert found.confidence.tolist() == pytest.approx(stored["confidence"], abs=1e-5)


def array_bytes(array):
    buffer = io.BytesIO()
    np.save(buffer, array, allow_pickle=True)
    return buffer.getvalue()


def edited(**changes):
    return lambda content: json.dumps(json.loads(content) | changes)


@pytest.mark.parametrize(
    ("member", "change", "message"),
    [
        ("model.json", edited(format=2), "Upgrade course-lib"),
        ("model.json", edited(classes=["a"]), "wrong shape"),
        ("model.json", edited(calibration={"scale": "x"}), "damaged"),
        ("model.json", edited(layers=[]), "incomplete"),
        ("model.json", lambda content: "[]", "damaged"),
        (
            "weights-0.npy",
            lambda content: array_bytes(np.array([print])),
            "other than numbers",
        ),
        ("weights-0.npy", lambda content: content[:-8], "damaged"),
        ("terms-words.json", lambda content: "[1]", "not distinct names"),
    ],
)
def test_a_damaged_model_is_refused(tmp_path, member, change, message):
    with (
        zipfile.ZipFile(FORMAT_1 / "single.zip") as old,
        zipfile.ZipFile(tmp_path / "model.zip", "w") as new,
    ):
        for name in old.namelist():
            new.writestr(
                name, change(old.read(name)) if name == member else old.read(name)
            )
    with pytest.raises(workbench.ModelError, match=message):
        workbench.load_model(tmp_path)


def test_a_model_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(model_file, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(workbench.ModelError, match="unpacks to over 1,000"):
        workbench.load_model(FORMAT_1 / "single.zip")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("new.txt model.zip --out out.csv", "is not a model.zip"),
        ("model.zip new.txt --out new.txt", "is an input"),
        ("model.zip new.txt --out out.xlsx", "call it out.csv"),
        ("model.zip missing.txt --out out.csv", "missing.txt"),
        ("model.zip new.txt --out .", "not a file"),
    ],
)
def test_a_mistake_is_one_message_and_writes_nothing(
    tmp_path, monkeypatch, arguments, message
):
    monkeypatch.chdir(tmp_path)
    Path("model.zip").write_bytes((FORMAT_1 / "single.zip").read_bytes())
    Path("new.txt").write_text("some soup\nmore rain\n")
    result = CliRunner().invoke(app, ["predict", *arguments.split()])
    assert isinstance(result.exception, SystemExit)
    assert message in result.stderr
    assert Path("new.txt").read_text() == "some soup\nmore rain\n"
    assert len(list(tmp_path.iterdir())) == 2
