from functools import cache
from types import SimpleNamespace

import pytest

from course_lib import datasets
from course_lib.datasets.registry import look_up
from course_lib.text import BagOfWords, TfIdf

_load = cache(datasets.load)


@pytest.fixture(scope="session")
def corpus():
    """Load a corpus; a missing case-study corpus skips the test."""

    def load(name):
        if not look_up(name).core and datasets.locate(name) is None:
            pytest.skip(f"needs `course-lib data fetch {name}`")
        return _load(name).copy()

    return load


def _counted(train, test, **settings):
    words = BagOfWords(**settings)
    return SimpleNamespace(
        train=train,
        test=test,
        words=words,
        X=words.fit_transform(train.text),
        y=train.label.to_numpy(),
        X_test=words.transform(test.text),
        y_test=test.label.to_numpy(),
    )


@pytest.fixture(scope="session")
def questions(corpus):
    """Six classes, as counts."""
    frame = corpus("questions")
    return _counted(
        frame[frame.split == "train"], frame[frame.split == "test"], min_df=3
    )


@pytest.fixture(scope="session")
def polarity(corpus):
    """Two classes, as counts."""
    frame = corpus("sentence_polarity")
    return _counted(frame[frame.fold <= 3], frame[frame.fold == 10], min_df=2)


@pytest.fixture(scope="session")
def reuters(corpus):
    """Ninety topics and several labels, as tf-idf."""
    frame = corpus("reuters")
    return _weighted(
        _counted(frame[frame.split == "train"], frame[frame.split == "test"])
    )


def _weighted(data):
    tfidf = TfIdf(sublinear_tf=True).fit(data.X)
    return SimpleNamespace(
        **vars(data)
        | {"X": tfidf.transform(data.X), "X_test": tfidf.transform(data.X_test)}
    )


@pytest.fixture
def weighted(real):
    """Each real corpus as tf-idf, cut to a size that keeps the tests quick."""
    data = _weighted(real)
    data.X, data.y = data.X[::3], data.y[::3]
    return data


@pytest.fixture(params=["questions", "polarity"])
def real(request):
    return request.getfixturevalue(request.param)
