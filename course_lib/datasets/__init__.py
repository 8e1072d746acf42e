"""The course's corpora, and tables from your own files."""

from course_lib.datasets.corpora import (
    catalogue,
    clause_order_counts,
    fetch,
    load,
    locate,
    verify,
)
from course_lib.datasets.reading.base import ReadingWarning
from course_lib.datasets.reading.labelled import read_labelled
from course_lib.datasets.reading.streams import stream_texts
from course_lib.datasets.registry import CorpusError
from course_lib.datasets.storage import cache_folder
from course_lib.datasets.tables import TableError, read_table

__all__ = [
    "CorpusError",
    "ReadingWarning",
    "TableError",
    "cache_folder",
    "catalogue",
    "clause_order_counts",
    "fetch",
    "load",
    "locate",
    "read_labelled",
    "read_table",
    "stream_texts",
    "verify",
]
