"""Rules for both the unit tests and nbval's run of the notebooks."""

import os
from pathlib import Path

import pytest


def pytest_collection_modifyitems(items):
    """Skip a notebook whose case-study corpus is not on this machine."""
    cells = [item for item in items if item.path.suffix == ".ipynb"]
    if not cells:
        return
    from bookkit.pages import all_pages, anchor_data_folders

    anchor_data_folders()
    missing = {page.notebook_path: page.missing_corpora for page in all_pages()}
    for cell in cells:
        if names := missing.get(Path(cell.path).resolve()):
            reason = f"needs `course-lib data fetch {' '.join(names)}`"
            cell.add_marker(pytest.mark.skip(reason=reason))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Where every corpus is meant to be present, a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("COURSE_LIB_FORBID_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"COURSE_LIB_FORBID_SKIPS is set: {report.longrepr[-1]}"
    return report
