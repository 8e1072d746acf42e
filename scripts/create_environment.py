"""Build .conda/ from environment.yml, unless it is already up to date.

This runs on whatever Python the user has, so it needs the standard library only.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PREFIX = ROOT / ".conda"
SPEC = ROOT / "environment.yml"
STAMP = PREFIX / "built-from"


def fingerprint() -> str:
    # A conda environment holds its own absolute path, so a moved checkout needs a new one.
    return hashlib.sha256(SPEC.read_bytes() + os.fsencode(ROOT)).hexdigest()


def run(*command: str | Path) -> None:
    subprocess.run([str(part) for part in command], cwd=ROOT, check=True)


def create_with_rattler() -> None:
    with tempfile.TemporaryDirectory() as folder:
        run(sys.executable, "-m", "venv", folder)
        python = Path(folder) / "bin" / "python"
        run(python, "-m", "pip", "install", "-q", "py-rattler>=0.22,<0.31", "pyyaml")
        run(python, ROOT / "scripts" / "install_with_rattler.py", SPEC, PREFIX)


def create() -> None:
    if shutil.which("micromamba"):
        run("micromamba", "create", "-q", "--yes", "--prefix", PREFIX, "--file", SPEC)
    elif tool := shutil.which("mamba") or shutil.which("conda"):
        run(tool, "env", "create", "-q", "--yes", "--prefix", PREFIX, "--file", SPEC)
    else:
        create_with_rattler()


def main() -> None:
    if STAMP.exists() and STAMP.read_text() == fingerprint():
        return
    print("Building the environment in .conda/ (a few minutes, 3 GB)", flush=True)
    shutil.rmtree(PREFIX, ignore_errors=True)
    try:
        create()
    except subprocess.CalledProcessError as error:
        sys.exit(
            f"Could not build the environment: `{' '.join(error.cmd)}` failed with the "
            "message above. It needs conda-forge and PyPI; run make again to retry."
        )
    STAMP.write_text(fingerprint())


if __name__ == "__main__":
    main()
