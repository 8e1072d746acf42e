import pytest

from course_lib.datasets import TableError


def labelled(cells, header="label"):
    rows = (f"this is text number {n}\t{cell}\n" for n, cell in enumerate(cells))
    return f"text\t{header}\n" + "".join(rows)


def test_spellings_are_merged_and_incomplete_rows_named(read):
    frame = read(
        "text,label\ngreat fun,pos\nloved it,Pos\nreally good,pos \ndull,neg\n"
        "awful,NEG\nno label here,\n,neg\n"
    )
    assert frame["label"].tolist() == ["pos"] * 3 + ["neg"] * 2
    assert frame.attrs["notes"] == [
        "Label spellings were merged: 'Pos' as 'pos', 'NEG' as 'neg'.",
        "Left out, having no label: line 7.",
        "Left out, having no text: line 8.",
    ]


def test_one_and_one_point_nought_are_one_label(read):
    frame = read(labelled(["1.0", "1.0", "1", "1.5", "10", "10."]))
    assert frame["label"].tolist() == ["1", "1", "1", "1.5", "10", "10"]


@pytest.mark.parametrize(
    "both",
    [
        "a|b",
        "a; b",
        "a,b",
        "a、b",
        "['a', 'b']",
        '["a","b"]',
        "['a' 'b']",
        "('a', 'b')",
        "[a, b]",
    ],
)
def test_several_labels_in_a_cell(both, read):
    frame = read(labelled(["a", both, "b", "c"]))
    assert frame["label"].tolist() == [("a",), ("a", "b"), ("b",), ("c",)]


@pytest.mark.parametrize(
    "cells",
    [
        ["very good", "good", "bad", "very bad"],
        ["Sci/Tech", "World", "Sport"],
        ["Food, drink", "Travel", "Arts, crafts"],
        ["1", "1,5", "2", "2,5", "5"],
        ["C", "C++", "C#"],
    ],
)
def test_a_class_name_is_not_split(cells, read):
    assert read(labelled(cells))["label"].tolist() == cells


def test_the_label_separator_can_be_named_or_refused(read):
    assert read(labelled(["a&b", "c"]), label_sep="&")["label"][2] == ("a", "b")
    assert read(labelled(["a|b", "a", "b"]), label_sep="none")["label"][2] == "a|b"
    assert "--label-sep" in read(labelled(["a|b", "c"])).attrs["notes"][0]


def test_columns_of_noughts_and_ones(read):
    content = labelled(["1\t0", "1\t1", "0\t0", "\t", "0\t1"], "rude\tfunny")
    expected = {2: ("rude",), 3: ("rude", "funny"), 4: (), 6: ("funny",)}
    assert read(content)["label"].to_dict() == expected
    assert read(content, label="rude,funny")["label"].to_dict() == expected
    assert read(content, label="funny")["label"].tolist() == ["0", "1", "0", "1"]
    one_hot = read(labelled(["1\t0", "0\t1", "1\t0"], "rude\tfunny"))
    assert one_hot["label"].tolist() == ["rude", "funny", "rude"]
    with pytest.raises(TableError, match="line 3, funny is '2'"):
        read(labelled(["1\t0", "0\t2"], "rude\tfunny"), label="rude,funny")


def test_a_code_and_its_name_are_one_choice(read):
    frame = read(labelled(["0\tbad", "1\tgood"] * 2, "class_id\tclass_name"))
    assert frame["label"].tolist() == ["bad", "good"] * 2
