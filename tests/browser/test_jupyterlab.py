"""The notebooks that the launch buttons open, run in a real JupyterLab."""

import json
import os
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

from bookkit.pages import NOTEBOOKS, anchor_data_folders, code_cells

PATIENCE = 180_000
SETTINGS = {
    # Otherwise cells that are off the screen are not in the page at all.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """A server on loopback with settings of its own; gives its folder and its address."""
    home, root = (tmp_path_factory.mktemp(name) for name in ("jupyter", "notebooks"))
    for name, values in SETTINGS.items():
        path = home / "lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))
    anchor_data_folders()
    folders = {
        f"JUPYTER_{kind}_DIR": str(home) for kind in ("CONFIG", "DATA", "RUNTIME")
    }
    command = [
        *(
            sys.executable,
            "-m",
            "jupyterlab",
            str(root),
            "--no-browser",
            "--allow-root",
        ),
        *("--ip=127.0.0.1", "--port=0", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with subprocess.Popen(command, env=os.environ | folders) as server:
        try:
            # The server writes this page once it is listening.
            deadline = time.monotonic() + PATIENCE / 1000
            while not any(home.glob("jpserver-*-open.html")):
                assert server.poll() is None, "JupyterLab stopped"
                assert time.monotonic() < deadline, "JupyterLab did not start"
                time.sleep(0.2)
            found = json.loads(next(home.glob("jpserver-*.json")).read_text())
            yield root, f"{found['url']}lab/tree/{{}}?reset&token={found['token']}"
        finally:
            server.terminate()


@pytest.fixture
def run_all(lab, browser):
    """Open a notebook with its outputs cleared, choose Run All Cells, and wait."""
    root, address = lab
    page = browser.new_page(viewport={"width": 1200, "height": 800})
    page.set_default_timeout(PATIENCE)

    def run(name):
        notebook = nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)
        for cell in code_cells(notebook):
            cell.outputs, cell.execution_count = [], None
        notebook.cells.append(nbformat.v4.new_code_cell("print('THE END')"))
        copy = root / f"{name.replace('/', '-')}.ipynb"
        nbformat.write(notebook, copy)
        page.goto(address.format(copy.name))
        page.get_by_text("| Idle").wait_for()
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_role("menuitem", name="Run All Cells", exact=True).click()
        failure = page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
        last = page.locator(".jp-OutputArea-output", has_text="THE END")
        last.or_(failure).first.wait_for(state="attached")
        assert failure.all_text_contents() == []
        return page

    yield run
    page.close()


def test_a_chapter_with_r_cells_runs(run_all):
    page = run_all("chapters/odds")
    from_r = page.locator(".jp-CodeCell", has_text="%%R").locator(
        ".jp-OutputArea-output"
    )
    expect(from_r.filter(has_text="Residual deviance").first).to_be_attached()
    expect(page.locator(".jp-OutputArea-output img").first).to_be_attached()
    expect(page.locator(".jp-MarkdownCell mjx-container").first).to_be_attached()


def test_an_exercise_marks_what_is_typed_into_it(run_all):
    page = run_all("exercises/naive_bayes")
    mark = page.locator(".jp-CodeCell", has_text='check("q1")').locator(
        ".jp-OutputArea"
    )
    expect(mark).to_contain_text("not attempted")

    spam, ham = 0.3 * (6 / 14) ** 2 * (1 / 14), 0.7 * (2 / 18) ** 2 * (8 / 18)
    editor = page.locator(".jp-CodeCell .cm-content", has_text="lunch_in_spam = ...")
    editor.click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(f"lunch_in_spam = 1 / 14\np_spam = {spam / (spam + ham)}")
    page.keyboard.press("Shift+Enter")
    page.keyboard.press("Shift+Enter")
    expect(mark).to_contain_text("q1: correct", timeout=PATIENCE)
