"""What runs inside a submission's own process. It is told no right answer."""

import builtins
import getpass
import json
import os
import re
import resource
import sys
import tempfile
import types
from typing import Any, NoReturn

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from course_lib.teaching.checks import Checker
from course_lib.teaching.values import observe

MAX_WRITTEN_BYTES = 500_000_000


class _WaitsForInput(Exception):
    pass


class Shell(InteractiveShell):
    """IPython, so that magics work, with nobody watching and nothing to install."""

    def enable_gui(self, gui: object = None) -> None:
        pass

    def showtraceback(self, *arguments: Any, **options: Any) -> None:
        pass

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if magic_name in ("pip", "conda", "mamba", "micromamba", "uv", "matplotlib"):
            return None
        return super().run_line_magic(magic_name, line, _stack_depth + 1)

    def system(self, cmd: str) -> None:
        if not re.search(r"\b(pip3?|conda|mamba|apt|apt-get)\b.*install\b", cmd):
            self.system_piped(cmd)


def _no_input(*arguments: object, **options: object) -> NoReturn:
    raise _WaitsForInput("nobody is there to answer input() while marking")


def _new_shell() -> Shell:
    config = Config({"HistoryManager": {"enabled": False}})
    shell = Shell.instance(config=config, ast_node_interactivity="none")
    # The student's own checks earn nothing, and would run a slow answer twice.
    for method in ("__init__", "check"):
        setattr(Checker, method, lambda *_, **__: None)
    builtins.input = getpass.getpass = _no_input
    grader = types.SimpleNamespace(check=lambda *_: None)
    shell.user_ns.update(exit=sys.exit, quit=sys.exit, grader=grader)
    return shell


def _outcome(shell: Shell, step: dict[str, Any]) -> dict[str, Any]:
    if name := step["answer"]:
        return {
            "seen": {e: observe(name, e, shell.user_ns) for e in step["expressions"]}
        }
    result = shell.run_cell(step["code"])
    error = result.error_before_exec or result.error_in_exec
    if error is None:
        return {}
    statuses = {
        SyntaxError: "syntax error",
        SystemExit: "exit",
        MemoryError: "memory",
        _WaitsForInput: "input",
    }
    status = next(
        (s for kind, s in statuses.items() if isinstance(error, kind)), "error"
    )
    message = f"{type(error).__name__}: {error}".removeprefix("_WaitsForInput: ")
    return {"status": status, "message": message[:500]}


def run_steps(steps: list[dict[str, Any]], folder: str, channel: int) -> None:
    """Write each step's outcome to `channel`, as a line of JSON."""
    process = os.getpid()
    os.chdir(folder)
    os.environ.update(TMPDIR=folder, IPYTHONDIR=folder)
    tempfile.tempdir = folder
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    ceiling = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
    if ceiling == resource.RLIM_INFINITY or ceiling > MAX_WRITTEN_BYTES:
        resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_WRITTEN_BYTES,) * 2)
    shell, encode = _new_shell(), json.JSONEncoder().encode
    with os.fdopen(channel, "w") as reports:
        for step in steps:
            outcome = _outcome(shell, step)
            if os.getpid() != process:  # the cell forked, and this is the copy
                return
            reports.write(encode(outcome) + "\n")
            reports.flush()
