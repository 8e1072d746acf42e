import numpy as np
import pandas as pd
import pytest

from course_lib.datasets import TableError, read_table, tables
from course_lib.datasets.numbers import numbers_or_text


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, **options)

    return read


@pytest.mark.parametrize(
    "content",
    [
        "a,b\nNA,é\nNone,null\n",
        "\ufeffa;b\r\nNA;é\r\nNone;null",
        "a\tb\nNA\té\nNone\tnull\n".encode("utf-16"),
        "My table;\n;\na;b\nNA;é\n\nNone;null\n;\n",
        'sep=|\na|b\n"NA"| é\nNone |null\n',
        "a,b,,\nNA,é,,\nNone,null,,\n",
    ],
)
def test_the_ways_of_saving_a_table_read_alike(content, read):
    assert read(content).to_dict("list") == {"a": ["NA", "None"], "b": ["é", "null"]}


def test_rows_are_indexed_by_line_and_only_empty_cells_are_missing(read):
    table = read('a\tb\n"say ""hi""\nagain"\tx\n\ny\t\n')
    assert table.to_dict("index") == {
        2: {"a": 'say "hi"\nagain', "b": "x"},
        5: {"a": "y", "b": None},
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "header row"),
        ("a,b\n1,2\n1,2,3\n4,5\n", "line 3 has 3 cells"),
        ('a,b\n1,2\n"open,3\n', "line 3"),
        ("a,a\n1,2\n", "'a' twice"),
        ("a,b\n1,2\na,b\n", "line 3 repeats the header"),
        (b"PK\x03\x04", "workbook"),
    ],
)
def test_a_broken_table_is_refused_by_line(content, message, read):
    with pytest.raises(TableError, match=message):
        read(content)


def test_decimal_commas_are_not_taken_for_separators(read):
    rows = "".join(f"{n % 3},{n};{n % 2},{n % 7}\n" for n in range(50))
    assert read("a;b\n" + rows).shape == (50, 2)


def test_a_stray_quote_merges_no_rows(read):
    table = read('a\tb\n"Wait\tneg\nfine\tpos\nall"\tpos\n')
    assert table["a"].tolist() == ['"Wait', "fine", 'all"']


def test_another_encoding_is_read_when_named(read):
    content = "a,b\n好,差\n".encode("big5")
    with pytest.raises(TableError, match=r"line 2.*--encoding"):
        read(content)
    assert read(content, encoding="big5").iloc[0].tolist() == ["好", "差"]


def test_a_file_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(tables, "MAX_FILE_BYTES", 5)
    with pytest.raises(TableError, match="limit"):
        read("a,b\n1,2\n")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [(["1.5", "−2", "NA", None], [1.5, -2, np.nan, np.nan]), (["1,5", "2"], [1.5, 2])],
)
def test_numeric_columns_become_numbers(cells, expected):
    np.testing.assert_array_equal(numbers_or_text(pd.Series(cells)), expected)


@pytest.mark.parametrize(
    "cells", [["1", "2", "3x"], ["1", "2", "1,234"], ["1", "5%", "6%"]]
)
def test_doubtful_numbers_are_refused(cells):
    with pytest.raises(TableError, match=r"On line \d, n is"):
        numbers_or_text(pd.Series(cells, name="n"))
