import datetime
import io
import json
import random
import zipfile

import openpyxl
import pandas as pd
import pytest

from course_lib.datasets import TableError, read_table, stream_texts
from course_lib.datasets.reading import base

TEXTS = ["a warm film", "a dull plot", "très bon jeu", "not for me"]
LABELS = ["pos", "neg", "pos", "neg"]
FRAME = pd.DataFrame({"text": TEXTS, "label": LABELS})
RECORDS = FRAME.to_dict("records")
GRID = [["text", "label"], *FRAME.to_numpy().tolist()]


def contents(frame):
    return sorted(zip(frame["text"], frame["label"], strict=True))


def workbook(change=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if change:
        change(sheet)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        *[
            FRAME.to_json(orient=o)
            for o in ("records", "columns", "index", "split", "table", "values")
        ],
        FRAME.to_json(orient="records", lines=True),
        "\n".join(json.dumps(record, indent=2) for record in RECORDS),
        json.dumps(FRAME.to_dict("list"), indent=1),
        json.dumps({"version": 1, "labels": ["pos", "neg"], "data": RECORDS}),
        json.dumps({"meta": {"by": "me"}, "result": {"items": RECORDS}}),
        json.dumps({"data": FRAME.to_dict("list")}),
        json.dumps({"train": RECORDS[:3], "test": RECORDS[3:]}),
        json.dumps({"pos": TEXTS[::2], "neg": TEXTS[1::2]}),
        json.dumps(dict(GRID[1:])),
        json.dumps(
            [{"data": {"text": t}, "notes": [{"choices": [c]}]} for t, c in GRID[1:]]
        ),
        json.dumps(
            [[t, {"cats": {"pos": c == "pos", "neg": c == "neg"}}] for t, c in GRID[1:]]
        ),
        "".join(f"__label__{label} {text}\n" for text, label in GRID[1:]),
        "".join(f"{text}\t__label__{label}\n" for text, label in GRID[1:]),
        "".join(f"__label__{label},{text}\n" for text, label in GRID[1:]),
        workbook(data=GRID),
        workbook(data=GRID[1:]),
        workbook(data=[["My data"], [], *[[None, *row] for row in GRID]]),
        workbook(
            about=[["Read me"]],
            codes=[["pos", "liked"], ["neg", "not"]],
            empty=[],
            data=GRID,
        ),
    ],
    ids=lambda content: repr(content[:25]),
)
@pytest.mark.parametrize("name", ["data.csv", "data.json"])
def test_every_format_reads_alike_whatever_the_file_is_called(content, name, read):
    frame = read(content, name)
    assert (contents(frame), frame.attrs["notes"]) == (contents(FRAME), [])


@pytest.mark.parametrize(
    "content",
    [
        '{"text": "one two", "tags": ["a", "b"]}\n\n{"text": "three", "tags": ["b"]}\n',
        "__label__a __label__b one two\n\n__label__b three\n",
    ],
)
def test_lists_of_labels(content, read):
    assert read(content)["label"].to_dict() == {1: ("a", "b"), 3: ("b",)}


def test_incomplete_records_and_half_an_emoji_are_reported(read):
    frame = read(
        '{"text": "cut \\ud83d", "label": 1}\n{"text": "\\ud83d\\ude00 ok", "label": 0}\n'
        '{"text": "no label"}\n{"text": null, "label": 1}\n'
    )
    assert contents(frame) == [("cut \ufffd", "1"), ("😀 ok", "0")]
    assert frame.attrs["left_out"] == {"having no label": [3], "having no text": [4]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"text": "a", "label": 1}\n{"text": "b", "lab\n', "line 2 is not valid JSON"),
        ('[\n{"text": "a",\n"label": }]', "line 3 is not valid JSON"),
        ('{"text": ["a b", "c d"], "label": [1]}', "differ in length"),
        ('{"good film": "pos", "good film": "neg"}', "twice"),
        (json.dumps({"old": RECORDS, "new": RECORDS}), "'old', 'new'.*--sheet"),
        ("// my data\n[]", "line 1 is not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        (workbook(one=GRID, two=GRID), "'one', 'two'.*--sheet"),
        (workbook(one=[*GRID, ["so so", '=IF(A2="",1,2)']]), "row 6 is a formula"),
        (workbook(one=GRID)[:900], "damaged"),
    ],
    ids=lambda value: repr(value[:25]),
)
def test_doubt_and_damage_are_refused(content, message, read):
    with pytest.raises(TableError, match=message):
        read(content, "data.json")


def test_a_sheet_goes_by_name_or_number(read, save):
    content = workbook(one=GRID, Two=GRID[:3])
    assert [len(read(content, sheet=sheet)) for sheet in ("one", "two", 2, "2")] == [
        4,
        2,
        2,
        2,
    ]
    assert read_table(save(content), sheet="Two").to_dict("index") == {
        2: RECORDS[0],
        3: RECORDS[1],
    }
    with pytest.raises(TableError, match="Did you mean 'one'"):
        read(content, sheet="ome")


