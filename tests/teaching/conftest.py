from pathlib import Path

import pytest

from course_lib.teaching.source import read_set
from course_lib.teaching.variants import make_variant


@pytest.fixture(scope="session")
def ratios():
    """A teacher's own small set."""
    return Path(__file__).with_name("ratios.md")


@pytest.fixture(scope="session")
def variant(ratios):
    return make_variant(read_set(ratios))
