"""The course's corpora, and tables from your own files."""

from course_lib.datasets.corpora import (
    catalogue,
    clause_order_counts,
    fetch,
    load,
    locate,
    verify,
)
from course_lib.datasets.registry import CorpusError
from course_lib.datasets.storage import cache_folder
from course_lib.datasets.tables import TableError, read_table

__all__ = [
    "CorpusError",
    "TableError",
    "cache_folder",
    "catalogue",
    "clause_order_counts",
    "fetch",
    "load",
    "locate",
    "read_table",
    "verify",
]
