import pytest

from course_lib.datasets import TableError

TEXTS = {
    "German": ["Sehr schön, gerne wieder", "Überhaupt nicht gut", "Großartig", "Zäh"],
    "French": ["Un très bon été", "Ça m’a déçu", "À voir", "Un cœur gros, 5 €"],
    "English": ["It’s “fine”", "Not worth £5", "Good – very", "Well…"],
    "Polish": ["Świetna książka", "Zupełnie słaby", "Będę wracać", "Żałuję"],
    "Turkish": ["Çok güzel bir yapım", "Hiç beğenmedim", "Başarılı iş", "Sıkıcı"],
    "Russian": [
        "Очень хороший фильм",
        "Совсем не понравилось",
        "Отличная игра актёров",
        "Скучно и долго",
    ],
    "traditional": ["這部電影真的很好看", "我覺得劇情很無聊", "值得推薦", "浪費時間"],
    "simplified": ["这部电影真的很好看", "我觉得剧情很无聊", "值得推荐", "浪费时间"],
    "segmented": ["这 部 片 很 好 看", "我 觉得 很 差", "值得 一 看", "不 好 看"],
    "Japanese": [
        "とても面白い映画でした",
        "ストーリーが退屈",
        "また見たい",
        "時間の無駄",
    ],
    "Korean": ["정말 재미있는 영화", "너무 지루했다", "다시 보고 싶다", "시간 낭비"],
}
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def table(language):
    rows = (f"{text}\t{n % 2}\r\n" for n, text in enumerate(TEXTS[language]))
    return "text\tlabel\r\n" + "".join(rows)


@pytest.mark.parametrize(
    ("language", "encoding"),
    [
        *[(language, e) for language in ("French", "traditional") for e in UNICODE],
        *[(language, "cp1252") for language in ("German", "French", "English")],
        ("French", "mac_roman"),
        ("Polish", "cp1250"),
        ("Turkish", "cp1254"),
        ("Russian", "cp1251"),
        ("traditional", "big5"),
        ("traditional", "gb18030"),
        ("simplified", "gb18030"),
        ("segmented", "gb18030"),
        ("Japanese", "shift_jis"),
        ("Japanese", "euc_jp"),
        ("Korean", "euc_kr"),
    ],
)
def test_four_short_rows_are_enough_to_tell_the_encoding(language, encoding, read):
    assert read(table(language).encode(encoding))["text"].tolist() == TEXTS[language]


def test_a_german_export_with_a_title(read):
    content = (
        "Auswertung März;\r\n;\r\nSatz;Klasse\r\nSehr schön, gerne wieder;gut\r\n"
        'Überhaupt nicht gut;schlecht\r\n;\r\n"Naja; geht so";schlecht\r\nGroßartig;gut\r\n'
    )
    frame = read(content.encode("cp1252"))
    assert frame["label"].to_dict() == {
        4: "gut",
        5: "schlecht",
        7: "schlecht",
        8: "gut",
    }
    expected = {"encoding": "windows-1252", "separator": ";", "title": "line 1"}
    assert expected.items() <= frame.attrs["choices"].items()


def test_a_chinese_header_in_big5(read):
    rows = zip(TEXTS["traditional"], ["正面", "負面"] * 2, strict=True)
    frame = read("\r\n".join(["評論,標籤", *map(",".join, rows)]).encode("big5"))
    assert frame["label"].tolist() == ["正面", "負面"] * 2
    assert frame.attrs["choices"]["encoding"] == "big5"


@pytest.mark.parametrize(
    ("language", "other"), [("German", "cp1252"), ("traditional", "big5")]
)
def test_files_joined_in_two_encodings_are_read_line_by_line(language, other, read):
    rows = table(language).split("\n", 1)[1]
    frame = read(table(language).encode() + rows.encode(other))
    assert frame["text"].tolist() == TEXTS[language] * 2
    assert "mixed: lines 6, 7, 8, 9" in frame.attrs["notes"][0]


def test_one_accent_far_down_is_noticed(read):
    content = "text,label\n" + "plain words,a\n" * 9000 + "a naïve plot,b\n"
    assert read(content.encode("cp1252"))["text"][9002] == "a naïve plot"


def test_a_broken_character_does_not_garble_its_line(read):
    content = table("simplified").encode().replace("荐".encode(), "荐".encode()[:2])
    with pytest.raises(TableError, match="broken character in line 4"):
        read(content)


def test_a_named_encoding_is_obeyed_or_refused_by_line(read):
    content = table("German").encode("cp1252")
    assert read(content, encoding="cp1251")["text"][4] == "GroЯartig"
    with pytest.raises(TableError, match="line 2 is not utf-8"):
        read(content, encoding="utf8")
    with pytest.raises(TableError, match="no text encoding called 'zip'"):
        read(content, encoding="zip")
