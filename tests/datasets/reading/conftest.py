import warnings

import pytest

from course_lib.datasets import ReadingWarning, read_labelled


@pytest.fixture
def save(tmp_path):
    def save(content, name="data.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def read(save):
    """Read content or a path, checking that notes come with exactly one warning."""

    def read(content, name="data.csv", **options):
        path = save(content, name) if isinstance(content, str | bytes) else content
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            frame = read_labelled(path, **options)
        expected = [ReadingWarning] * bool(frame.attrs["notes"])
        assert [warning.category for warning in caught] == expected
        return frame

    return read
