"""Readable, tested text classifiers: the package behind the book.

Submodules load on first use, so that importing the package itself is instant.
"""

import importlib
from types import ModuleType

__version__ = "0.1.0"

_SUBMODULES = (
    "datasets",
    "evaluation",
    "explain",
    "models",
    "odds",
    "plots",
    "selection",
    "teaching",
    "text",
    "workbench",
)


def __getattr__(name: str) -> ModuleType:
    if name in _SUBMODULES:
        return importlib.import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return ["__version__", *_SUBMODULES]
