import csv
import io
import random

import pytest

from course_lib.datasets import TableError

ROWS = [
    ("A warm, funny film", "pos"),
    ("Dull from start to end", "neg"),
    ("I would gladly see it again", "pos"),
    ("The plot makes no sense", "neg"),
    ("Lovely music; fine acting", "pos"),
    ("Two hours I want back", "neg"),
]


def pairs(frame):
    return list(zip(frame["text"], frame["label"], strict=True))


def notes(frame):
    return " ".join(frame.attrs["notes"])


def lines(template, header="", footer=""):
    rows = (template.format(t=t, l=label, n=n) for n, (t, label) in enumerate(ROWS))
    return header + "\n".join(rows) + "\n" + footer


@pytest.mark.parametrize(
    "content",
    [
        lines('"{t}",{l}', "text,label\n"),
        lines('"{t}",{l}'),
        lines("{l}\t{t}"),
        lines("{t}|{l}"),
        lines('{l};"{t}"', "sep=;\nKlasse;Satz\n"),
        lines('{n},"{t}",{l}', ",text,label\n"),
        lines('{n},"{t}",{l}', ",0,1\n"),
        lines('"{t}",{l}', "0,1\n"),
        lines('{l},"{t}"', "v1,v2\n"),
        lines('"{t}",{l}', "Lause,Luokka\n"),
        lines('"{n}"\t"{t}"\t"{l}"', '"text"\t"label"\n'),
        lines('r{n}x,2024-01-0{n},0.{n}1,{l},"{t}"'),
        lines(
            '{n},01/02/2024,ann,"{t}",{l},1',
            "id,date,user,reviewText,gold_label,year\n",
        ),
        lines(
            '{n},{l},1.0,"{t}"',
            "tweet_id,airline_sentiment,sentiment_confidence,text\n",
        ),
        lines('"{t}", {l}', "text, label\n"),
        lines("{l}| {t}", "label| text\n"),
        lines('{n},5;"{t}";{l}', "Mittel;Lause;Luokka\n"),
        lines('"{t}",{l}', "text,pos\n"),
        lines('"{t}",{l},,', "My survey,,,\nSpring term,,,\n,,,\ntext,label,,\n"),
        lines('"{t}",{l}', "Exported,2024-01-01\nBy,Ann\n\ntext,label\n"),
        lines('"{t}",{l}', "# Reviews, second round\ntext,label\n"),
        lines(',"{t}",{l}', ",text,label\n"),
        lines("{t}\t{l}\r").replace("\r\n", "\r", 2).replace("\r\n", "\n", 2),
    ],
)
def test_the_ways_of_saving_read_alike(content, read):
    frame = read(content)
    assert (pairs(frame), notes(frame)) == (ROWS, "")


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (lines("{t},{l}", "text,label\n"), "joined up again in line 2."),
        (lines("{t},{l}"), "joined up again in line 1."),
        (lines("{l},{t}"), "joined up again in line 1."),
        (lines("{n},{t},{l},2024-01-0{n}", "id,text,label,date\n"), "again in line 2."),
        (lines("{l},{t},,", "v1,v2,,,\n"), "joined up again in line 2."),
        (
            lines('"{t}",{l}', "text,label\n", "Total,6\n"),
            "note below the table: line 8",
        ),
        (lines('"{t}",{l}', "text,label\n", "\nEnd of report\n"), "no label: line 9"),
        (lines('"{t}",{l}', "text,label\n", "\ufefftext,label\n"), "header: line 8"),
        (lines('"{t}",{l}', "not yet labelled,\n"), "no label: line 1"),
    ],
)
def test_what_is_mended_or_left_out_is_reported(content, note, read):
    frame = read(content)
    assert pairs(frame) == ROWS
    assert note in notes(frame)


def test_only_an_empty_cell_is_missing(read):
    frame = read(
        "text,label\nit may be so,hedge\nit is so,None\nso it goes,NA\nnull,booster\n"
    )
    assert frame["label"].tolist() == ["hedge", "None", "NA", "booster"]
    assert frame["text"][5] == "null"


