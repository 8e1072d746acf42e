import random
import unicodedata

import pytest

from course_lib.text import (
    UnsegmentedTextWarning,
    character_ngrams,
    ngrams,
    normalize,
    segment_chinese,
    tokenize,
)


@pytest.mark.parametrize(
    "spaced",
    [
        "मुझे किताब पसंद है",
        "எனக்கு புத்தகம் பிடிக்கும்",
        "أُحِبُّ الكِتابَ",
        "می\u200cخواهم",
        "tiếng việt",
        "나는 책을 좋아한다",
        "這 部 片 不 好看",
        "這 部 片 好看",
        "我 在 中华人民共和国 工作",
        "ฉัน ชอบ หนังสือ",
        "コーヒー を 飲む",
        "the soup was not good",
        "i can't go 😡",
        "👩🏽\u200d🔬 🇹🇼 1️⃣",
        "3.5 1,000 col·lecció",
    ],
)
def test_spaced_words_survive_whole_in_either_unicode_form(spaced):
    assert tokenize(spaced) == spaced.split()
    assert tokenize(unicodedata.normalize("NFD", spaced)) == spaced.split()


def test_punctuation_and_emoji_are_tokens_of_their_own():
    assert tokenize("Don’t—'really'?😡😡") == [
        "don't",
        "—",
        "'",
        "really",
        "'",
        "?",
        "😡",
        "😡",
    ]
    assert tokenize("I", lowercase=False) == ["I"]


def test_unsegmented_chinese_gets_character_ngrams_and_a_notice():
    with pytest.warns(UnsegmentedTextWarning, match="segment_chinese"):
        assert tokenize("iPad不好看！") == [
            "ipad",
            "不",
            "好",
            "看",
            "不好",
            "好看",
            "！",
        ]


def test_spaces_between_clauses_do_not_pass_for_segmentation():
    with pytest.warns(UnsegmentedTextWarning):
        assert "好看" in tokenize("這部片不好看 我覺得很無聊")


def test_thai_marks_stay_with_their_base():
    with pytest.warns(UnsegmentedTextWarning):
        tokens = tokenize("ฉันชอบหนังสือ")
    assert {"ฉั", "ฉัน", "สือ"} <= set(tokens)
    assert not any(unicodedata.category(token[0]) == "Mn" for token in tokens)


def test_chinese_words_are_found():
    assert segment_chinese("我觉得电影不好看, OK") == [
        "我",
        "觉得",
        "电影",
        "不",
        "好看",
        ",",
        "ok",
    ]


def test_no_visible_character_is_ever_lost(corpus):
    rng = random.Random(0)
    texts = corpus("udhr").groupby("label").text.last().tolist()
    texts += ["".join(rng.choices("aB é́'’.,1好ฉั😡-\n_", k=20)) for _ in range(300)]

    def visible(text):
        return [c for c in text if unicodedata.category(c)[0] not in "ZC"]

    for text in texts:
        tokens = tokenize(text, spaceless="characters")
        assert visible("".join(tokens)) == visible(normalize(text))
        assert not any(c.isspace() for token in tokens for c in token)


def test_the_shortcut_for_ascii_follows_the_general_rule():
    rng = random.Random(0)
    for _ in range(2000):
        text = "".join(rng.choices("ab12_'.,:- \t\r\n\0\x1c\x7f~", k=12))
        assert [*tokenize(text), "é"] == tokenize(text + " é")


def test_ngrams():
    assert ngrams(["not", "very", "good"], 2) == ["not very", "very good"]
    assert ngrams(["short"], 2) == []
    assert character_ngrams("किताब", 2) == ["किता", "ताब"]
    assert character_ngrams("a \n b", 3) == ["a b"]
