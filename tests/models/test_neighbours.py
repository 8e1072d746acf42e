import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid

from course_lib.models import KNearestNeighbors, Rocchio, TieWarning, neighbors
from course_lib.text import BagOfWords, TfIdf


def test_manning_example_14_1():
    texts = [
        "Chinese Beijing Chinese",
        "Chinese Chinese Shanghai",
        "Chinese Macao",
        "Tokyo Japan Chinese",
    ]
    words = BagOfWords().fit(texts)
    tfidf = TfIdf(smooth_idf=False, sublinear_tf=True, idf_offset=0, log_base=10)
    model = Rocchio().fit(
        tfidf.fit_transform(words.transform(texts)), ["China"] * 3 + ["other"]
    )
    order = [
        words.vocabulary_[w]
        for w in ["chinese", "japan", "tokyo", "macao", "beijing", "shanghai"]
    ]
    china, other = model.centroids_[:, order]
    assert_allclose(china - other, [0, -(0.5**0.5), -(0.5**0.5), 1 / 3, 1 / 3, 1 / 3])
    assert (china @ china - other @ other) / 2 == pytest.approx(-1 / 3)
    x = tfidf.transform(words.transform(["Chinese Chinese Chinese Tokyo Japan"]))
    assert_allclose(model.distances(x), [[2 / 3**0.5, 0]])
    assert model.predict(x) == ["other"]


def test_rocchio_offers_cosine():
    X, y = [[9, 0], [11, 0], [1, 1], [2, 2]], list("aabb")
    assert [
        Rocchio(m).fit(X, y).predict([[2, 0]])[0] for m in ("euclidean", "cosine")
    ] == ["b", "a"]


@pytest.mark.filterwarnings("ignore:self.within_class_std_dev_")
def test_rocchio_agrees_with_scikit_learn(weighted):
    ours, theirs = (
        m.fit(weighted.X, weighted.y) for m in (Rocchio(), NearestCentroid())
    )
    assert_allclose(ours.centroids_, theirs.centroids_, atol=1e-12)
    assert (ours.predict(weighted.X_test) == theirs.predict(weighted.X_test)).all()


@pytest.mark.parametrize("metric", ["cosine", "euclidean"])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_knn_agrees_with_scikit_learn_wherever_the_neighbours_are_untied(
    metric, weights, weighted, monkeypatch
):
    monkeypatch.setattr(neighbors, "BLOCK_CELLS", 100_000)
    ours, theirs = (
        cls(7, weights=weights, metric=metric).fit(weighted.X, weighted.y)
        for cls in (KNearestNeighbors, KNeighborsClassifier)
    )
    distances, _ = theirs.kneighbors(weighted.X_test, 8)
    assert_allclose(ours.kneighbors(weighted.X_test)[0], distances[:, :7], atol=1e-7)
    untied = (distances[:, 7] - distances[:, 6] > 1e-8) & (distances[:, 0] > 1e-6)
    assert untied.mean() > 0.5
    assert_allclose(
        ours.predict_proba(weighted.X_test)[untied],
        theirs.predict_proba(weighted.X_test)[untied],
        atol=1e-9,
    )


@pytest.mark.parametrize("labels", [["pos", "neg"], ["good", "poor"]])
def test_a_tied_vote_goes_to_the_nearer_point_whatever_its_spelling(labels):
    model = KNearestNeighbors(2, metric="euclidean").fit([[0], [3]], labels)
    assert model.predict([[1]]) == labels[:1]
    assert model.classes_[model.predict_proba([[1]]).argmax()] == labels[0]


@pytest.mark.parametrize("step", [1, -1])
def test_an_exact_tie_is_flagged_and_ignores_row_order(step):
    model = KNearestNeighbors(1, metric="euclidean").fit(
        [[0], [2]][::step], ["a", "b"][::step]
    )
    with pytest.warns(TieWarning, match="row 1"):
        assert model.predict([[2], [1]]).tolist() == ["b", "a"]


def test_shuffling_heavily_tied_rows_changes_nothing():
    rng = np.random.default_rng(0)
    X, y, order = (
        rng.integers(2, size=(80, 4)),
        rng.integers(3, size=80),
        rng.permutation(80),
    )
    first, second = (
        KNearestNeighbors().fit(X[rows], y[rows]).predict_proba(X)
        for rows in (order, order[::-1])
    )
    assert_allclose(first, second)


def test_an_empty_document_does_not_beat_one_that_shares_a_word():
    X = [[0, 0, 0, 0, 0], [1, 1, 1, 1, 1]]
    assert KNearestNeighbors(1).fit(X, ["empty", "shares"]).predict(
        [[1, 0, 0, 0, 0]]
    ) == ["shares"]


def test_similarity_weights_are_the_cosines():
    model = KNearestNeighbors(2, weights="similarity").fit(np.eye(2), [0, 1])
    assert_allclose(model.predict_proba([[3, 4], [0, 0]]), [[3 / 7, 4 / 7], [0.5, 0.5]])
