"""Install a conda environment file with py-rattler, where there is no conda tool.

Usage: python install_with_rattler.py ENVIRONMENT_FILE PREFIX
"""

from __future__ import annotations

import asyncio
import os
import shlex
import subprocess
import sys
from pathlib import Path

import yaml
from rattler import VirtualPackage, install, solve


async def install_packages(channels: list[str], specs: list[str], prefix: Path) -> None:
    records = await solve(channels, specs, virtual_packages=VirtualPackage.detect())
    await install(records, prefix, execute_link_scripts=True)


def main(spec_file: Path, prefix: Path) -> None:
    environment = yaml.safe_load(spec_file.read_text(encoding="utf-8"))
    channels = [name for name in environment["channels"] if name != "nodefaults"]
    entries = environment["dependencies"]
    specs = [entry for entry in entries if isinstance(entry, str)]
    asyncio.run(install_packages(channels, specs, prefix))

    pip_lines = [line for e in entries if isinstance(e, dict) for line in e["pip"]]
    pip = [str(prefix / "bin" / "python"), "-m", "pip", "install", "-q"]
    subprocess.run(pip + shlex.split(" ".join(pip_lines)), check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
    # rattler's worker threads can crash the interpreter while it shuts down.
    sys.stdout.flush()
    os._exit(0)