@pytest.mark.parametrize("sep", "\t,;")
def test_a_stray_quote_swallows_no_rows(sep, read):
    rows = [
        ('"Wait she said', "neg"),
        ("fine", "pos"),
        ('that is all"', "pos"),
        ("awful", "neg"),
    ]
    assert pairs(read("\n".join(map(sep.join, [("text", "label"), *rows])))) == rows
    assert pairs(read("\n".join(sep.join(row[::-1]) for row in rows))) == rows


def test_excels_quoted_tabs_are_read_and_indexed_by_line(read):
    frame = read(
        'text\tlabel\r\n"She said ""wait""\nand left"\tneg\r\nfine by me\tpos\r\n'
    )
    assert frame["text"].to_dict() == {2: 'She said "wait"\nand left', 4: "fine by me"}


def test_quotes_are_text_in_a_file_that_does_not_quote(read):
    texts = ['"Hello"', 'he said "no" twice', '"Go" she said', "see you", "all well"]
    frame = read("".join(f"{n % 2}\t{text}\n" for n, text in enumerate(texts)))
    assert frame["text"].tolist() == texts


@pytest.mark.parametrize("cell", [r'"a \"fine\", odd film"', '"a "fine", odd film"'])
def test_inner_quotes_that_break_the_rules_stay_in_the_text(cell, read):
    frame = read(lines('"{t}",{l}', f"text,label\n{cell},pos\n"))
    assert pairs(frame) == [('a "fine", odd film', "pos"), *ROWS]


@pytest.mark.parametrize("mark", "\u2028\u2029\x85\x0c\x0b\x1c\x1a")
def test_only_cr_and_lf_end_a_line(mark, read):
    frame = read(f"text,label\none{mark}two,a\nthree,b\n")
    assert frame["text"].to_dict() == {2: f"one{mark}two", 3: "three"}


@pytest.mark.parametrize(
    "texts",
    [
        ["这部电影很好看", "剧情很无聊", "值得推荐给朋友", "浪费时间"],
        ["とても面白かった", "退屈だった", "また見たいです", "時間の無駄"],
        ["หนังสนุกมาก", "น่าเบื่อ", "อยากดูอีก", "เสียเวลา"],
    ],
)
def test_unsegmented_text_is_told_from_its_label(texts, read):
    rows = list(zip(texts, ["positive", "negative"] * 2, strict=True))
    content = "".join(f"{n},{label},{text}\n" for n, (text, label) in enumerate(rows))
    assert pairs(read(content)) == rows


def test_whatever_a_csv_writer_writes_comes_back(read):
    rng = random.Random(0)
    bits = [
        "good",
        "film",
        "très",
        "好",
        " ",
        " ",
        " ",
        ",",
        ", ",
        ";",
        '"',
        "\n",
        "|",
        "\\",
        "'",
    ]
    for _ in range(150):
        rows = [
            ("so " + "".join(rng.choices(bits, k=12)) + " end", ["yes", "no"][n % 2])
            for n in range(rng.randint(6, 25))
        ]
        order = rng.choice([1, -1])
        quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        file = io.StringIO()
        writer = csv.writer(file, delimiter=rng.choice(",;\t|"), quoting=quoting)
        writer.writerows(
            row[::order] for row in [("text", "label")] * rng.randint(0, 1) + rows
        )
        assert pairs(read(file.getvalue())) == rows, file.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        ("text,label\n", "no rows of data"),
        ("just one text\nand another\n", "only one column.*--sep"),
        (lines('"{t}","{t} too",{l}', "first,second,label\n"), "'first'.*--text"),
        (
            lines('"{t}",{l},news', "text,sentiment,topic\n", "x y,pos,art\n"),
            "'topic'.*--label",
        ),
        (lines('{n},"{t}"', "id,text\n"), "no column looks like labels.*--label"),
        (lines('"{t}",', "text,label\n"), "label column is empty"),
        (lines('"{t}",{l}', "text,label\n", "one,two,three\n"), "line 8 has 3 cells"),
        (lines('"{t}",{l}', "text,label\n", '"cut sho'), "quotes from line 8"),
        (b"text,label\na\0b,c\n", "line 2 holds NUL"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"\x1f\x8b\x08", "unpack"),
        (b"\xd0\xcf\x11\xe0", "save it as xlsx"),
        ("<html><table>", "HTML"),
    ],
)
def test_doubt_and_damage_are_refused_with_the_mend(content, message, read):
    with pytest.raises(TableError, match=message):
        read(content)