def test_cells_are_read_as_their_owner_sees_them(read):
    rows = [
        ["first_x000D_\nsecond", 1.0],
        [datetime.datetime(2024, 3, 1), "1"],
        ["=) nice", 2],
        [42, None],
    ]
    frame = read(
        workbook(lambda sheet: sheet.merge_cells("B4:B5"), data=[GRID[0], *rows])
    )
    assert frame["text"].tolist() == ["first\r\nsecond", "2024-03-01", "=) nice", "42"]
    assert frame["label"].to_dict() == {2: "1", 3: "1", 4: "2", 5: "2"}
    assert "as typed in row 4" in frame.attrs["notes"][0]


def test_a_formula_gives_its_saved_result(read):
    source = zipfile.ZipFile(
        io.BytesIO(workbook(data=[GRID[0], ["fine film", "=1+1"]]))
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(b"</f>", b"</f><v>2</v>"))
    assert contents(read(file.getvalue())) == [("fine film", "2")]


def test_a_folder_for_each_class(read, save, tmp_path):
    save("très bon\n".encode("cp1252"), "pos/1.txt")
    save("schön".encode("utf-16"), "pos/more/2")
    save("dull\nand long", "neg/1.txt")
    for name in (
        "neg/.DS_Store",
        "neg/._1.txt",
        ".git/HEAD",
        "pos/Thumbs.db",
        "README",
    ):
        save("not data", name)
    save("", "neg/empty.txt")
    save(b"\x89PNG\0", "neg/plot.png")
    frame = read(tmp_path)
    assert frame.to_dict("index") == {
        "neg/1.txt": {"text": "dull\nand long", "label": "neg"},
        "pos/1.txt": {"text": "très bon", "label": "pos"},
        "pos/more/2": {"text": "schön", "label": "pos"},
    }
    for name in ("README", "neg/plot.png", "neg/empty.txt"):
        assert name in " ".join(frame.attrs["notes"])


def test_a_folder_round_the_classes_is_looked_through(read, save, tmp_path):
    save("good", "corpus/pos/1.txt")
    save("bad", "corpus/neg/1.txt")
    assert read(tmp_path)["label"].tolist() == ["neg", "pos"]


def test_an_empty_cell_in_a_workbook_of_texts_keeps_its_place(save):
    [(_, texts)] = stream_texts(save(workbook(data=[["text"], ["a b"], [], ["c"]])))
    assert texts == ["a b", "", "c"]


def test_class_folders_inside_train_and_test(read, save, tmp_path):
    save("good", "train/pos/1.txt")
    save("bad", "test/neg/1.txt")
    assert read(tmp_path).to_numpy().tolist() == [
        ["bad", "neg", "test"],
        ["good", "pos", "train"],
    ]


@pytest.mark.parametrize(
    ("limit", "content", "message"),
    [
        ("MAX_UNPACKED_BYTES", workbook(data=GRID), "unpacked, it is larger"),
        ("MAX_CELL_CHARACTERS", workbook(data=GRID), "row 2 has a cell longer"),
        ("MAX_CELL_CHARACTERS", FRAME.to_csv(), "line 2 has a cell longer"),
        ("MAX_CELL_CHARACTERS", json.dumps(RECORDS), "record 1 has a cell longer"),
        ("MAX_LINE_CHARACTERS", FRAME.to_csv(), "line 1 has a cell longer"),
        ("MAX_COLUMNS", "a,b,c,d,e,f,g,h,i,j\n", "more cells than"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_input_past_a_limit_is_refused(limit, content, message, read, monkeypatch):
    monkeypatch.setattr(base, limit, 9)
    with pytest.raises(TableError, match=message):
        read(content)


def test_a_huge_file_is_refused_unread(read, save):
    with (path := save("")).open("wb") as file:
        file.truncate(base.MAX_FILE_BYTES + 1)
    with pytest.raises(TableError, match="limit of 500,000,000 bytes"):
        read(path)


@pytest.mark.filterwarnings("ignore::course_lib.datasets.ReadingWarning")
def test_a_damaged_file_is_read_or_refused_and_never_crashes(read, save):
    rng = random.Random(0)
    samples = [FRAME.to_csv(), FRAME.to_csv(sep="\t", header=False), FRAME.to_json()]
    samples += [
        json.dumps({"data": RECORDS}),
        FRAME.to_json(orient="records", lines=True),
    ]
    readers = [read, read_table, lambda path: list(stream_texts(path))]
    outcomes = set()
    for _ in range(300):
        content = bytearray(rng.choice(samples).encode())
        for _ in range(rng.randint(1, 4)):
            at = rng.randint(0, len(content))
            content[at : at + rng.choice([0, 1, 9, 99])] = [
                rng.choice(b'",;\t\n\r []{}\0\xe9')
            ]
        try:
            rng.choice(readers)(save(bytes(content)))
            outcomes.add("read")
        except TableError:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}
