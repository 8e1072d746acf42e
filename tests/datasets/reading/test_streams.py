import pytest

from course_lib.datasets import TableError, stream_texts

PROSE = ["Well, it was long", "Yes, no, maybe", '"Fine," she said', "It cost 1,000"]


def everything(stream):
    batches = list(stream)
    return [r for rows, _ in batches for r in rows], [
        t for _, texts in batches for t in texts
    ]


@pytest.mark.parametrize("name", ["new.txt", "new.csv"])
@pytest.mark.parametrize("header", [[], ["text"]])
@pytest.mark.parametrize(
    "texts",
    [
        PROSE,
        PROSE[:1],
        ["Hello, you", "", "Bye, now"],
        ['"Wait', "fine", 'all"', 'a "b" c'],
    ],
)
def test_one_text_a_line(texts, header, name, save):
    stream = stream_texts(save("\n".join(header + texts) + "\n", name))
    assert stream.columns == (header or ["column 1"])
    assert everything(stream) == ([[text] for text in texts], texts)


def test_one_column_as_a_spreadsheet_saves_it(save):
    stream = stream_texts(save('review\n"Well, ""no"""\n""\n"two\nlines"\nplain\n'))
    assert everything(stream)[1] == ['Well, "no"', "", "two\nlines", "plain"]


def test_rows_come_in_order_and_untouched(save):
    path = save('id,text,when\n007,  e\u0301 padded ,1.50\n008,,\n\n,,\n009,"a\r\nb"\n')
    stream = stream_texts(path, batch_rows=3)
    assert [len(rows) for rows, _ in stream] == [3, 1]
    assert everything(stream)[0] == [
        ["007", "  e\u0301 padded ", "1.50"],
        ["008", "", ""],
        ["", "", ""],
        ["009", "a\r\nb", ""],
    ]


def test_the_training_files_column_is_preferred_if_present(save):
    path = save("english,german\ngood day,guten Tag\ngood night,gute Nacht\n")
    assert everything(stream_texts(path, prefer="German"))[1] == [
        "guten Tag",
        "gute Nacht",
    ]
    assert (
        stream_texts(path, "english", prefer="german").choices["text column"]
        == "english"
    )
    with pytest.raises(TableError, match="--text"):
        stream_texts(path, prefer="absent")


def test_spilled_text_is_whole(save):
    stream = stream_texts(save("id,text\n1,well, no\n2,yes\n"))
    assert everything(stream) == (
        [["1", "well, no"], ["2", "yes"]],
        ["well, no", "yes"],
    )
    stream = stream_texts(save("id,text,\n1,well, no\n2,yes,\n"))
    assert everything(stream) == (
        [["1", "well", " no"], ["2", "yes", ""]],
        ["well, no", "yes"],
    )


def test_a_key_that_first_appears_late_is_a_column(save):
    stream = stream_texts(save('{"text": "a b"}\n' * 1500 + '{"text": "c", "n": 1}\n'))
    assert (stream.columns, everything(stream)[0][-1]) == (["text", "n"], ["c", "1"])


def test_a_folder_of_texts(save, tmp_path):
    save("second\n", "b.txt")
    save("", "a.txt")
    assert everything(stream_texts(tmp_path))[0] == [
        ["a.txt", ""],
        ["b.txt", "second\n"],
    ]