def test_arguments_override_the_guesses(read):
    content = lines("{n}@{t}@{l}@g{n}")
    frame = read(content, sep="@", text="2", label=3, group=4)
    assert (pairs(frame), frame["group"][2]) == (ROWS, "g1")
    assert len(read(content, sep="@", text=2, label=3, header=True)) == 5
    assert len(read(lines("{t}\t{l}", "text\tlabel\n"), header=False)) == 7
    with pytest.raises(TableError, match="Did you mean 'label'"):
        read(lines("{t}\t{l}", "text\tlabel\n"), label="lable")
    with pytest.raises(TableError, match="from 1 to 2"):
        read(lines("{t}\t{l}"), label=0)


def test_a_rare_set_of_labels_on_top_is_no_header(read):
    frame = read("Mixed feelings\tpos|neg\n" + lines("{t}\t{l}") * 5)
    assert frame["label"][1] == ("pos", "neg")


@pytest.mark.parametrize(
    ("above", "below", "left_out"),
    [
        ("Exported,2024-01-01\n\nVastaus,Luokka\n", "", []),
        ("Q1,Q2\nWhat did you think?,Class\n", "", [[2]]),
        ("text,label\n", "\npos,12\nneg,12\n", [[27, 28]]),
    ],
)
def test_wide_titles_and_footers_are_not_data(above, below, left_out, read):
    frame = read(above + lines('"{t}",{l}') * 4 + below)
    assert (pairs(frame), [*frame.attrs["left_out"].values()]) == (ROWS * 4, left_out)


@pytest.mark.parametrize(
    "text", ["Sold 1,000 tonnes\nSold 1,000 tonnes\n", "Steps:\n1, stir\n0, wait"]
)
def test_lines_of_a_quoted_text_are_not_taken_for_rows(text, read):
    frame = read(f'label,text\n1,"{text}"\n' + "0,fine by me\n1,so dull\n" * 6)
    assert (len(frame), frame["text"][2]) == (13, text)


def test_commas_inside_quotes_do_not_pass_for_padding(read):
    text = " Well, yes\nand, then\nso, no\n"
    assert set(read("text,label\n" + f'"{text}",a\n' * 12)["text"]) == {text}


def test_counts_and_dates_give_way_to_the_label(read):
    rows = (
        f"{n % 25},Mon Apr 06 22:19:0{n % 2} PDT 2009,"
        f"2024年1月{n % 3}日,第{n}篇评论,{'ab'[n % 2]}\n"
        for n in range(100)
    )
    assert pairs(read("".join(rows)))[:2] == [("第0篇评论", "a"), ("第1篇评论", "b")]


def test_a_label_and_a_space_before_each_text(read):
    assert pairs(read(lines("{l} {t}"), sep="space")) == ROWS


def test_splits_and_folds_are_kept(read):
    frame = read(lines("{t}\t{l}\ttrain\t{n}", "text\tverdict\tSplit\tfold\n"))
    assert (set(frame["split"]), frame["fold"].tolist()) == ({"train"}, [*range(6)])


def test_a_header_of_questions_is_reported(read):
    body = lines('"{t}",{l}') * 3
    frame = read("What did you think of it?,How did it leave you feeling?\n" + body)
    assert (len(frame), "--no-header" in notes(frame)) == (18, True)
