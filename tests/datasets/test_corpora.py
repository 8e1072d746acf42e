import shutil
import zipfile

import pytest

from course_lib import datasets
from course_lib.datasets import storage
from course_lib.datasets.registry import registry


@pytest.fixture
def questions_files():
    return storage.read_files(datasets.locate("questions"), "qc")


def write_folder(folder, files):
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder


@pytest.mark.parametrize("name", registry())
def test_every_corpus_loads_whole(name, corpus):
    frame = corpus(name)
    assert datasets.verify(name) == datasets.locate(name)
    assert not frame.isna().any().any()
    if name != "clause_orders":
        assert list(frame.columns[:2]) == ["text", "label"]
        assert frame.text.str.strip().ne("").all()
        assert not frame.text.str.contains("\ufffd").any()


def test_movie_folds_follow_the_file_names(corpus):
    reviews = corpus("movie_reviews").set_index("id")
    assert reviews.fold["neg/cv000_29416.txt"] == 1
    assert reviews.groupby(["fold", "label"]).size().eq(100).all()


def test_reuters_matches_its_readme(corpus):
    topics = corpus("reuters").label
    assert topics.map(len).mean() == pytest.approx(1.235, abs=0.001)
    assert topics.map(lambda t: "earn" in t).mean() == pytest.approx(0.367, abs=0.001)


def test_sms_quotes_merge_no_rows(corpus):
    assert corpus("sms_spam").text.duplicated().sum() == 403


@pytest.mark.parametrize(
    ("language", "word"),
    [
        ("German", "Würde"),
        ("Polish", "człowieka"),
        ("Lithuanian", "žmogaus"),
        ("Hindi", "मानव"),
    ],
)
def test_udhr_is_decoded_in_each_file_s_encoding(language, word, corpus):
    assert corpus("udhr").query("label == @language").text.str.contains(word).any()


def test_treebank_has_a_tag_for_every_word(corpus):
    sentences = corpus("treebank")
    assert (sentences.tokens.map(len) == sentences.label.map(len)).all()
    assert (sentences.tokens[0][0], sentences.label[0][0]) == ("Pierre", "NNP")


def test_published_table_agrees_with_the_full_data(corpus):
    columns = ["SUBORDTYPE", "ORDER"]
    expanded = datasets.clause_order_counts(expand=True)
    assert list(expanded.columns) == columns
    full = corpus("clause_orders")[columns]
    assert expanded.value_counts().to_dict() == full.value_counts().to_dict()


def test_the_books_own_clause_file_is_accepted(corpus, tmp_path, monkeypatch):
    original = corpus("clause_orders")
    content = original.to_csv(sep="\t", index=False, lineterminator="\r\n").encode()
    write_folder(tmp_path / "clause_orders", {"05-3_clauseorders.csv": content})
    monkeypatch.setenv("COURSE_LIB_DATA", str(tmp_path))
    assert datasets.verify("clause_orders") == tmp_path / "clause_orders"


def test_search_order_is_mirror_then_cache_then_nltk(
    questions_files, tmp_path, monkeypatch
):
    places = [tmp_path / p / "qc" for p in ("mirror", "cache", "nltk/corpora")]
    for place in places:
        write_folder(place, questions_files)
    monkeypatch.setenv("COURSE_LIB_DATA", f"{tmp_path}/absent:{tmp_path}/mirror")
    monkeypatch.setenv("COURSE_LIB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("NLTK_DATA", str(tmp_path / "nltk"))
    for place in places:
        assert datasets.verify("questions") == place
        shutil.rmtree(place)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda f: f.pop("test.txt"), "lacks 'test.txt'"),
        (lambda f: f.update({"test.txt": b"NUM:date When ?\n"}), "5453, not 5952"),
    ],
)
def test_a_damaged_copy_is_refused(
    damage, message, questions_files, tmp_path, monkeypatch
):
    damage(questions_files)
    write_folder(tmp_path / "qc", questions_files)
    monkeypatch.setenv("COURSE_LIB_DATA", str(tmp_path))
    with pytest.raises(datasets.CorpusError, match=f"{message}.*data fetch questions"):
        datasets.load("questions")


def test_verify_notices_one_changed_word(questions_files, tmp_path):
    questions_files["test.txt"] = questions_files["test.txt"].replace(
        b"Denver", b"Boston"
    )
    with pytest.raises(datasets.CorpusError, match="contents differ"):
        datasets.verify("questions", write_folder(tmp_path / "qc", questions_files))


def test_an_archive_is_never_unpacked(questions_files, tmp_path, monkeypatch):
    cache = tmp_path / "cache"
    cache.mkdir()
    with zipfile.ZipFile(cache / "qc.zip", "w") as archive:
        for name, content in questions_files.items():
            archive.writestr(f"qc/{name}", content)
        archive.writestr("../escaped", "x")
        archive.writestr(str(tmp_path / "absolute"), "x")
    monkeypatch.setenv("COURSE_LIB_DATA", "")
    monkeypatch.setenv("COURSE_LIB_CACHE", str(cache))
    assert len(datasets.load("questions")) == 5952
    assert sorted(tmp_path.rglob("*")) == [cache, cache / "qc.zip"]


def test_an_oversized_archive_is_refused(monkeypatch):
    monkeypatch.setattr(storage, "MAX_CORPUS_BYTES", 1000)
    with pytest.raises(datasets.CorpusError, match="the limit is 1,000"):
        datasets.load("questions")


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(ValueError, match="Did you mean 'movie_reviews'"):
        datasets.load("movie-review")
