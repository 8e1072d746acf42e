"""What people call their columns, in the languages most often met."""

import re
import unicodedata


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TEXT = _words("""
    text texts sentence sentences review reviews comment comments message messages
    content body tweet tweets document doc utterance post sms msg phrase query question
    headline abstract article description feedback response transcript paragraph input
    narrative texte commentaire avis satz kommentar inhalt nachricht texto frase oración
    comentario comentário mensaje mensagem reseña testo commento tekst zin zdanie věta
    teksti metin yorum cümle teks kalimat ulasan текст отзыв комментарий предложение
    сообщение κείμενο نص النص متن טקסט पाठ वाक्य ข้อความ 文本 文字 句子 内容 內容 评论 評論
    正文 留言 テキスト 本文 文 文章 レビュー コメント 텍스트 문장 내용 리뷰 댓글
""")
LABEL = _words("""
    label labels class classes category categories target sentiment polarity intent
    topic topics tag tags emotion emotions genre genres gold y cats choices
    classification annotation stance étiquette classe catégorie klasse kategorie
    etiqueta clase categoría categoria sentimiento sentimento rótulo etichetta categorie
    etykieta kategoria klasa etiket sınıf kategori kelas sentimen nhãn метка класс
    категория тональность ετικέτα κατηγορία تصنيف التصنيف الفئة برچسب תווית लेबल श्रेणी
    ป้ายกำกับ หมวดหมู่ ประเภท 标签 標籤 类别 類別 分类 分類 情感 ラベル カテゴリ カテゴリー
    感情 레이블 라벨 분류 감정
""")
# These may hold the label, but give way to the names above.
WEAK_LABEL = _words("""
    rating stars star score type kind code grade verdict outcome result spam bewertung
    评分 評分 評価 оценка
""")
# Facts about a row that are seldom what is to be predicted.
ABOUT = _words("""
    id ids idx index no nr num number key uid uuid unnamed date datum fecha time
    timestamp created updated year month day url link file filename path user username
    author name annotator coder rater speaker participant source lang language split
    fold length len count confidence weight likes retweets note notes group version
    编号 編號 序号 日期 番号 日付 номер дата
""")
AS_LAST_RESORT = _words("author speaker source lang language group")
TOTAL = re.compile(
    r"(grand )?(totals?|sum|summe|gesamt|count|totale|totaal|итого|всего|合计|合計|總計|总计)"
    r"( rows| records)?\W*\d*",
    re.IGNORECASE,
)
SPLITS = _words("train training test testing dev val valid validation eval holdout")


def plain(name: str) -> str:
    """The form in which two spellings of a name or a label are compared."""
    name = re.sub("[\u200b\u200e\u200f\ufeff]", "", unicodedata.normalize("NFKC", name))
    return " ".join(name.casefold().split())


def parts(name: str) -> list[str]:
    """The words of a name such as reviewText or gold_label."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return [part for part in re.split(r"[\s\d_.:/()#-]+", plain(spaced)) if part]


def is_one_of(name: str, known: frozenset[str]) -> bool:
    return len(name) < 40 and plain(name).rstrip(":") in known


def mentions(name: str, known: frozenset[str]) -> bool:
    if len(name) > 60:
        return False
    words = parts(name)
    unspaced = [word for word in words if word >= "\u0e00" and len(word) <= 6]
    return not known.isdisjoint(words) or any(
        word.endswith(end) for word in unspaced for end in known if len(end) > 1
    )


def is_about_the_row(name: str) -> bool:
    """True of tweet_id and sentiment_confidence, but not of label_id or user_review."""
    words = parts(name)
    if not words or (words[0] in LABEL and words[1:] in (["id"], ["name"])):
        return False
    last = words[-1]
    return last in ABOUT or (mentions(name, ABOUT) and not mentions(name, TEXT | LABEL))
